"""People have shared these addresses. Add to them, but never change one."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.processes import ROOT

SHARED = {
    "#v1/klondike?deal=kpat:2&draw=3&moves=draw.AC-f": {
        "#deal-name": "KPat #2",
        "#edit-rules": "Windows, draw 3",
        "[data-pile=waste] > :last-child[data-card='4H'] .large": "4",
        "#move-count": "2 of 2",
    },
    "#v1/klondike?deal=k1.QSJH.KS.0.0.0.0.0.QH.KH.KCKDTHJS.1&draw=2&passes=3&partial_runs=0"
    "&foundation_to_tableau=0&moves=JH-f.draw.QH-f&at=1": {
        "#edit-rules": "Draw 2, 3 passes, whole runs, no taking back",
        "[data-pile=H] > :last-child .large": "J",
        "#move-count": "1 of 3",
    },
    "#v1/klondike?deal=k1.XX-KS.0.0.0.0.0.0.XX.0.KCKDQHJS.1&draw=1": {
        "#deal-name": "Your table",
        "#verdict": "Unknown",
    },
    "#v1/beggar?deck=---AJ--Q---------QAKQJJ-QK/-----A----KJ-K--------A---&pace=0.5&train=90": {
        "#outcome-note": "It takes 1 hour 9 minutes, at 0.5 seconds a card.",
        "#train p": "The second player has won by then, after 1 hour 9 minutes.",
    },
}


@pytest.mark.parametrize("address", SHARED, ids=lambda address: address[:32])
def test_a_shared_address_opens_and_is_written_back_the_same(player, address):
    player.open(address)
    for selector, text in SHARED[address].items():
        expect(player[selector]).to_have_text(text)
    assert player.page.url.endswith(address)


def test_the_manual_shows_only_pinned_addresses():
    shown = re.findall(r"localhost:8000/(#\S+)", (ROOT / "docs/web.md").read_text())
    assert shown
    assert set(shown) <= set(SHARED)


def test_a_game_survives_reloading_sharing_and_a_look_at_the_other_game(player, visit):
    player.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    player.play("deal=random&draw=3").press("d", "d")
    expect(player["#move-count"]).to_have_text("2 of 2")
    table = player["#board"].aria_snapshot()
    player.button("Beggar-My-Neighbour").click()
    expect(player["#outcome"]).to_be_visible()
    player.button("Klondike").click()
    player.page.reload()
    player.button("Copy the address of this game").click()
    expect(player["#notice"]).to_contain_text("copied")
    friend = visit()
    friend.page.goto(player.page.evaluate("navigator.clipboard.readText()"))
    for visitor in (player, friend):
        expect(visitor["#move-count"]).to_have_text("2 of 2")
        assert visitor["#board"].aria_snapshot() == table


def test_a_damaged_address_is_refused_rather_than_guessed_at(player):
    player.play("deal=kpat:1")
    for address, cause in {
        "#v2/klondike?deal=kpat:1": "a later release",
        "#v1/spider": 'no game called "spider"',
        "#v1/klondike?deal=kpat:1&dra": '"dra" is not one of its fields',
        "#v1/klondike?deal=kpat:1&draw=": '"draw" must be a number',
        "#v1/klondike?deal=kpat:1&draw=1&draw=3": 'gives "draw" twice',
        "#v1/klondike?deal=kpat:1&moves=draw&at=2": "no move 2",
        "#v1/klondike?deal=kpat:1&moves=recycle": "is not legal",
    }.items():
        expect(player.open(address)["#address-error"]).to_contain_text(cause)
        expect(player["#board"]).to_be_hidden()
        assert player.page.url.endswith(address)
    player.expect_refusals(422)
    player.button("Klondike").click()
    expect(player["#board"]).to_be_visible()

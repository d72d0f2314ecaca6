"""Getting a game onto the table."""

import re

from playwright.sync_api import expect

from tests.support import kpat_saves
from tests.support.examples import DEAL


def test_a_deal_of_a_chosen_difficulty_can_be_asked_for(player):
    player.play("deal=kpat:1").new_game("Easy")
    player.choose_rules("The table game", draw=3)
    player.start()
    expect(player["#verdict"]).to_have_text("Winnable")
    assert player.page.url.endswith("&draw=3&partial_runs=0&foundation_to_tableau=0")
    player.page.go_back()
    expect(player["#edit-rules"]).to_have_text("KPat, draw 1")


def test_a_pasted_game_is_asked_for_the_draw_and_the_pass_that_it_does_not_give(player):
    player.play("deal=kpat:1").new_game("Paste")
    player["[name=pasted]"].fill("Foundations: H-Q C-K D-K S-Q\nTalon: KH\n: KS" + "\n:" * 6)
    player.choose_rules("Vegas")
    player.button("Start").click()
    expect(player["#dealer .error"]).to_contain_text("Choose the draw")
    player.choose_rules(draw=3)
    player.button("Start").click()
    player.field("This table is on pass").select_option("3")
    player.expect_refusals(422)
    player.start()
    expect(player.reload()["#pass"]).to_have_text("Pass 3 of 3")


def test_a_bad_paste_is_explained_beside_it_and_stays_text(player):
    player.play("deal=kpat:1").new_game("Paste")
    pasted, error = player["[name=pasted]"], player["label:has([name=pasted]) + .error"]
    for text, cause in [
        (DEAL.replace("7D", "7H"), "7H appears twice"),
        ("www.<b>x</b>y", "<b>x</b>"),
        ("www.seconds_per_card", "seconds_per_card"),
    ]:
        pasted.fill(text)
        player.button("Start").click()
        expect(error).to_contain_text(cause)
        expect(pasted).to_have_accessible_description(re.compile(cause))
        expect(pasted).to_have_value(text)
    player.expect_refusals(422)
    pasted.fill(DEAL)
    player.choose_rules(draw=1)
    player.field("Moves so far").fill("AD-f")
    player.start()
    player.sees_on("D", "AD")


def test_a_pasted_address_brings_its_draw_whatever_else_was_chosen(player):
    player.play("deal=kpat:1").new_game("Paste")
    player["#dealer-options summary"].click()
    player.field("Part of a run may move").uncheck()
    player["[name=pasted]"].fill("https://greenfelt.net/klondike3?game=7")
    player.start()
    assert player.page.url.endswith("?deal=greenfelt:7&draw=3&partial_runs=0")
    expect(player["#remark"]).to_contain_text("brings its own rules: Draw 3, whole runs.")


def test_a_pasted_address_of_this_page_or_kpat_number_brings_its_rules(player):
    game = "&draw=3&passes=2&moves=draw.AC-f"
    player.play("deal=kpat:1").new_game("Paste")
    player["[name=pasted]"].fill(f"https://example.org/#v1/klondike?deal=kpat:2{game}")
    player.start()
    assert player.page.url.endswith(game)

    player.press("n")
    player["[name=pasted]"].fill("kpat:1212")
    player.choose_rules(draw=3)
    player.start()
    assert player.page.url.endswith("?deal=kpat:1212&draw=3&foundation_to_tableau=0")
    expect(player["#badge"]).to_contain_text("Lost at draw 3")


def test_a_kpat_save_is_picked_or_dropped(player):
    moves, positions = kpat_saves.played(2, draw=3, length=6)
    save = kpat_saves.save(positions, draw=3)
    player.play("deal=pysolfc:1").new_game("Paste")
    for content, fault in [
        (b"", "is empty"),
        (b"x" * 1_000_001, "is too large to be one game"),
        (save[:200].encode(), "not valid XML"),
        (save.replace("\n", "\r\n").encode("utf-16"), None),
    ]:
        with player.page.expect_file_chooser() as chooser:
            player["label", "Open a file"].click()
        chooser.value.set_files({"name": "a.kpat", "mimeType": "text/xml", "buffer": content})
        if fault:
            expect(player["#dealer .error"]).to_contain_text(fault)
    player.expect_refusals(422)
    player.has_played(".".join(move.notation for move in moves))
    expect(player["#edit-rules"]).to_have_text("KPat, draw 3")

    player.drop_file("a.kpat", kpat_saves.save(positions[:2], draw=3))
    player.has_played(moves[0].notation)
    player.reload().wait_for_table().press("s")
    expect(player["#advice"]).to_contain_text("first turn off Enable Autodrop")

"""A player never loses their table, and it never parts from the real one without a word."""

import re

from playwright.sync_api import expect

from tests.support.browser import in_both_browsers
from tests.support.page_games import NAMED, ON_THE_BRINK

pytestmark = in_both_browsers


def test_a_closed_tab_comes_back_with_its_guide_and_the_card_that_it_asked_for(player):
    player.play(f"{NAMED}&moves=AD-f").press("g", "d")
    expect(player["#naming"]).to_be_visible()
    expect(player.come_back()["#naming-place"]).to_contain_text("on top of the waste")
    player.type("qc")
    player.has_played("AD-f.draw")
    own = player.page.url

    player.play("deal=kpat:1&moves=draw")  # Someone else's game does not push it out.
    player.come_back().wait_for_table().press("n")
    player["summary", "Earlier games"].click()
    player["#recent-games a", "Your table · Draw 1 · 2 moves"].click()
    expect(player["#guide-action[aria-disabled=false]"]).to_be_visible()
    assert player.page.url == own


def test_a_correction_returns_to_the_card_just_turned(player):
    player.play(f"{NAMED}&moves=AD-f.4H-t2.3C-t2").press("d")
    player.button("Named already? Correct a card").click()
    player.press("Escape")
    player.button("Named already? Correct a card").click()
    player.type("3c3s")
    expect(player["#naming"]).to_be_visible()
    expect(player.reload()["#naming"]).to_be_visible()
    player.type("3c")
    player.has_played("AD-f.4H-t2.3S-t2.draw")
    player.sees_on("waste", "3C")

    player.type("c5h")
    player.button("Set it back to unseen").click()
    expect(player["#proposal"]).to_have_text(
        "5 is unseen again. That drops 2 moves, from move 3 on, because move 3 turns up an unseen "
        "card. Take back 2 moves at your table."
    )
    player.button("Drop 2 moves").click()
    player.has_played("AD-f.4H-t2")
    assert "5H" not in player.page.url


def test_a_change_of_the_draw_says_first_what_it_drops_and_can_be_undone(player):
    stock = "XXXXQCXXXX4SXXXX7HXXXX5D" + "XX" * 12
    player.play(f"{NAMED.replace('XX' * 24, stock)}&draw=3&moves=AD-f{'.draw' * 4}")
    before = player.page.url
    for answer in ("Keep the game", "Drop 4 moves"):
        assert player.page.url == before
        player.button("Draw 3").click()
        player.choose_rules(draw=1)
        player.button("Use these rules").click()
        expect(player["#proposal"]).to_contain_text("That drops 4 moves, from move 2 on")
        player.button(answer).click()
    expect(player.page).to_have_url(f"{player.url}/#v1/klondike?{NAMED}&draw=1&moves=AD-f")
    player.come_back().button("Undo this change").click()
    expect(player["#move-count"]).to_have_text("5 of 5")
    assert player.page.url == before


def test_a_double_tap_on_done_plays_nothing_unseen(player):
    player.play(f"{ON_THE_BRINK}.QD-t4.draw").press("g")
    expect(player.reload()["#guide-title"]).to_have_text("Take back 2 moves")
    player.button("Done").dblclick()
    expect(player["#guide li"].first).to_have_attribute("value", "36")
    player.press("u")  # It waits its turn behind any move that the second tap began.
    expect(player["#move-count"]).to_have_text("34 of 37")


def test_the_losing_move_is_found_again_after_a_reload(player):
    player.play("deal=solvitaire:54&draw=3&moves=AS-f.6C-t7.draw.draw")
    for _ in range(2):
        player.button("Find the losing move").click()
        expect(player["#advice p"]).to_contain_text("Move 2")
        expect(player.page).to_have_url(re.compile("&at=1$"))
        player.reload().wait_for_table()


def test_auto_play_stops_for_a_dialog_and_a_preset_keeps_its_name(player):
    player.play(f"{ON_THE_BRINK}&at=0").press("a")
    expect(player.button("Pause")).to_be_visible()
    player.press("n")
    assert player["#autoplay"].get_attribute("aria-label") == "Auto-play"
    player.choose_rules("AisleRiot", draw=3)
    player.start()
    expect(player.reload()["#edit-rules"]).to_have_text("AisleRiot, draw 3")

"""A real table's unseen cards: their odds, naming them, and putting a slip right."""

import re
import time

from playwright.sync_api import expect

from tests.support.page_games import NAMED, ON_THE_BRINK, UNSEEN

# 5H lies on both black sixes and on 4H, whatever the two unseen cards are.
DEADLOCK = "deal=k1.KS.XX-KC.XX-KH.6S6C4H-5H.0.0.0.7S8S9STSJSQS7C8C9CTCJCQC6H7H8H9HTH.0.5CKD3H5S.1"


def name(player, typed):
    expect(player["#naming"]).to_be_visible()
    player.type(typed)


def test_the_badge_gives_the_odds_with_undo_and_without(player):
    player.play(UNSEEN)
    both = r"\d+% winnable at draw 1That is .*with undo. Without it, hints win about \d+%"
    expect(player["#badge"]).to_have_text(re.compile(both))
    player.press("h")
    expect(player["#advice h3"]).to_have_text(re.compile(r"About \d+% to win"))
    expect(player["#advice"]).to_contain_text("Your chance at draw 1 if you follow the hints")
    assert player.sent_to("klondike/hint")[0].post_data_json["remember"]


def test_a_table_in_mid_game_is_proved_lost_only_from_there(player):
    player.play(DEADLOCK)
    expect(player["#verdict"]).to_have_text("Lost")
    expect(player["#verdict-note"]).to_contain_text("lies on both black sixes")
    player.button("Find a way back").click()
    expect(player["#guide-title"]).to_have_text("Lost from here at draw 1")
    expect(player["#guide-body"]).to_contain_text("lies on both black sixes")
    player.button("Enter an earlier table").click()
    expect(player.button("Column 4, face-down card 3: 4 of hearts")).to_be_visible()


def test_a_fresh_deal_is_proved_lost_outright(player):
    player.play("deal=solvitaire:1&draw=3").press("g")
    expect(player["#guide-title"]).to_have_text("This deal cannot be won at draw 3")


def test_the_guide_follows_moves_that_are_made_by_hand(player):
    player.play(f"{ON_THE_BRINK}.QD-t4.draw").press("g")
    expect(player["#guide-title"]).to_have_text("Take back 2 moves")
    player.press("u")
    expect(player["#guide-title"]).to_have_text("Take back 1 move")
    player.press("u")
    expect(player["#guide li"].first).to_have_attribute("value", "36")
    assert len(player.sent_to("klondike/hint")) == 1
    player.press("g")
    expect(player["#guide"]).to_be_hidden()
    expect(player["#board [data-mark]"]).to_have_count(0)


def test_a_named_card_outlasts_undo_and_other_moves(player):
    player.play(UNSEEN).delay_replies(120).press("d", "d", "d")
    name(player, "9c")
    expect(player["#naming .objection"]).to_contain_text("has been named already")
    player.type("5d")
    player.has_played("draw")
    player.press("u")
    player.card("AD").click()  # Had the d of 5d drawn, or the two before it, this would be asked.
    expect(player["#naming-place"]).to_contain_text("column 3")
    player.button("9 of diamonds").click()
    player.sees_on("t3", "9D")
    player.press("u", "d")
    player.sees_on("waste", "5D")
    player.reload().wait_for_table()
    player.card("AD").click()
    player.sees_on("t3", "9D")
    player.has_played("draw.AD-f")


def test_a_name_is_kept_although_its_move_never_arrives(player):
    player.play(UNSEEN).press("d")
    name(player, "qc")
    player.has_played("draw")
    player.press("d")
    expect(player["#naming"]).to_be_visible()
    held = player.hold("**/v1/klondike/position", "4S")
    player.type("4s")
    player.until(lambda: held)
    player.press("u")
    expect(player["#move-count"]).to_have_text("0 of 1")
    assert ".QC4SXX" in player.page.url
    held[0].continue_()


def test_an_enter_after_a_typed_card_plays_nothing(player):
    player.play(UNSEEN).button("Stock, 24 cards").press("Enter")
    expect(player["#naming"]).to_be_visible()
    keyboard, now = player.page.context.new_cdp_session(player.page), time.time()
    for key, text in [("5", "5"), ("d", "d"), ("Enter", "\r")]:
        press = {"type": "keyDown", "key": key, "text": text, "timestamp": now}
        keyboard.send("Input.dispatchKeyEvent", press)
    player.has_played("draw")
    player.card("AD").click()
    expect(player["#naming-place"]).to_contain_text("column 3")


def test_all_the_cards_of_a_draw_can_be_named(player):
    player.play(f"{UNSEEN}&draw=3").press("d")
    name(player, "3d4sqc")
    player.has_played("draw")
    assert player.pile("waste") == ["QC", "4S", "3D"]
    player.press("d")
    name(player, "ac")
    player.press("Enter")
    player.sees_on("waste", "AC")
    player.press("w", "Enter", "Enter")
    name(player, "8h")
    player.sees_on("waste", "8H")
    assert f".QC4S3DXX8HAC{'XX' * 18}." in player.page.url


def test_two_named_cards_change_places_once_the_player_has_seen_what_that_drops(player):
    player.play(f"{NAMED}&moves=AD-f.4H-t2.3C-t2").type("c4h9d")
    expect(player["#proposal"]).to_contain_text("change places. That drops 2 moves")
    player.button("Drop 2 moves").click()
    expect(player["#remark"]).to_contain_text("Take back 2 moves at your table.")
    player.has_played("AD-f")
    player.sees_on("t3", "4H")
    player.sees_on("t4", "9D")

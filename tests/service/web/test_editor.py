"""Entering the cards of a real table."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, in_both_browsers
from tests.support.page_games import MID_GAME, MID_GAME_TAPS

SEEN = "#draft [data-kind=seen]"


def tap_all(phone, taps):
    for tap in taps:
        if isinstance(tap, tuple):
            phone.field(tap[0]).select_option(label=tap[1])
        elif tap in ("In mid-game", "Draw 3"):
            phone.choose(tap)
        else:
            phone.button(tap).click()


@in_both_browsers
def test_a_first_visit_on_a_phone_leads_to_a_table_in_mid_game(visit):
    phone = visit(**PHONE).open()
    expect(phone["#verdict"]).to_have_text("Winnable")
    for part in ("#own-game", "#deal-name", "#hint"):
        expect(phone[part]).to_be_in_viewport(ratio=0.99)
    assert phone["#deal-name"].evaluate("title => title.scrollWidth <= title.clientWidth")

    *cards, stock, draw, start = MID_GAME_TAPS
    tap_all(phone, cards[:20])
    tap_all(phone.come_back(), cards[20:])
    for part in ("#draft", "#editor-picker", "#dealer footer > .button"):
        expect(phone[part]).to_be_in_viewport(ratio=0.99)
    for question, answer in {"how many cards the stock": stock, "Choose the draw": draw}.items():
        tap_all(phone, [start])
        expect(phone["#dealer .error"]).to_contain_text(question)
        tap_all(phone, [answer])
    phone.reload().start()
    assert phone.page.url.endswith(f"?{MID_GAME}")


@in_both_browsers
def test_typing_enters_cards_wherever_the_focus_is(player):
    player.play("deal=kpat:1").new_game("My table")
    player.choose("In mid-game")
    player.button("5 of clubs").click()
    for control, typed in {"#draft-erase": "10d jd 6d", "#draft-undo": "ac 5d kh "}.items():
        player.button("2 of spades").click()
        player[control].click()
        player.type(typed)
    player.type("5c")
    expect(player["#editor-picker .objection"]).to_contain_text("has been named already")
    player["#dealer [name=preset]"].focus()
    player.type("as")
    expect(player["#dealer [name=preset]"]).to_have_value("windows")
    expect(player.reload()[SEEN]).to_have_text(["5", "10", "J", "6", "A", "5", "K", "A"])


def test_a_fresh_deal_takes_one_card_a_column_and_every_change_can_be_undone(player):
    player.play("deal=pysolfc:24&passes=3").button("My own game").click()
    player.type("9h")
    player.button("Start").click()
    expect(player["#dealer .error"]).to_have_text("Pick the face-up card of column 2.")
    player.type("8c 5d 6h 3s")
    player.press("Backspace")
    player.type("10s 2d kh ? qc")
    player.button("Clear").click()
    expect(player[SEEN]).to_have_count(0)
    player.button("Copy game").click()
    expect(player[SEEN]).to_have_count(7)  # It shows no card that the player has not seen.
    player.reload().button("Undo").click()
    player.press("Control+z")
    player.choose_rules("Vegas", draw=3)
    player.start()
    columns = "9H.XX-8C.XXXX-5D.XXXXXX-6H.XXXXXXXX-TS.XXXXXXXXXX-2D.XXXXXXXXXXXX-KH"
    assert player.page.url.endswith(f"?deal=k1.{columns}.XXQC{'XX' * 22}.0.0.1&draw=3&passes=3")


def test_an_impossible_table_is_kept_and_one_under_a_pass_limit_needs_its_pass(player):
    player.play("deal=kpat:1").new_game("My table")
    player.choose("In mid-game")
    player.type("qs///////kh?")
    for suit, top in {"spades": "J", "hearts": "10", "clubs": "K", "diamonds": "K"}.items():
        player.field(f"Top of the {suit} foundation").select_option(label=top)
    player.field("Cards in the waste").select_option("2 cards")
    player.choose_rules("Vegas", draw=3)
    player.button("Start").click()
    expect(player["#dealer .error"]).to_contain_text("Say which pass")
    player.field("This table is on pass").select_option("2")
    player.field("Top of the spades foundation").select_option(label="Q")
    player.button("Start").click()
    expect(player["#dealer .error"]).to_contain_text("QS")
    player.expect_refusals(422)
    player.button("Undo").click()
    player.start()
    assert "deal=k1.QS.0.0.0.0.0.0.XXXX.XXKH.KCKDTHJS.2&" in player.page.url

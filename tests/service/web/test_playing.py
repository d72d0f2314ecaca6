"""Moving cards by mouse, finger and keyboard."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import GLIDING, PHONE, TOUCH
from tests.support.page_games import CHOICE, FRESH, UNSEEN

SLOW_FLIGHT = """
  const { animate } = Element.prototype;
  Element.prototype.animate = function (frames) { return animate.call(this, frames, 600_000); };
"""


@pytest.fixture
def player(visit):
    return visit(**GLIDING)


def drag(player, card, onto):
    start, end = player.card(card).bounding_box(), onto.bounding_box()
    player.page.mouse.move(start["x"] + 20, start["y"] + 10)
    player.page.mouse.down()
    player.page.mouse.move(end["x"] + 35, end["y"] + 40, steps=3)
    player.page.mouse.up()


def test_clicks_play_and_undo_takes_back(player):
    player.play(FRESH).card("AD").dblclick()
    player.sees_on("D", "AD")
    player.button("Stock, 24 cards").click(click_count=3)
    player.sees_on("waste", "7H")
    assert player.page.url.endswith("moves=AD-f.draw.draw.draw")
    player.button("Undo").click(click_count=4)
    player.sees_on("t3", "AD")
    expect(player.card("9D")).to_have_count(0)


def test_each_quick_click_on_the_stock_is_one_draw(player):
    stock = player.play("deal=kpat:18").delay_replies(120).button("Stock, 24 cards").bounding_box()
    for _ in range(12):
        player.page.mouse.click(stock["x"] + stock["width"] - 5, stock["y"] + 50)
        player.page.wait_for_timeout(110)  # The player's pace, at which cards are still in flight.
    player.has_played(".".join(["draw"] * 12))


def test_a_card_in_flight_is_clicked_where_it_will_land(player):
    player.play(FRESH).alter(SLOW_FLIGHT)
    home = player.button("Empty: diamonds foundation").bounding_box()
    start = player.card("AD").bounding_box()
    player.card("AD").click()
    player.has_played("AD-f")
    for box, refused in [(start, "9 of diamonds"), (home, "ace of diamonds")]:
        player.page.mouse.click(box["x"] + 30, box["y"] + 60)
        expect(player["#remark [role=img]"].first).to_have_accessible_name(refused)


def test_the_rest_of_a_double_click_names_no_card(player):
    player.play(UNSEEN).card("AD").click()
    box = player.button("7 of hearts").bounding_box()
    player.page.mouse.move(box["x"] + 5, box["y"] + 5)
    player.page.mouse.down(click_count=2)
    player.page.mouse.up(click_count=2)
    player.button("8 of hearts").click()
    player.sees_on("t3", "8H")


def test_a_run_is_dragged_and_an_illegal_drop_goes_back(player):
    player.play(FRESH)
    before = player.card("4H").bounding_box()
    drag(player, "4H", onto=player.card("9C"))  # It grazes 5C, on which it could lie.
    player.until(lambda: player.card("4H").bounding_box() == before)
    expect(player["#remark"]).to_contain_text("cannot go to column 1")
    assert "moves" not in player.page.url
    drag(player, "4H", onto=player.card("5C"))
    player.sees_on("t2", "4H")
    drag(player, "5C", onto=player.card("6D"))
    player.sees_on("t2", "JH")
    assert player.pile("t5") == ["6D", "5C", "4H"]


def test_a_phone_plays_by_touch(visit):
    phone = visit(**PHONE, **TOUCH, **GLIDING)
    phone.play(CHOICE).card("QH").tap()
    expect(phone["[data-target]"]).to_have_count(3)
    phone.card("KC").tap()
    phone.sees_on("t2", "QH")

    phone.card("QH").hover()  # It waits for the card to land.
    box, home = phone.card("QH").bounding_box(), phone.card("JH").bounding_box()
    screen = phone.page.context.new_cdp_session(phone.page)
    for kind, boxes in [("touchStart", [box]), ("touchMove", [home]), ("touchEnd", [])]:
        points = [{"x": place["x"] + 20, "y": place["y"] + 30} for place in boxes]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    phone.sees_on("H", "QH")


def test_the_keyboard_is_enough(player):
    player.play(CHOICE).press("3", "Enter")
    expect(player["#commentary"]).to_contain_text(
        "can go to the foundation or column 1 or column 2"
    )
    player.press("ArrowLeft", "ArrowLeft", "Enter")
    player.sees_on("t1", "QH")
    expect(player.button("queen of hearts")).to_be_focused()
    player.press("ArrowUp")
    expect(player.button("king of spades")).to_be_focused()
    player.press("u")
    player.sees_on("t3", "QH")


def test_a_screen_reader_hears_the_face_up_cards_only(player):
    column = player.play(FRESH).page.get_by_role("group", name="Column 3, 2 face down")
    expect(column.locator("button:not([inert])")).to_have_accessible_name("ace of diamonds")
    assert "9D" not in player["#board"].inner_html()

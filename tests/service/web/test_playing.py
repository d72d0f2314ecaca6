"""Moving cards by mouse, finger and keyboard."""

from playwright.sync_api import expect

# 9C, 5C, AD, 4H, 6D, 2H and 2D are face up, and the stock begins QC 4S 7H.
FRESH = (
    "deal=k1.9C.JH-5C.4C9D-AD.8D5H3C-4H.6S2C6H8C-6D.3S8S9HKSAS-2H.7SJDTCTHQD7C-2D"
    ".QC4S7H5D8HKC3D5SKH3HAHACTSQHTDJS2SQS7DJC4D6C9SKD.0.0.1"
)
# The queen of hearts can go home, or onto either black king.
ENDING = "deal=k1.KS.KC.KH-QH.0.0.0.0.0.0.QCKDJHQS.1"


def drag(player, card, onto):
    start, end = player.card(card).bounding_box(), onto.bounding_box()
    player.page.mouse.move(start["x"] + 20, start["y"] + 10)
    player.page.mouse.down()
    player.page.mouse.move(end["x"] + 30, end["y"] + 40, steps=3)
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


def test_a_run_is_dragged_and_an_illegal_drop_goes_back(visit):
    player = visit(reduced_motion="no-preference").play(FRESH)
    before = player.card("4H").bounding_box()
    drag(player, "4H", onto=player.card("9C"))
    player.until(lambda: player.card("4H").bounding_box() == before)
    assert "moves" not in player.page.url
    drag(player, "4H", onto=player.card("5C"))
    player.sees_on("t2", "4H")
    drag(player, "5C", onto=player.card("6D"))
    player.sees_on("t2", "JH")
    assert player.pile("t5") == ["6D", "5C", "4H"]


def test_a_phone_fits_the_table_and_plays_by_touch(visit):
    phone = visit(viewport={"width": 360, "height": 700}, has_touch=True, is_mobile=True)
    phone.play(ENDING).card("QH").tap()
    expect(phone["[data-target]"]).to_have_count(3)
    phone.card("KC").tap()
    phone.sees_on("t2", "QH")
    assert phone["html"].evaluate("page => page.scrollWidth") == 360

    box, home = phone.card("QH").bounding_box(), phone.card("JH").bounding_box()
    screen = phone.page.context.new_cdp_session(phone.page)
    for kind, boxes in [("touchStart", [box]), ("touchMove", [home]), ("touchEnd", [])]:
        points = [{"x": place["x"] + 20, "y": place["y"] + 30} for place in boxes]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    phone.sees_on("H", "QH")


def test_the_keyboard_is_enough(player):
    player.play(ENDING).press("3", "Enter")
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


def test_the_server_says_what_the_rules_allow(player):
    player.play(f"{ENDING}&foundation_to_tableau=0").card("JH").click()
    expect(player["#commentary"]).to_have_text("Jack of hearts has nowhere to go.")


def test_a_chosen_theme_is_remembered(player):
    expect(player.play(ENDING)["body"]).to_have_css("background-color", "rgb(245, 242, 234)")
    player.button("Switch between light and dark").click()
    player.page.reload()
    expect(player["body"]).to_have_css("background-color", "rgb(16, 21, 20)")

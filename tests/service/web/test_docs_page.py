from playwright.sync_api import expect

from tests.support.browser import PHONE, TOUCH


def test_the_docs_page_lists_the_routes_and_calls_on_no_other_host(visit):
    player = visit(**PHONE, **TOUCH)
    reply = player.page.goto("/docs/")
    assert "frame-ancestors 'none'" in reply.headers["content-security-policy"]
    expect(player["[data-path='/v1/klondike/solve']"]).to_be_visible()
    assert player.page.evaluate("innerWidth") == PHONE["viewport"]["width"]
    expect(player.page.get_by_role("link", name="Back to the board")).to_have_attribute("href", "/")


def test_trying_a_route_as_the_page_offers_it_is_accepted(player):
    player.page.goto("/docs/")
    player["[data-path='/v1/klondike/export']"].click()
    player.page.get_by_role("button", name="Try it out").click()
    with player.page.expect_response("**/v1/klondike/export*") as sent:
        player.page.get_by_role("button", name="Execute").click()
    assert sent.value.ok, sent.value.text()

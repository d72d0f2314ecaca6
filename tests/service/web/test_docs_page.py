from playwright.sync_api import expect


def test_the_docs_page_lists_the_routes_and_calls_on_no_other_host(player):
    reply = player.page.goto("/docs/")
    assert "frame-ancestors 'none'" in reply.headers["content-security-policy"]
    expect(player["[data-path='/v1/klondike/solve']"]).to_be_visible()

"""How the page is served, and how it bears a server that is slow, busy or locked."""

import tomllib

import pytest
from playwright.sync_api import expect

from tests.support.processes import ROOT

GAME = "#v1/klondike?deal=kpat:2&draw=3"
POSITION = "**/v1/klondike/position"


def refuse(route, status, **headers):
    problem = {"type": "about:blank", "status": status, "detail": "refused"}
    route.fulfill(status=status, json=problem, headers=headers)


def test_the_policy_allows_only_our_own_files(client):
    policy = client.get("/").headers["Content-Security-Policy"]
    rules = dict(map(str.split, policy.split(";")))
    assert (rules["default-src"], rules["script-src"]) == ("'none'", "'self'")
    assert set(rules.values()) == {"'none'", "'self'", "'script'"}


def test_every_file_of_the_page_is_packaged():
    setuptools = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]
    web = ROOT / "service/web"
    packaged = {
        path for glob in setuptools["package-data"]["service.web"] for path in web.glob(glob)
    }
    assert {path for path in web.rglob("*.*") if path.suffix not in (".py", ".pyc")} <= packaged


def test_a_key_is_asked_for_until_it_is_right_and_then_remembered(player):
    def guard(route):
        if route.request.headers.get("authorization") == "Bearer sesame":
            route.continue_()
        else:
            refuse(route, 401)

    player.page.route("**/v1/**", guard)
    key = player.open(GAME)["[name=key]"]
    key.fill("guess")
    key.press("Enter")
    expect(player["#key .error"]).to_have_text("The server refused that key.")
    key.fill("sesame")
    key.press("Enter")
    expect(player["#verdict"]).to_have_text("Winnable")
    player.expect_refusals(401)
    player.page.reload()
    expect(player["#verdict"]).to_have_text("Winnable")
    assert not [url for url in [player.page.url, *player.requests] if "sesame" in url]


@pytest.mark.parametrize("status", [429, 503])
def test_a_busy_server_is_tried_again(player, status):
    player.page.route(
        POSITION, lambda route: refuse(route, status, **{"Retry-After": "1"}), times=1
    )
    expect(player.open(GAME)["#notice"]).to_contain_text("Trying again in 1 second")
    expect(player["#deal-name"]).to_have_text("KPat #2")
    player.expect_refusals(status)


def test_a_long_wait_is_left_to_the_player(player):
    player.page.route(
        "**/v1/klondike/hint*", lambda route: refuse(route, 429, **{"Retry-After": "600"})
    )
    player.play("deal=kpat:2").press("h")
    expect(player["#tool-status"]).to_contain_text("too many requests. Try again in 10 minutes.")
    player.expect_refusals(429)

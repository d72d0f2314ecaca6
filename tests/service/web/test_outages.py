"""The page on a server that is locked, busy or away. Only a proxy's answers are made up."""

import threading
import time
from dataclasses import replace

import pytest
import requests
from playwright.sync_api import expect
from werkzeug.serving import make_server

from tests.support.browser import always_in_both_browsers, in_both_browsers
from tests.support.client import connect_app
from workers.jobs import QueueName
from workers.kinds import KINDS

GAME = "deal=kpat:2&draw=3"
KEY = "open-sesame-open-sesame"


class Api:
    """The API on a port, in this process so that it stops and starts at once."""

    def __init__(self, store):
        self._settings, self._port = store.settings, 0
        self.start()
        self.url = f"http://127.0.0.1:{self._port}"

    def start(self, **settings):
        app = connect_app(replace(self._settings, **settings))
        self._server = make_server("127.0.0.1", self._port, app, threaded=True)
        self._port = self._server.port
        self._thread = threading.Thread(target=self._server.serve_forever, args=[0.01])
        self._thread.start()

    def stop(self):
        self._server.shutdown()
        self._thread.join()

    def restart(self, **settings):
        self.stop()
        self.start(**settings)


@pytest.fixture
def api(store):
    """It has no workers until `add_worker` is called."""
    api = Api(store)
    yield api
    api.stop()


def no_badge(api):
    """What a browser remembers once the verdict is hidden."""
    memory = [{"name": "dealwise.hide-verdict", "value": "true"}]
    return {"origins": [{"origin": api.url, "localStorage": memory}]}


@pytest.fixture
def patient(api, visit):
    """A player at rest in a game, with no badge to ask questions and a clock that can be put on."""
    player = visit(api.url, storage_state=no_badge(api))
    player.page.clock.install()
    player.play(GAME).press("1", "Enter")  # Once it is refused, the legal moves are known.
    expect(player["#remark"]).to_contain_text("cannot move")
    return player


@in_both_browsers
def test_a_key_is_asked_for_until_it_is_right_and_then_remembered(api, visit):
    api.restart(api_keys=(KEY,))
    player = visit(api.url).open(f"#v1/klondike?{GAME}&moves=draw")
    player.button("Close").click()
    expect(player["#address-error"]).to_contain_text("This server needs an API key.")
    player.come_back()
    for key, error in [("guess", ""), (f" {KEY} ", "The server refused that key.")]:
        expect(player["#key[open] .error"]).to_have_text(error)
        player["[name=key]"].fill(key)
        player.press("Enter")
    player.sees_on("waste", "AC")
    player.expect_refusals(401)

    player.reload().sees_on("waste", "AC")
    assert not [place.url for place in [player.page, *player.requests] if KEY in place.url]


@always_in_both_browsers
def test_a_game_that_the_server_could_not_open_is_not_lost(player):
    player.context.route("**/v1/klondike/position", lambda route: route.fulfill(status=500))
    player.open(f"#v1/klondike?{GAME}&moves=draw")
    expect(player["#address-error"]).to_contain_text("The server answered 500. Try again")
    player.expect_refusals(500)
    player.button("Beggar-My-Neighbour").click()
    player.context.unroute_all()
    player.come_back().button("Klondike").click()
    player.sees_on("waste", "AC")


def test_tabs_share_the_newest_key(api, visit):
    def give(tab, key):
        tab["#key[open] [name=key]"].fill(key)
        tab.press("Enter")
        tab.wait_for_table().expect_refusals(401)

    address = f"#v1/klondike?{GAME}"
    api.restart(api_keys=(KEY,))
    old = visit(api.url, storage_state=no_badge(api)).open(address)
    expect(old["#key"]).to_be_visible()
    give(new := visit(api.url, beside=old).open(address), KEY)
    old.wait_for_table().expect_refusals(401)

    api.restart(api_keys=(KEY.upper(),))
    new.page.reload()
    give(new, KEY.upper())
    expect(old["#key"]).to_be_hidden()
    old.press("d", "d")
    old.has_played("draw.draw")
    assert new.page.evaluate("localStorage['dealwise.key']") == f'"{KEY.upper()}"'


def test_a_busy_server_is_waited_for_and_a_lost_job_is_reported(api, patient, store, add_worker):
    api.restart(requests_per_minute=1, limit_loopback=1)
    requests.get(f"{api.url}/metrics", timeout=10)
    patient.press("h")
    expect(patient["#notice"]).to_contain_text("There have been too many requests. Trying again in")

    ahead = store.submit(KINDS["beggar/simulate"], {"limits": {"seconds": 1}})
    api.restart(max_queued_jobs=1)
    patient.page.clock.fast_forward("01:01")
    expect(patient["#notice"]).to_contain_text("The server is busy. Trying again in")
    store.cancel(ahead.id)
    patient.page.clock.fast_forward("02")
    expect(patient["#tool-status"]).to_contain_text("Waiting for a worker")

    store.redis.flushall()
    expect(patient["#tool-status"]).to_contain_text("The server no longer has this search.")
    add_worker()
    patient.button("Try again").click()
    expect(patient["#advice h3"]).to_have_text("Hint at draw 3")
    for status in (429, 503, 404):
        patient.expect_refusals(status)


def test_a_job_and_a_game_outlast_a_restart(api, patient, store, add_worker):
    def lose_reply(route):
        route.fetch(url=route.request.url.partition("?")[0])
        api.restart()
        route.fulfill(status=502, body="Bad Gateway")

    patient.page.route("**/v1/klondike/hint*", lose_reply, times=1)
    patient.press("h")
    patient.expect_refusals(502)
    patient.page.clock.fast_forward("01")
    expect(patient["#tool-status"]).to_contain_text("Waiting for a worker")
    assert store.queues[QueueName.INTERACTIVE].rq.count == 1
    add_worker()
    expect(patient["#advice h3"]).to_have_text("Hint at draw 3")

    api.stop()
    patient.page.clock.pause_at(time.time() + 600)
    patient.press(*"dddd")  # The first is known to be legal, and the last two are impatience.
    for seconds in (1, 2, 4, 8):
        expect(patient["#notice:visible"]).to_contain_text(
            f"be reached. Trying again in {seconds} second"
        )
        patient.page.clock.fast_forward(1000 * seconds)
    expect(patient["#board-error"]).to_contain_text("That move was not played")
    api.start()
    patient.card("AC").click()
    patient.sees_on("C", "AC")
    assert patient.page.url.endswith(f"{GAME}&moves=draw.AC-f")


def test_a_long_wait_is_left_to_the_player(player):
    refusal = {"status": 429, "headers": {"Retry-After": "600"}, "body": "Too Many Requests"}
    player.page.route("**/v1/klondike/hint*", lambda route: route.fulfill(**refusal))
    player.play(GAME).press("h")
    expect(player["#tool-status"]).to_contain_text("too many requests. Try again in 10 minutes.")
    player.expect_refusals(429)

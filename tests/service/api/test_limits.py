"""Each limit on a request is a setting, and is exact."""

import json

import psutil
import pytest

from tests.support.examples import DEAL, QUICK, SIMULATE
from tests.support.processes import full_disk, needs_linux

SOLVE, BATCH = "/v1/klondike/solve", "/v1/klondike/batch"
JSON = {"content_type": "application/json"}


def padded(body, size):
    return {"data": json.dumps(body).ljust(size), **JSON}


def solving(**fields):
    return {"json": {"deal": "kpat:1", **fields}}


def nested(levels):
    return json.loads("[" * levels + "]" * levels)


@pytest.mark.parametrize(
    ("setting", "most", "path", "request_of", "status"),
    [
        ("max_body_bytes", 2000, SIMULATE, lambda n: padded(QUICK, n), 413),
        ("max_batch_bytes", 270_000, BATCH, lambda n: padded({"deals": [1]}, n), 413),
        ("max_body_bytes", 2000, BATCH, lambda n: {"json": {"deals": [1, "x" * (n - 2), 1]}}, 413),
        ("max_nesting", 9, BATCH, lambda n: {"json": {"deals": [nested(n - 2)]}}, 400),
        ("max_search_seconds", 3, SOLVE, lambda n: solving(limits={"seconds": n}), 422),
        ("max_moves", 3, SOLVE, lambda n: solving(moves=["draw"] * n), 422),
        ("max_moves", 3, SOLVE, lambda n: solving(moves="draw " * n), 422),
        ("max_moves", 26, SOLVE, lambda n: solving(moves="@" * (n - 1)), 422),
        ("max_deck_cards", 8, SIMULATE, lambda n: {"json": {"deck": "J".ljust(n, "-")}}, 422),
        ("max_bulk_deals", 2000, "/v1/klondike/deals", lambda n: {"json": {"count": n}}, 422),
        ("max_listed_deals", 2, BATCH, lambda n: {"json": {"deals": [DEAL] * n}}, 422),
        (
            "max_listed_deals",
            2,
            BATCH,
            lambda n: {
                "data": "deal\r\n# kpat:1\r\n" + f"{DEAL}\r\n" * n,
                "content_type": "text/csv",
            },
            422,
        ),
        (
            "max_numbered_deals",
            2,
            BATCH,
            lambda n: {"json": {"range": {"source": "kpat", "count": n}}},
            422,
        ),
        ("max_games", 2, "/v1/beggar/survey", lambda n: {"json": {"games": n}}, 422),
    ],
)
def test_a_limit_is_exact(client_with, setting, most, path, request_of, status):
    client = client_with(**{setting: most})
    within, beyond = (client.post(path, **request_of(size)) for size in (most, most + 1))
    assert (within.status_code, beyond.status_code) == (202, status)
    assert f"{most:,}" in beyond.json["detail"]


def test_nesting_is_limited_on_every_route(client):
    replies = [client.post(SOLVE, {"deal": nested(levels)}) for levels in (31, 32)]
    assert [reply.status_code for reply in replies] == [422, 400]


def test_moves_are_counted_before_any_is_played(client):
    problem = client.refusal(SOLVE, {"deal": "kpat:1", "moves": "recycle " * 5001})
    assert problem["detail"] == "moves: has 5,001 moves, and the most is 5,000"


@pytest.mark.parametrize("ending", [b"\n", b"\r"])
def test_even_blank_lines_are_limited(client, ending):
    response = client.post(BATCH, data=ending * 2_000_001, content_type="text/plain")
    assert response.json["detail"] == "file: has more than 2,000,000 lines, which is the most"


def test_a_request_without_limits_gets_the_default_time(client_with, store):
    job = client_with(default_search_seconds=2.5).post(SOLVE, {"deal": "kpat:1"}).json
    assert store.read_payload(job["id"])["limits"] == {"seconds": 2.5}


def test_a_client_that_cannot_be_held_is_told_to_pause(client_with):
    client = client_with(max_waiters=0)
    accepted = client.post(SIMULATE + "?wait=60", QUICK)
    fetched = client.get(accepted.location + "?wait=60")
    assert (accepted.status_code, fetched.status_code) == (202, 200)
    assert accepted.headers["Retry-After"] == fetched.headers["Retry-After"] == "1"
    assert "Retry-After" not in client.get(accepted.location).headers


def test_streams_and_large_uploads_take_turns(client_with):
    client, large = client_with(max_transfers=1), padded({"deals": [1]}, 270_000)
    address = client.post(BATCH, **large).json["links"]["items"] + ".csv"
    with client.get(address):
        assert client.get(address).status_code == client.post(BATCH, **large).status_code == 503
        assert client.post(BATCH, {"deals": [1]}).status_code == 202
    client.app.test_client().head(address).close()
    assert client.get(address).text.startswith("index,")
    assert client.post(BATCH, **large).status_code == 202


def test_one_client_cannot_take_every_transfer(client_with):
    client = client_with(max_transfers=4)
    address = client.post(BATCH, {"deals": [1]}).json["links"]["items"] + ".csv"
    own = [client.get(address) for _ in range(4)]
    others = [client.get(address, environ_base={"REMOTE_ADDR": "192.0.2.1"}) for _ in range(2)]
    assert [reply.status_code for reply in own + others] == [200, 200, 200, 503, 200, 503]


@needs_linux
def test_an_upload_that_finds_no_disk_is_told_to_try_again(launch, redis_server):
    api = launch("api", "--port", 0, REDIS_URL=redis_server.url)
    assert api.post(BATCH, {"deals": [1] * 100_000}).status_code == 202
    _gunicorn, process = psutil.Process(api.process.pid).children(recursive=True)
    with full_disk(process.pid):
        refusal = api.post(BATCH, {"deals": [1] * 100_000})
    assert (refusal.status_code, refusal.headers["Retry-After"]) == (503, "1")


def test_a_number_too_long_for_python_is_refused_in_plain_words(client):
    reply = client.post(SOLVE, data='{"deal": %s}' % ("9" * 5000), **JSON)
    assert reply.json["detail"] == "the body is not JSON: a number has more than 4,300 digits"

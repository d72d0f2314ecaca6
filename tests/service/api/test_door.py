"""Quick refusals, while a queue is known to be full."""

from types import SimpleNamespace

import pytest

from service.api import crowding
from tests.support.examples import QUICK, SIMULATE
from workers.kinds import QueueName


@pytest.fixture
def clock(monkeypatch):
    """The door's own, which stands still until `now` is changed."""
    clock = SimpleNamespace(now=100.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(crowding, "time", clock)
    return clock


@pytest.fixture
def full(client_with, clock):
    client = client_with(max_queued_jobs=20, cors_origins=("https://game.example",))
    assert {client.post(SIMULATE, QUICK).status_code for _ in range(20)} == {202}
    return client


def free_places(store, count):
    store.redis.lpop(store.queues[QueueName.INTERACTIVE].key, count)


def test_the_door_refuses_as_admission_does_but_without_redis(full, redis_server):
    admission = full.post(SIMULATE, QUICK, headers={"Idempotency-Key": "k"})
    redis_server.stop()
    door = full.post(SIMULATE, QUICK, headers={"X-Request-Id": "mine"})
    assert (door.status_code, door.json) == (503, admission.json)
    assert (door.headers["Retry-After"], door.headers["X-Request-Id"]) == ("1", "mine")


def test_its_refusals_are_counted(full):
    for _ in range(3):
        full.post(SIMULATE, QUICK)
    assert f'requests_total{{route="{SIMULATE}",status="503"}} 3.0' in full.get("/metrics").text


def test_a_page_can_read_its_refusal(full):
    refusal = full.post(SIMULATE, QUICK, headers={"Origin": "https://game.example"})
    assert refusal.status_code == 503
    assert refusal.access_control_allow_origin == "https://game.example"


def test_places_that_come_free_are_soon_found_and_all_used(full, store, clock):
    free_places(store, 2)
    clock.now += 0.03
    assert [full.post(SIMULATE, QUICK).status_code for _ in range(3)] == [202, 202, 503]


def test_bad_requests_cannot_keep_it_shut(full, store, clock):
    free_places(store, 20)
    for _ in range(4):
        clock.now += 0.03
        assert full.post(SIMULATE, {}).status_code == 422
    assert full.post(SIMULATE, QUICK).status_code == 202

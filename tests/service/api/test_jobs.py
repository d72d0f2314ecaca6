import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from service.api.app import create_app
from service.api.jobs import seconds_to_wait
from tests.support.client import Client, connect_app
from tests.support.examples import QUICK, SIMULATE
from tests.support.processes import on_both_stores, until
from workers.jobs import Failure, QueueName

BATCH = "/v1/klondike/batch"


@on_both_stores
def test_a_submission_answers_202_and_the_result_is_fetched_later(idle_client, add_worker):
    response = idle_client.post(SIMULATE, QUICK)
    job = response.json
    assert (response.status_code, job["status"], job["result"]) == (202, "queued", None)
    assert response.location == job["links"]["self"] == f"/v1/jobs/{job['id']}"
    assert idle_client.get(response.location).json == job
    add_worker()
    assert idle_client.get(response.location + "?wait=60").json["result"]["cards"] == 8344


@pytest.mark.parametrize("how", [{"query_string": "wait=60"}, {"headers": {"Prefer": "wait=60"}}])
def test_a_submission_that_ends_in_time_answers_200(client, how):
    response = client.post(SIMULATE, QUICK, **how)
    assert (response.status_code, response.json["status"]) == (200, "succeeded")


def test_a_wait_that_runs_out_answers_202(idle_client):
    start = time.monotonic()
    assert idle_client.post(SIMULATE + "?wait=0.2", QUICK).status_code == 202
    assert time.monotonic() - start >= 0.2


@pytest.mark.parametrize(
    ("header", "query", "seconds"),
    [
        ("wait=5", None, 5),
        ('respond-async, Wait = "7"; x=y, wait=9', None, 7),
        ("wait=600", None, 60),
        ("wait=5", 0, 0),
        ("", 600, 60),
        ("wait=soon", None, 0),
        ("nowait=5", None, 0),
    ],
)
def test_how_long_to_wait(client, header, query, seconds):
    with client.app.test_request_context(headers={"Prefer": header}):
        assert seconds_to_wait(query) == seconds


@pytest.mark.parametrize(
    "query",
    [
        "wait=-1",
        "wait=nan",
        "wait=soon",
        "wiat=1",
        "keep_seconds=-1",
        "keep_seconds=0.5",
        "keep_seconds=86401",
    ],
)
def test_a_bad_query_is_refused_before_anything_is_queued(idle_client, store, query):
    assert idle_client.refusal(f"{SIMULATE}?{query}", QUICK)["field"] == query.partition("=")[0]
    assert store.redis.dbsize() == 0


def test_cancelling_wakes_a_waiter_and_frees_its_place(store):
    client = Client(connect_app(replace(store.settings, max_waiters=1)))
    links = client.post(SIMULATE, QUICK).json["links"]
    with ThreadPoolExecutor(1) as pool:
        waiter = pool.submit(client.get, links["self"] + "?wait=60")
        until(lambda: store.redis.info("clients")["blocked_clients"])
        assert client.get(links["self"] + "?wait=60").json["status"] == "queued"
        assert not waiter.done()
        assert client.post(links["cancel"]).json["status"] == "canceled"
        assert waiter.result(30).json["status"] == "canceled"


@on_both_stores
def test_deleting_a_running_batch_frees_all_that_it_stored(idle_client, store, add_worker):
    worker = add_worker(QueueName.BULK)
    deals = {"range": {"source": "kpat", "count": 10**6}}
    address = idle_client.post("/v1/klondike/batch", deals).location
    until(lambda: (idle_client.get(address).json["progress"] or {}).get("done"))
    assert idle_client.open("DELETE", address).status_code == 204
    until(lambda: not worker.is_busy)
    assert (store.records.sizes(), store.reservations.all()) == ({}, [])
    assert idle_client.get(address).status_code == 404
    assert idle_client.open("DELETE", address).status_code == 404


def test_a_job_can_be_deleted_from_a_store_at_its_limit(idle_client, store):
    address = idle_client.post(SIMULATE, QUICK).location
    store.redis.config_set("maxmemory", 1)
    assert idle_client.open("DELETE", address).status_code == 204
    assert (store.records.sizes(), store.reservations.all()) == ({}, [])


def test_a_failed_job_says_why(idle_client, store):
    job = idle_client.post(SIMULATE, QUICK).json
    store.fail(job["id"], Failure.WORKER_LOST, "it died")
    job = idle_client.get(job["links"]["self"]).json
    assert (job["status"], job["error"]) == ("failed", {"code": "worker-lost", "detail": "it died"})


def test_an_unknown_job_is_not_found(client):
    assert client.get("/v1/jobs/0123?wait=60").status_code == 404
    assert client.post("/v1/jobs/0123/cancel").status_code == 404


@on_both_stores
def test_a_job_belongs_to_the_key_that_made_it(store):
    def client_with(*keys):
        return Client(create_app(store, replace(store.settings, api_keys=keys)))

    ann, bob = ({"Authorization": f"Bearer {letter * 16}"} for letter in "ab")
    client, keyless = client_with("a" * 16, "b" * 16), client_with()
    job = client.post(BATCH, {"deals": ["kpat:1"]}, headers=ann).json
    rules = [rule for rule in client.app.url_map.iter_rules() if "job_id" in rule.arguments]
    requests = [
        (method, rule.rule.replace("<job_id>", job["id"]))
        for rule in rules
        for method in rule.methods - {"HEAD", "OPTIONS"}
    ]
    assert len(requests) >= 6
    for request in requests:
        refusal = client.open(*request, headers=bob).json
        assert (refusal["status"], "no such job" in refusal["detail"]) == (404, True), request
        assert keyless.open(*request).status_code == 404, request
    assert keyless.get(job["links"]["self"], headers=ann).json == job
    for request in sorted(requests, reverse=True):
        reply = client.open(*request, headers=ann)
        assert reply.status_code in (200, 204) or "has no proof" in reply.json["detail"], request
    ownerless = keyless.post(SIMULATE, QUICK).location
    assert client.get(ownerless, headers=bob).status_code == 200


@on_both_stores
@pytest.mark.parametrize("headers", [{}, {"Idempotency-Key": "once"}])
def test_a_job_kept_for_0_seconds_leaves_nothing_once_it_is_answered(
    idle_client, store, add_worker, headers
):
    add_worker()
    reply = idle_client.post(f"{SIMULATE}?wait=60&keep_seconds=0", QUICK, headers=headers)
    assert reply.json["result"]["cards"] == 8344
    assert idle_client.get(reply.location).status_code == 404
    assert store.records.sizes() == {}
    patterns = (f"*{reply.json['id']}*", "*retry*", "*dispatched*", "*unfinished", "rq:job:*")
    until(lambda: not any(map(store.redis.keys, patterns)))


@pytest.mark.parametrize(("asked", "kept"), [(0, 60), (30, 30), (86400, 86400)])
def test_a_job_is_kept_until_it_ends_and_then_for_the_time_asked(idle_client, store, asked, kept):
    path = f"{BATCH}?keep_seconds={asked}"
    job = idle_client.post(path, {"deals": ["kpat:1"]}).json
    assert store.redis.ttl(f"dealwise:job:{job['id']}") == -1
    idle_client.post(job["links"]["cancel"])
    assert kept - 10 < store.redis.ttl(f"dealwise:job:{job['id']}") <= kept
    assert idle_client.post(path, data="kpat:1", content_type="text/plain").status_code == 202


def test_an_outage_of_redis_is_a_503_that_passes(idle_client, redis_server):
    address = idle_client.post(SIMULATE, QUICK).location
    redis_server.stop()
    for response in (
        idle_client.post(SIMULATE, QUICK),
        *map(idle_client.get, [address, "/readyz"]),
    ):
        assert (response.status_code, response.headers["Retry-After"]) == (503, "1")
    assert idle_client.get("/healthz").status_code == 200
    redis_server.start()
    assert idle_client.get(address).json["status"] == "queued"

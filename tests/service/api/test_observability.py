"""Logs, metrics and probes."""

import json

import pytest
from prometheus_client.parser import text_string_to_metric_families
from rq import suspension

from tests.support.client import Client, connect_app
from tests.support.examples import DEAL, LOST_DEAL, QUICK, SIMULATE
from tests.support.processes import until
from workers.jobs import QueueName

SOLVE, BATCH = "klondike/solve", "klondike/batch"


def scrape(client):
    """Each sample, by its name and the values of its labels in the order of their names."""
    return {
        (sample.name.removeprefix("dealwise_"), *dict(sorted(sample.labels.items())).values()): (
            sample.value
        )
        for family in text_string_to_metric_families(client.get("/metrics").text)
        for sample in family.samples
    }


def test_metrics_show_what_waits_and_for_how_long(idle_client):
    for _ in range(3):
        idle_client.post(SIMULATE, QUICK)
    first = scrape(idle_client)
    assert (first["queue_depth", "interactive"], first["queue_depth", "bulk"]) == (3, 0)
    assert (first["workers", "interactive"], first["queue_age_seconds", "bulk"]) == (0, 0)
    age = ("queue_age_seconds", "interactive")
    assert 0 < first[age] < scrape(idle_client)[age] < 60


def test_every_api_process_gives_the_counts_of_all(idle_client, store, add_worker):
    other = Client(connect_app(store.settings))
    for queue in QueueName:
        add_worker(queue)
    idle_client.result(f"/v1/{SOLVE}", {"deal": DEAL})
    other.result(f"/v1/{SOLVE}", {"deal": LOST_DEAL})
    other.result(f"/v1/{BATCH}", {"deals": [DEAL, DEAL, LOST_DEAL]})
    scrape(other)
    expected = {
        ("jobs_total", SOLVE, "succeeded"): 2,
        ("jobs_total", BATCH, "succeeded"): 1,
        ("verdicts_total", SOLVE, "winnable"): 1,
        ("verdicts_total", SOLVE, "unwinnable"): 1,
        ("verdicts_total", BATCH, "winnable"): 2,
        ("job_seconds_bucket", SOLVE, "600"): 2,
        ("job_seconds_count", SOLVE): 2,
        ("requests_total", f"/v1/{SOLVE}", "200"): 2,
        ("request_seconds_count", f"/v1/{SOLVE}"): 2,
    }
    found = scrape(idle_client)
    assert {series: found[series] for series in expected} == expected


def test_the_series_of_failed_jobs_exist_before_the_first_failure(idle_client):
    found = scrape(idle_client)
    assert found["jobs_total", SOLVE, "failed"] == found["jobs_total", BATCH, "failed"] == 0


def test_the_service_is_not_ready_while_its_workers_are_suspended(idle_client, store, add_worker):
    add_worker()
    until(lambda: idle_client.get("/readyz").status_code == 200)
    suspension.suspend(store.redis)
    refusal = idle_client.get("/readyz")
    assert (refusal.status_code, "rq resume" in refusal.json["detail"]) == (503, True)
    suspension.resume(store.redis)
    assert idle_client.get("/readyz").status_code == 200


def test_an_outage_is_a_metric_and_its_refusals_are_counted_afterwards(idle_client, redis_server):
    redis_server.stop()
    idle_client.post(SIMULATE, QUICK)
    assert scrape(idle_client) == {("redis_up",): 0}
    redis_server.start()
    found = scrape(idle_client)
    assert (found["redis_up",], found["requests_total", SIMULATE, "503"]) == (1, 1)


def test_logs_are_json_and_lead_from_a_request_to_its_job(served):
    def lines():
        return [json.loads(line) for line in served.output.rpartition("\n")[0].splitlines()]

    reply = served.post(SIMULATE + "?wait=60", QUICK)
    job_id = reply.json()["id"][:12]
    until(lambda: sum(line.get("job_id") == job_id for line in lines()) == 2)
    [asked] = [line for line in lines() if line.get("request_id") == reply.headers["X-Request-Id"]]
    assert (asked["job_id"], asked["path"], asked["status"]) == (job_id, SIMULATE, 200)


def test_the_logs_hold_no_id_that_would_open_a_job(served):
    job_id, request_id = served.post(SIMULATE + "?wait=60", QUICK).json()["id"], "ab" * 16
    served.get(f"/v1/jobs/{job_id}/items.csv", headers={"X-Request-Id": request_id})
    until(lambda: request_id in served.output)
    assert f"/v1/jobs/{job_id[:12]}/items.csv" in served.output
    assert job_id[12:] not in served.output


@pytest.mark.parametrize(("given", "is_kept"), [("a-1", True), ("a b", False), ("a" * 129, False)])
def test_a_request_keeps_the_id_it_came_with_if_that_is_plain(client, given, is_kept):
    reply = client.get("/healthz", headers={"X-Request-Id": given})
    assert (reply.headers["X-Request-Id"] == given) is is_kept

"""The whole service, with its processes killed and its Redis away."""

import time

import pytest

from tests.support import faults
from tests.support.examples import QUICK, SIMULATE
from tests.support.processes import full_disk, needs_linux, require_program, until


@needs_linux
@pytest.mark.parametrize(
    ("store", "jobs", "troubles"),
    [
        pytest.param("private", 100, faults.FAULTS["private"], marks=pytest.mark.slow),
        ("embedded", 60, faults.FAULTS["embedded"]),
        pytest.param("replicated", 60, ["failover", "failover"], marks=pytest.mark.slow),
    ],
)
def test_every_accepted_job_gets_its_answer_whatever_fails(store, jobs, troubles):
    require_program("redis-server")
    report = faults.run(store, jobs, troubles, pause=0.1, seed=1)
    assert report.outcomes == {"right": jobs}
    assert set(+report.faults) == set(troubles)


def test_a_redis_that_hangs_gets_a_503_rather_than_a_hung_client(idle_client, redis_server):
    address = idle_client.post(SIMULATE, QUICK).location
    with redis_server.frozen():
        response = idle_client.get(address)
    assert (response.status_code, response.headers["Retry-After"]) == (503, "1")
    assert response.json["type"] == "urn:dealwise:problem:store-down"
    assert until(lambda: idle_client.get(address).status_code == 200)


def test_a_filling_redis_refuses_new_jobs_and_runs_those_it_took(
    idle_client, redis_server, add_worker
):
    accepted, redis = [idle_client.post(SIMULATE, QUICK)], redis_server.client
    redis.config_set("maxmemory", 16_000_000)
    while accepted[-1].status_code == 202:
        redis.rpush("ballast", bytes(250_000))
        time.sleep(0.04)
        accepted.append(idle_client.post(SIMULATE, QUICK))
    refused = accepted.pop()
    assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
    assert refused.json["type"] == "urn:dealwise:problem:store-full"
    assert "full" in idle_client.get("/readyz").json["detail"]
    assert 'refusing{cause="full"} 1' in idle_client.get("/metrics").text
    assert redis.info("errorstats").get("errorstat_OOM") is None
    add_worker()
    for job in accepted:
        assert idle_client.get(job.location + "?wait=60").json["result"]["cards"] == 8344
    redis.delete("ballast")
    until(lambda: idle_client.post(SIMULATE, QUICK).status_code == 202)


def test_a_database_that_does_not_exist_is_named_at_the_start(launch, redis_server):
    service = launch("api", "--port", 0, REDIS_URL=f"{redis_server.url}?db=99")
    assert service.url
    assert "DB index is out of range" in service.output


def test_doubtful_settings_are_named_at_the_start(launch, redis_server):
    redis_server.client.config_set("maxmemory", 1 << 30)
    redis_server.client.config_set("maxmemory-policy", "volatile-lru")
    redis_server.client.config_set("appendonly", "no")
    service = launch("api", "--port", 0, REDIS_URL=redis_server.url)
    assert service.url
    for advice in ("noeviction", "appendonly yes", "appendfsync always"):
        assert advice in service.output


@needs_linux
@pytest.mark.parametrize("headers", [{}, {"Idempotency-Key": "once"}])
def test_a_job_that_the_disk_has_no_room_for_is_not_accepted(idle_client, redis_server, headers):
    redis_server.client.config_set("appendfsync", "no")
    kept = idle_client.post(SIMULATE, QUICK).location
    with full_disk(redis_server.process.pid):
        for _ in range(2):  # Redis answers the first write as if all were well.
            refused = idle_client.post(SIMULATE, QUICK, headers=headers)
            assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
        assert "disk" in idle_client.get("/readyz").json["detail"]
        assert 'refusing{cause="out-of-disk"} 1' in idle_client.get("/metrics").text
        assert idle_client.get(kept).status_code == 200
    until(lambda: idle_client.post(SIMULATE, QUICK, headers=headers).status_code == 202)


def test_a_user_who_may_run_no_dangerous_command_can_run_jobs(launch, redis_server):
    redis_server.client.execute_command("ACL SETUSER ann on >secret ~* +@all -@dangerous")
    url = redis_server.url.replace("//", "//ann:secret@")
    service = launch("serve", "--port", 0, "--workers", 1, REDIS_URL=url).wait_until_ready()
    assert service.post(SIMULATE + "?wait=60", QUICK).json()["result"]["cards"] == 8344
    batch = service.post("/v1/klondike/batch?wait=60", {"deals": ["kpat:2"]})
    assert batch.json()["result"]["winnable"] == 1
    assert "dealwise_redis_up 1" in service.get("/metrics").text
    assert "secret" not in service.output

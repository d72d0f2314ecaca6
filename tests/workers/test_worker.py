"""RQ's worker running our tasks, and RQ's own commands beside it."""

import json
import zlib

import pytest
from rq import SimpleWorker

from tests.support.kinds import ECHO, NOT_JSON, RAISE, Kind
from tests.support.processes import on_both_stores, until
from workers.jobs import QueueName, Status
from workers.migrations import FORMAT_VERSION
from workers.store import Task
from workers.store.queues import LEASE_SECONDS

INTERACTIVE = QueueName.INTERACTIVE


@on_both_stores
def test_a_running_job_shows_its_progress_and_keeps_its_lease(store, add_worker, hold, ended):
    add_worker()
    job = hold()
    assert until(lambda: store.get(job.id).progress) == {"stage": "holding"}
    assert store.get(job.id).status is Status.RUNNING
    lease = Task(job.id).lease_key
    store.redis.delete(lease)
    until(lambda: 0 < store.redis.ttl(lease) <= LEASE_SECONDS)
    job.release()
    assert ended(job).result == {"was_stopped": False}


@on_both_stores
def test_cancelling_stops_the_computation_and_frees_the_worker(store, add_worker, hold, ended):
    add_worker()
    job = hold()
    job.wait_for("started")
    store.cancel(job.id)
    assert ended(store.submit(ECHO, {"n": 1})).result == {"n": 1}
    assert job.events == ["started", "stopped"]
    assert (store.get(job.id).status, store.get(job.id).result) == (Status.CANCELED, None)


@pytest.mark.parametrize("store", ["sqlite"], indirect=True)
def test_an_idle_worker_of_the_embedded_store_blocks_rather_than_spins(store, add_worker):
    add_worker()
    until(
        lambda: any(store.redis.client_unblock(each["id"]) for each in store.redis.client_list()),
        10,
    )


@pytest.mark.parametrize("kind", [RAISE, NOT_JSON])
def test_a_fault_fails_its_job_at_once_and_not_the_worker(store, add_worker, ended, caplog, kind):
    add_worker()
    job = ended(store.submit(kind, {}))
    assert (job.status, job.result, job.error["code"]) == (Status.FAILED, None, "internal-error")
    assert caplog.text.count("Traceback") == 1
    assert ended(store.submit(ECHO, {})).status is Status.SUCCEEDED


def test_a_job_from_a_later_release_fails_with_the_remedy(store, add_worker, ended):
    unknown_kind = store.submit(Kind("spider/solve", ECHO.run), {})
    unknown_format = store.submit(ECHO, {})
    store.redis.hset(f"dealwise:job:{unknown_format.id}", "version", FORMAT_VERSION + 1)
    add_worker()
    for job in (unknown_kind, unknown_format):
        assert ended(job).error["detail"].endswith("upgrade the workers")


def test_a_task_that_is_queued_twice_runs_once(store, add_worker, hold, ended):
    job, queue = hold(), store.queues[INTERACTIVE].rq
    queue.enqueue("workers.tasks.run_job", job.id, result_ttl=0)
    add_worker()
    add_worker()
    job.wait_for("started")
    until(lambda: len(store.redis.keys("rq:job:*")) == 1)
    job.release()
    assert ended(job).status is Status.SUCCEEDED
    assert job.events == ["started", "released"]


def test_rq_info_shows_what_runs_and_what_waits(store, worker_process, hold, ended, rq_command):
    process = worker_process()
    until(lambda: "idle dealwise-interactive" in rq_command("info", "--raw"))
    job, next_job = hold(client="ann"), store.submit(ECHO, {})
    job.wait_for("started")
    shown = rq_command("info", "--raw")
    assert "queue dealwise-interactive 1, 1 executing" in shown
    assert "busy dealwise-interactive. jobs: 0 finished, 0 failed" in shown
    [worker] = SimpleWorker.all(store.redis)
    assert worker.pid == process.pid
    until(lambda: SimpleWorker.all(store.redis)[0].last_heartbeat > worker.last_heartbeat)
    job.release()
    ended(next_job)
    until(lambda: "idle dealwise-interactive. jobs: 2 finished" in rq_command("info", "--raw"))


def test_rq_suspend_is_obeyed_even_by_an_idle_worker(store, add_worker, ended, rq_command):
    add_worker()
    ended(store.submit(ECHO, {}))
    rq_command("suspend")
    job = store.submit(ECHO, {})
    assert store.backlog(INTERACTIVE, "").waiting() == [Task(job.id)]
    rq_command("resume")
    assert ended(job).status is Status.SUCCEEDED


def test_sigterm_hands_a_job_back_and_costs_it_no_try(store, worker_process, hold):
    process, job = worker_process(), hold()
    job.wait_for("started")
    process.terminate()
    assert process.wait(30) == 0
    assert (store.get(job.id).status, store.count_tries(Task(job.id))) == (Status.QUEUED, 0)
    assert [task.args for task in store.queues[INTERACTIVE].rq.jobs] == [[job.id]]
    assert store.queues[INTERACTIVE].count_workers() == 0


def test_sigterm_in_an_outage_stops_the_task_and_the_worker(redis_server, worker_process, hold):
    process, job = worker_process(), hold()
    job.wait_for("started")
    redis_server.stop()
    process.terminate()
    assert process.wait(30) == 0
    assert job.events == ["started", "stopped"]


def test_tasks_are_stored_as_json(store):
    job = store.submit(ECHO, {})
    [key] = store.redis.keys("rq:job:*")
    stored = json.loads(zlib.decompress(store.redis.hget(key, "data")))
    assert stored == ["workers.tasks.run_job", None, [job.id], {"client": ""}]


def test_all_that_ended_jobs_leave_expires(store, add_worker, ended):
    store.cancel(store.submit(ECHO, {}).id)
    worker = add_worker()
    for kind in (RAISE, ECHO):
        ended(store.submit(kind, {}))
    worker.stop()
    until(lambda: not SimpleWorker.count(store.redis))
    lifetimes = {key: store.redis.ttl(key) for key in store.redis.scan_iter()}
    assert {key for key, seconds in lifetimes.items() if seconds == -1} == {b"rq:queues"}
    assert max(lifetimes.values()) <= store.settings.keep_seconds

"""Recovering from dead workers, lost tasks and outages of Redis."""

import signal
from contextlib import contextmanager

import pytest

from tests.support.bulk import LISTING
from tests.support.kinds import DIE, ECHO, run_next_task
from tests.support.processes import on_both_stores, until
from workers.jobs import QueueName, Status
from workers.kinds import BULK_KINDS
from workers.store import Task
from workers.store.reservations import Reservation
from workers.store.store import TRIES
from workers.sweep import find_missing, needed_tasks, restore

INTERACTIVE, BULK = QueueName.INTERACTIVE, QueueName.BULK


@pytest.fixture(autouse=True)
def _listing(monkeypatch):
    monkeypatch.setitem(BULK_KINDS, LISTING.name, LISTING)


def sweep(store):
    """End every lease, and sweep now rather than in some seconds."""
    for lease in store.redis.keys("dealwise:lease:*"):
        store.redis.delete(lease)
    for missing in find_missing(store):
        restore(store, *missing)


def reruns(store):
    return {series[1]: n for series, n in store.counters.read().items() if series[0] == "reruns"}


def test_the_job_of_a_killed_worker_is_run_again_ahead_of_its_client_s_next(
    store, worker_process, add_worker, hold, ended, rq_command
):
    process, job, newer = worker_process(), hold(), hold()
    job.wait_for("started")
    process.kill()
    process.wait()
    rq_command("info")
    store.redis.pexpire(Task(job.id).lease_key, 100)
    add_worker()
    job.wait_for("started", "started")
    assert (newer.events, reruns(store)) == ([], {"worker-lost": 1})
    job.release()
    assert ended(job).result == {"was_stopped": False}
    newer.wait_for("started")


def test_a_job_that_keeps_killing_workers_fails_after_three_tries(store, worker_process, ended):
    job = store.submit(DIE, {})
    for _ in range(TRIES):
        assert store.get(job.id).status is Status.QUEUED
        assert worker_process().wait(30) == -signal.SIGKILL
        sweep(store)
    worker_process()
    assert ended(job).error["code"] == "worker-lost"


@on_both_stores
def test_a_chunk_that_keeps_killing_workers_fails_its_bulk_job(store):
    job = store.submit(LISTING, {"steps": 1})
    run_next_task(store, job.id)
    [chunk] = needed_tasks(store, job.id)
    for _ in range(TRIES):
        assert store.start(chunk)
    run_next_task(store, job.id)
    assert store.get(job.id).error["code"] == "worker-lost"


@on_both_stores
def test_a_task_that_was_popped_and_never_started_is_put_back_once_and_costs_no_try(store):
    job, queue = store.submit(ECHO, {}), store.queues[INTERACTIVE].rq
    queue.pop_job_id()
    sweep(store)
    sweep(store)
    assert [task.args for task in queue.jobs] == [[job.id]]
    assert (store.count_tries(Task(job.id)), reruns(store)) == (0, {"task-lost": 1})


def test_rq_empty_loses_no_job(store, add_worker, ended, rq_command):
    begun = store.submit(LISTING, {"steps": 2})
    run_next_task(store, begun.id)
    single, new = (store.submit(kind, {"steps": 2}) for kind in (ECHO, LISTING))
    rq_command("empty", "--all")
    add_worker()
    add_worker(BULK)
    assert ended(single).result == {"steps": 2}
    assert ended(new).result == ended(begun).result == {"counted": [0, 1]}


@on_both_stores
def test_a_sweep_removes_what_vanished_jobs_left_and_doubles_no_task(store):
    vanished, job = store.submit(ECHO, {}), store.submit(ECHO, {})
    store.queues[INTERACTIVE].rq.pop_job_id()
    store.records.delete(vanished.id)
    store.reservations.add(Reservation(1000, "ann"))
    sweep(store)
    sweep(store)
    assert [entry.job_id for entry in store.reservations.all()] == [job.id]
    assert [task.args for task in store.queues[INTERACTIVE].rq.jobs] == [[job.id]]
    assert reruns(store) == {}


@contextmanager
def killed(server):
    server.process.kill()
    server.process.wait()
    yield
    server.start()


@contextmanager
def full(server):
    server.client.config_set("maxmemory", 1)
    yield
    server.client.config_set("maxmemory", 0)


@pytest.mark.parametrize("outage", [killed, full])
def test_a_result_that_meets_an_outage_is_stored_after_it_and_not_computed_again(
    redis_server, store, add_worker, hold, ended, caplog, outage
):
    redis_server.client.config_set("appendfsync", "no")
    add_worker()
    add_worker()
    job = hold()
    job.wait_for("started")
    store.redis.delete(Task(job.id).lease_key)  # As after a long outage.
    with outage(redis_server):
        job.release()
        until(lambda: "a task is waiting for the store" in caplog.text)
    assert ended(job).status is Status.SUCCEEDED
    assert (job.events, reruns(store)) == (["started", "released"], {})


def test_a_redis_at_its_limit_still_shows_its_jobs_and_drops_none(
    redis_server, store, add_worker, ended, caplog
):
    job = store.submit(ECHO, {"n": 1})
    with full(redis_server):
        add_worker()
        until(lambda: "waiting for Redis" in caplog.text)
        assert store.get(job.id).status is Status.QUEUED
    assert ended(job).result == {"n": 1}

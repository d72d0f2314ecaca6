import json
import zlib

import pytest

from solver.requests import Context
from tests.support.bulk import LISTING, Listing
from tests.support.kinds import run_next_task
from tests.support.processes import on_both_stores, until
from workers.bulk import job as bulk_job
from workers.bulk.items import read_items
from workers.bulk.job import BulkJob, ChunkResult, read_ledger
from workers.jobs import QueueName, Status
from workers.kinds import BULK_KINDS
from workers.migrations import FORMAT_VERSION
from workers.store.records import job_key
from workers.tasks import Runner

BULK = QueueName.BULK


@pytest.fixture(autouse=True)
def _listing(monkeypatch):
    monkeypatch.setitem(BULK_KINDS, LISTING.name, LISTING)


def indexes(store, job, first=0):
    return [item["index"] for item in read_items(store, store.get(job.id), first)]


@on_both_stores
def test_workers_share_a_job_and_its_items_come_in_order(store, add_worker, ended):
    for _ in range(3):
        add_worker(BULK)
    job = ended(store.submit(LISTING, {"steps": 3500}))
    assert job.result == {"counted": list(range(3500))}
    assert job.progress == {
        "done": 3500,
        "total": 3500,
        "unit": "deals",
        "seconds_left": 0,
        "partial": None,
    }
    for first in (0, 1, 999, 1000, 2345, 3500):
        expected = [{"index": n, "square": n**2} for n in range(first, 3500)]
        assert list(read_items(store, job, first)) == expected


def test_a_task_that_is_run_twice_counts_once(store):
    job, backlog = store.submit(LISTING, {"steps": 50}), store.backlog(BULK, "")
    while tasks := backlog.dispatched():
        [task] = tasks
        for _ in range(2):
            Runner(store, BULK).run(task, "")
    assert store.get(job.id).result == {"counted": list(range(50))}


def test_a_chunk_that_two_workers_ran_at_once_counts_once(store):
    job = store.submit(LISTING, {"steps": 50})
    run_next_task(store, job.id)
    bulk = BulkJob(store, job.id, Listing.parse({"steps": 50}))
    for result in [bulk.run(range(1), Context()) for _ in range(2)]:
        bulk.commit(result)
    assert store.get(job.id).progress["partial"] == {"counted": [0]}


def test_a_slow_chunk_gives_its_rest_back(store, add_worker, ended, monkeypatch):
    monkeypatch.setattr(bulk_job, "_LONGEST_CHUNK_SECONDS", 0)
    add_worker(BULK)
    job = ended(store.submit(LISTING, {"steps": 30}))
    assert job.result["counted"] == indexes(store, job) == list(range(30))


def test_a_huge_job_queues_only_a_window_and_lets_a_later_one_by(store, add_worker, ended):
    add_worker(BULK)
    huge = store.submit(LISTING, {"steps": 10**12, "nap": 0.01})
    assert ended(store.submit(LISTING, {"steps": 1})).status is Status.SUCCEEDED
    assert store.get(huge.id).status is Status.RUNNING
    assert len(read_ledger(store, huge.id).queued) == 1


def submit(store, plan):
    return BulkJob(store, store.submit(LISTING, plan).id, Listing.parse(plan))


def finish_next_task(store, job, seconds=0):
    """The next task must be this job's. A chunk's first step is counted as taking `seconds`."""
    backlog = store.backlog(BULK, "")
    [task] = backlog.dispatched()
    assert task.job_id == job.id
    job.commit(ChunkResult(task.chunk, 1, seconds, [], {})) if task.chunk else job.begin(())
    backlog.dispatch()


def test_a_small_job_waits_once_and_a_large_one_takes_turns(store):
    hard = submit(store, {"steps": 99})
    finish_next_task(store, hard)
    small = submit(store, {"steps": 3})
    finish_next_task(store, hard, 10)
    for _ in range(1 + 3):
        finish_next_task(store, small, 0.01)
    assert store.get(small.id).has_ended
    large = submit(store, {"steps": 99})
    for job in (hard, large, large, hard, large, hard):
        finish_next_task(store, job, 10)


@pytest.mark.parametrize(("other_seconds", "goes_first"), [(600, True), (1, False)])
def test_a_timed_job_does_not_wait_past_its_end(store, other_seconds, goes_first):
    other = submit(store, {"steps": 99})
    finish_next_task(store, other)
    timed = submit(store, {"steps": 10**9, "seconds": 300})
    finish_next_task(store, other, other_seconds)
    for job in (timed, timed, timed if goes_first else other):
        finish_next_task(store, job, 2)


def test_a_cancelled_job_stops_and_keeps_all_that_was_done(store, add_worker, tmp_path):
    workers = [add_worker(BULK) for _ in range(3)]
    until(lambda: store.queues[BULK].client_limit() == 2)
    job = store.submit(LISTING, {"steps": 40, "hold": 1, "release": str(tmp_path / "never")})
    until(lambda: (store.get(job.id).progress or {}).get("done") == 39)
    assert indexes(store, job) == [0]
    all_but_one = [0, *range(2, 40)]
    assert store.cancel(job.id).progress["partial"] == {"counted": all_but_one}
    until(lambda: not any(worker.is_busy for worker in workers))
    assert (indexes(store, job), indexes(store, job, 7)) == (all_but_one, all_but_one[6:])


def test_a_cancelled_batch_keeps_its_plan_but_not_its_inputs(store):
    kind = BULK_KINDS["klondike/batch"]
    payload = {"deals_json": '["kpat:1"]'}
    job = store.submit(kind, payload)
    work, inputs = kind.request.parse(payload).split(Context().stop)
    BulkJob(store, job.id, work).begin(inputs)
    before = set(store.redis.hkeys(job_key(job.id)))
    store.cancel(job.id)
    assert before - set(store.redis.hkeys(job_key(job.id))) == {b"inputs:0"}


def test_a_worker_that_is_stopped_hands_its_chunk_back(store, add_worker, ended, tmp_path):
    worker, release = add_worker(BULK), tmp_path / "release"
    job = store.submit(LISTING, {"steps": 9, "hold": 1, "release": str(release)})
    until(lambda: (store.get(job.id).progress or {}).get("done") == 1)
    worker.stop()
    until(lambda: store.queues[BULK].rq.count == 1 and not worker.is_busy)
    release.touch()
    add_worker(BULK)
    assert ended(job).result == {"counted": list(range(9))}


def test_a_time_limit_ends_a_job(store, add_worker, ended):
    add_worker(BULK)
    job = ended(store.submit(LISTING, {"steps": 10**9, "nap": 0.02, "seconds": 0.2}))
    assert job.result["counted"] == list(range(job.progress["total"]))


def test_all_that_a_job_stores_expires(store, add_worker, ended):
    add_worker(BULK)
    payload = {"deals_json": '["kpat:1", "kpat:2"]'}
    job = ended(store.submit(BULK_KINDS["klondike/batch"], payload))
    assert all(store.redis.ttl(key) != -1 for key in store.redis.keys("dealwise:*"))
    assert not [name for name in store.redis.hkeys(job_key(job.id)) if b"inputs" in name]


def test_a_chunk_of_a_later_format_fails_its_job(store):
    job = store.submit(LISTING, {"steps": 5})
    run_next_task(store, job.id)
    store.redis.hset(job_key(job.id), "version", FORMAT_VERSION + 1)
    run_next_task(store, job.id)
    assert "upgrade the workers" in store.get(job.id).error["detail"]
    assert read_ledger(store, job.id).done == 0


def test_a_batch_that_was_stored_half_done_in_format_1_is_finished(store, add_worker, ended):
    plan = {"range": {"source": "solvitaire", "first": 1, "count": 3}, "rules": {}}
    ledger = {"steps": 3, "tally": {"unwinnable": 1, "states": 7}, "began_at": 0, "marks": [[0, 0]]}
    ledger |= {"done": 1, "cut": 3, "queued": [[1, 2]], "returned": [[2, 3]], "busy_seconds": 1}
    stored = {
        "version": 1,
        "kind": "klondike/batch",
        "created_at": "2026-01-01T00:00:00.000Z",
        "payload": json.dumps({**plan, "limits": {"seconds": 10}}),
        "ledger": json.dumps(ledger),
        "rows:0": zlib.compress(b"[[1,7]]"),
    }
    store.redis.hset(job_key("old"), mapping=stored)
    store.queues[BULK].rq.enqueue("workers.tasks.run_chunk", "old", 1, 2)
    add_worker(BULK)
    job = ended(store.get("old"))
    first, *others = read_items(store, job, 0)
    assert (first["deal"], first["verdict"], first["states"]) == ("solvitaire:1", "unwinnable", 7)
    assert (job.result["deals"], len(others)) == (3, 2)

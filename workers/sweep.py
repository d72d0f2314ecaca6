"""The one way to recover: finding the tasks that unfinished jobs need and that nobody has.

That covers a worker that died, a task that RQ lost, `rq empty`, and the jobs that an earlier
release left. To queue a task twice is harmless, as only one worker can hold its lease, and a job
ends only once.
"""

import logging
from collections import defaultdict
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from workers.bulk.job import read_ledger
from workers.jobs import Rerun
from workers.settings import WorkerSettings
from workers.store import Change, OpenJob, Store, Task
from workers.store.queues import Backlog
from workers.store.sqlite import SqliteRecords

logger = logging.getLogger(__name__)


class Missing(NamedTuple):
    """A task that neither waits nor has a lease, and the backlog in which it was looked for."""

    task: Task
    backlog: Backlog


def find_missing(store: Store) -> set[Missing]:
    """Dispatch every backlog, and list the tasks that are missing at this moment.

    The list may include a task that a worker has just taken, or that of a job being submitted.
    """
    job_ids = defaultdict(list)
    for entry in store.reservations.all():
        job_ids[store.backlog(entry.queue, entry.client)].append(entry.job_id)
    missing: set[Missing] = set()
    for backlog, own_jobs in job_ids.items():
        backlog.dispatch()
        listed, lost = backlog.audit()
        for job_id in own_jobs:
            if Task(job_id) not in listed:
                lost |= needed_tasks(store, job_id) - listed
        missing.update(Missing(task, backlog) for task in lost)
    return missing


def restore(store: Store, task: Task, backlog: Backlog) -> None:
    """Queue a missing task again or, if it is no longer needed, remove what is left of it."""

    def write(change: Change) -> Backlog:
        job = store.get_open(task.job_id)
        if job is None:
            store.reservations.remove(task.job_id, change.pipeline)
        if job is None or task not in needed_tasks(store, job.id):
            backlog.remove(task, change.pipeline)
            return backlog
        cause = Rerun.WORKER_LOST if store.count_tries(task) else Rerun.TASK_LOST
        logger.warning("job %s is queued again: %s", job.id, cause, extra={"job_id": job.id})
        store.counters.count("reruns", cause, within=change.pipeline)
        store.reserve(job, change, job.reserved_bytes)
        store.requeue(job, change, task)
        return job.backlog

    store.records.update(task.job_id, write).dispatch()


def resume(store: Store, job_ids: Iterable[str]) -> None:
    """Queue unfinished jobs that have only their record, as those of a SQLite file do."""

    def write(job: OpenJob, change: Change) -> Backlog:
        store.reserve(job, change, job.reserved_bytes)
        for task in needed_tasks(store, job.id):
            store.requeue(job, change, task)
        return job.backlog

    for backlog in filter(None, {store.update(job_id, write) for job_id in job_ids}):
        backlog.dispatch()


def open_embedded(settings: WorkerSettings, path: Path) -> Store:
    """The store in a SQLite file, with its unfinished jobs queued again. Raises InputError."""
    store = Store.embedded(settings, path)
    with closing(SqliteRecords(path, store.redis)) as records:
        resume(store, records.unfinished())
    return store


def take_over(store: Store, path: Path) -> int:
    """Move the jobs of a SQLite file into the store, and count them. It is safe to repeat."""
    with closing(SqliteRecords(path, store.redis)) as records:
        count = records.copy_to(store.records)
        resume(store, records.unfinished())
    return count


def needed_tasks(store: Store, job_id: str) -> set[Task]:
    """The chunks that an open bulk job's ledger lists, or else the job's first task."""
    ledger = read_ledger(store, job_id)
    if ledger and store.get_open(job_id):
        return {Task(job_id, range(*chunk)) for chunk in ledger.queued}
    return {Task(job_id)}

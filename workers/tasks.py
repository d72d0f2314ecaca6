"""The functions that RQ calls. Queued tasks name them, so none may ever be moved or renamed."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

from solver.documents import Document
from solver.errors import InputError
from workers.bulk.job import BulkJob, read_ledger
from workers.jobs import Failure
from workers.kinds import KINDS, Context
from workers.kinds.bulk import BULK_KINDS
from workers.kinds.work import BulkKind
from workers.store import Store

_Kind = TypeVar("_Kind")


class StoppedError(Exception):
    """A task was stopped part-way, so that what it computed is no answer."""


@dataclass(frozen=True, slots=True)
class Attempt:
    """What a worker lends to the task that it is running."""

    store: Store
    context: Context

    def raise_if_stopped(self) -> None:
        """To be called before anything that was computed is stored."""
        if self.context.stop.is_set():
            raise StoppedError


current_attempt: ContextVar[Attempt] = ContextVar("current_attempt")


def run_job(job_id: str) -> None:
    """Do the whole of a job and store its result or, for a bulk job, queue its first chunks."""
    attempt = current_attempt.get()
    with _failing_if_invalid(attempt.store, job_id):
        if (started := attempt.store.start(job_id)) is None:
            return
        kind, payload = started
        if kind in BULK_KINDS:
            _begin_bulk(attempt, job_id, BULK_KINDS[kind], payload)
            return
        result = _known(KINDS, kind).run(payload, attempt.context)
        attempt.raise_if_stopped()
        attempt.store.succeed(job_id, result)


def run_chunk(job_id: str, start: int, stop: int) -> None:
    """Do some steps of a bulk job, count them, and queue more or end the job."""
    attempt = current_attempt.get()
    with _failing_if_invalid(attempt.store, job_id):
        if (started := attempt.store.start(job_id)) is None:
            return
        kind, plan = started
        job = BulkJob(attempt.store, job_id, _known(BULK_KINDS, kind).work(plan))
        if harvest := job.run(range(start, stop), attempt.context):
            attempt.raise_if_stopped()
            job.enter(harvest)


def _begin_bulk(attempt: Attempt, job_id: str, kind: BulkKind, payload: Document) -> None:
    if read_ledger(attempt.store, job_id) is None:  # Or else the payload may be the plan by now.
        plan, inputs = kind.work.prepare(payload, attempt.context)
        attempt.raise_if_stopped()
        BulkJob(attempt.store, job_id, kind.work(plan)).begin(inputs)


def _known(kinds: Mapping[str, _Kind], name: str) -> _Kind:
    if name not in kinds:
        raise InputError(f"this worker knows no job of kind {name}; upgrade the workers")
    return kinds[name]


@contextmanager
def _failing_if_invalid(store: Store, job_id: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        store.fail(job_id, Failure.INVALID_JOB, str(error))

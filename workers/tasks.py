"""The functions that RQ calls. Queued tasks name them, so none may ever be moved or renamed.

A task computes on a second thread, since a kernel runs without the GIL and only polls its stop
flag. RQ's own thread meanwhile renews the task's lease, publishes its progress, and sets that flag
if the job is cancelled or the worker must stop.
"""

import logging
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from contextvars import ContextVar, copy_context
from dataclasses import dataclass, field
from typing import TypeVar, TypeVarTuple

from solver.budget import StopFlag
from solver.documents import to_json
from solver.errors import InputError
from solver.requests import Context
from workers.bulk.job import BulkJob, read_ledger
from workers.jobs import Failure, QueueName
from workers.kinds import BULK_KINDS, KINDS
from workers.logs import log_context
from workers.store import Store, StoreError, Task, is_outage
from workers.store.queues import LEASE_SECONDS

_Kind = TypeVar("_Kind")
_Value = TypeVar("_Value")
_Arguments = TypeVarTuple("_Arguments")

_WATCH_SECONDS = 0.05
_RENEW_SECONDS = 1.0
_RETRY_SECONDS = 0.25
_FAULT = "the job met a fault in dealwise; the workers' log has the cause"

logger = logging.getLogger(__name__)


def run_job(job_id: str, client: str = "") -> None:
    """Do the whole of a job and store its result or, for a bulk job, queue its first chunks."""
    current_runner.get().run(Task(job_id), client)


def run_chunk(job_id: str, start: int, stop: int, client: str = "") -> None:
    """Do some steps of a bulk job, count them, and queue more or end the job."""
    current_runner.get().run(Task(job_id, range(start, stop)), client)


@dataclass(frozen=True, slots=True)
class Runner:
    """What one worker gives to each of its tasks."""

    store: Store
    queue: QueueName
    stopping: StopFlag = field(default_factory=StopFlag)
    thread: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1))

    def run(self, task: Task, client: str) -> None:
        """Run a task unless another worker has its lease, and then queue its client's next."""
        backlog = self.store.backlog(self.queue, client)
        fields = log_context.set({"job_id": task.job_id})
        try:
            if not self.store.redis.set(task.lease_key, 1, nx=True, ex=LEASE_SECONDS):
                return
            is_done = _Attempt(self, task).run()
            if is_done or not self.store.hand_back(task):
                backlog.release(task)
            backlog.dispatch()
        except StoreError as error:
            logger.warning("the store failed, so the task is left to the sweep: %.200s", error)
        finally:
            log_context.reset(fields)


current_runner: ContextVar[Runner] = ContextVar("current_runner")


class _StoppedError(Exception):
    """A task was stopped part-way, so that what it computed is no answer."""


class _Attempt:
    """One run of a task whose lease this worker holds."""

    def __init__(self, runner: Runner, task: Task) -> None:
        self._runner, self._store, self._task = runner, runner.store, task
        self._context = Context(runner.store.settings.search_memory_bytes, progress=self._note)
        self._renewed_at = time.monotonic()
        self._progress: object = None
        self._published: object = None

    def run(self) -> bool:
        """Compute and store the task's outcome. Returns False if it was stopped first."""
        if self._runner.stopping.is_set():
            return False
        computing = self._runner.thread.submit(copy_context().run, self._compute_or_fail)
        try:
            while wait([computing], _WATCH_SECONDS).not_done:
                with suppress(StoreError):  # The store may be back before the task ends.
                    self._watch()
        finally:
            self._context.stop.set()  # A second signal makes RQ raise SystemExit here.
        with suppress(_StoppedError):
            computing.result()
            return True
        return False

    def _note(self, progress: object) -> None:
        self._progress = progress

    def _watch(self) -> None:
        store, job_id = self._store, self._task.job_id
        if self._runner.stopping.is_set() or not store.get_open(job_id):
            self._context.stop.set()
        if time.monotonic() - self._renewed_at >= _RENEW_SECONDS:
            store.redis.set(self._task.lease_key, 1, ex=LEASE_SECONDS)
            self._renewed_at = time.monotonic()
        progress = self._progress
        if progress and progress is not self._published and not self._context.stop.is_set():
            store.report(job_id, to_json(progress))
            self._published = progress

    def _compute_or_fail(self) -> None:
        try:
            self._compute()
        except _StoppedError:
            raise
        except InputError as error:
            self._retry(self._store.fail, self._task.job_id, Failure.INVALID_JOB, str(error))
        except Exception:
            logger.exception("job %s met a fault", self._task.job_id)
            self._retry(self._store.fail, self._task.job_id, Failure.INTERNAL_ERROR, _FAULT)

    def _compute(self) -> None:
        store, context, chunk = self._store, self._context, self._task.chunk
        began, job = time.monotonic(), self._retry(store.start, self._task)
        if job is None or (payload := self._retry(store.read_payload, job.id)) is None:
            return
        if chunk:
            bulk = BulkJob(store, job.id, _known(BULK_KINDS, job.kind).request.parse(payload))
            if result := self._retry(bulk.run, chunk, context):
                self._retry(bulk.commit, result)
        elif job.kind not in BULK_KINDS:
            self._retry(store.succeed, job.id, _known(KINDS, job.kind).run(payload, context))
        # A ledger means that an earlier attempt began the job, and replaced its payload by a plan.
        elif self._retry(read_ledger, store, job.id) is None:
            kind = BULK_KINDS[job.kind]
            plan, inputs = kind.request.parse(payload).split(context.stop)
            reserved_bytes = kind.reserved_bytes(plan.to_payload())
            self._retry(BulkJob(store, job.id, plan).begin, inputs, reserved_bytes)
        done = "a task of job" if job.kind in BULK_KINDS else "job"
        logger.info(
            "did %s %s", done, job.id, extra={"seconds": round(time.monotonic() - began, 4)}
        )

    def _retry(self, action: Callable[[*_Arguments], _Value], *arguments: *_Arguments) -> _Value:
        """Use the store, waiting out any outage. The action must be safe to repeat.

        Raises _StoppedError instead once the task is stopped, so nothing half done is stored.
        """
        has_waited = False
        while not self._context.stop.is_set():
            try:
                return action(*arguments)
            except StoreError as error:
                if not is_outage(error):
                    raise
                if not has_waited:
                    logger.warning("a task is waiting for the store: %.200s", error)
                has_waited = True
                time.sleep(_RETRY_SECONDS)
        raise _StoppedError


def _known(kinds: Mapping[str, _Kind], name: str) -> _Kind:
    if name not in kinds:
        raise InputError(f"this worker knows no job of kind {name}; upgrade the workers")
    return kinds[name]

"""The functions that RQ calls. Queued tasks name them, so none may ever be moved or renamed."""

from contextvars import ContextVar
from dataclasses import dataclass

from solver.errors import InputError
from workers.jobs import Failure
from workers.kinds import KINDS, Context
from workers.store import Store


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
    """Do the whole of a job, and store its result."""
    attempt = current_attempt.get()
    store = attempt.store
    try:
        if (started := store.start(job_id)) is None:
            return
        kind, payload = started
        if kind not in KINDS:
            raise InputError(f"this worker knows no job of kind {kind}; upgrade the workers")
        result = KINDS[kind].run(payload, attempt.context)
    except InputError as error:
        store.fail(job_id, Failure.INVALID_JOB, str(error))
        return
    attempt.raise_if_stopped()
    store.succeed(job_id, result)

"""A job as a client sees it, and the names of its states and queues."""

import json
from dataclasses import dataclass, fields
from enum import StrEnum

from solver.documents import Document

_ENCODER = json.JSONEncoder(separators=(",", ":"), allow_nan=False)


class QueueName(StrEnum):
    """Each queue has workers of its own, so that a quick job never waits behind a slow one."""

    INTERACTIVE = "interactive"
    LONG = "long"
    BULK = "bulk"

    def workers_for(self, tasks: int) -> int:
        """How many workers the queue needs so that one client may run `tasks` tasks at once.

        One is spare for other clients. The interactive queue has another, for the client's hints.
        """
        return tasks + (2 if self is QueueName.INTERACTIVE else 1)


class Status(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    SUCCEEDED = "succeeded"
    FAILED = "failed"
    CANCELED = "canceled"


class Failure(StrEnum):
    """Why a job failed. A spent budget is no failure."""

    INVALID_JOB = "invalid-job"
    WORKER_LOST = "worker-lost"
    INTERNAL_ERROR = "internal-error"


class Rerun(StrEnum):
    """Why a task was queued again."""

    WORKER_LOST = "worker-lost"
    HANDED_BACK = "handed-back"
    TASK_LOST = "task-lost"


@dataclass(frozen=True, slots=True, kw_only=True)
class Job:
    """A job's state and outcome. Times are RFC 3339 text, in UTC."""

    id: str
    kind: str
    status: Status
    progress: Document | None = None
    result: Document | None = None
    error: Document | None = None
    created_at: str
    started_at: str | None = None
    ended_at: str | None = None
    owner: str | None = None
    """The digest of the API key that submitted the job, if one did. It is never shown."""

    @property
    def has_ended(self) -> bool:
        return self.ended_at is not None

    def to_json(self) -> Document:
        shown = (field.name for field in fields(self) if field.name != "owner")
        return {name: getattr(self, name) for name in shown}


def encode(document: Document) -> bytes:
    """Compact JSON. Raises TypeError or ValueError if the document is not JSON."""
    return _ENCODER.encode(document).encode()

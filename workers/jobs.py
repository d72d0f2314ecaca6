"""A job as a client sees it."""

import json
from dataclasses import dataclass, fields
from enum import StrEnum

from solver.documents import Document

_ENCODER = json.JSONEncoder(separators=(",", ":"), allow_nan=False)


class QueueName(StrEnum):
    """Each queue has workers of its own, so that a quick job never waits behind a slow one."""

    INTERACTIVE = "interactive"
    MEDIUM = "medium"
    LONG = "long"
    BULK = "bulk"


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


@dataclass(frozen=True, slots=True, kw_only=True)
class Job:
    """Times are RFC 3339 text, in UTC."""

    id: str
    kind: str
    status: Status
    progress: Document | None = None
    result: Document | None = None
    error: Document | None = None
    created_at: str
    started_at: str | None = None
    ended_at: str | None = None

    @property
    def has_ended(self) -> bool:
        return self.ended_at is not None

    def to_json(self) -> Document:
        return {field.name: getattr(self, field.name) for field in fields(self)}


def encode(document: Document) -> bytes:
    """Compact JSON. Raises TypeError or ValueError if the document is not JSON."""
    return _ENCODER.encode(document).encode()

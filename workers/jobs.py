"""A job as its owner sees it."""

from dataclasses import dataclass
from enum import StrEnum

from solver.documents import Document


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


@dataclass(frozen=True, slots=True)
class Job:
    """Times are RFC 3339 text, in UTC."""

    id: str
    kind: str
    status: Status
    created_at: str
    started_at: str | None = None
    ended_at: str | None = None
    progress: Document | None = None
    result: Document | None = None
    error: Document | None = None

    @property
    def has_ended(self) -> bool:
        return self.ended_at is not None

    def to_json(self) -> Document:
        return {
            "id": self.id,
            "kind": self.kind,
            "status": self.status.value,
            "progress": self.progress,
            "result": self.result,
            "error": self.error,
            "created_at": self.created_at,
            "started_at": self.started_at,
            "ended_at": self.ended_at,
        }

"""A job as its owner sees it."""

import json
from dataclasses import dataclass
from enum import StrEnum

from solver.documents import Document

_ENCODER = json.JSONEncoder(separators=(",", ":"), allow_nan=False)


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
    result_json: bytes | None = None
    """As it is stored. Parsing it, only to print it again, would cost a tenth of an easy job."""
    error: Document | None = None

    @property
    def has_ended(self) -> bool:
        return self.ended_at is not None

    @property
    def result(self) -> Document | None:
        return json.loads(self.result_json) if self.result_json else None

    def to_text(self, **more: object) -> bytes:
        """JSON of its fields and `more`."""
        before = {
            "id": self.id,
            "kind": self.kind,
            "status": self.status.value,
            "progress": self.progress,
        }
        after = {
            "error": self.error,
            "created_at": self.created_at,
            "started_at": self.started_at,
            "ended_at": self.ended_at,
            **more,
        }
        result = self.result_json or b"null"
        return b'%s,"result":%s,%s' % (encode(before)[:-1], result, encode(after)[1:])


def encode(document: Document) -> bytes:
    """Raises TypeError or ValueError if it is not JSON."""
    return _ENCODER.encode(document).encode()

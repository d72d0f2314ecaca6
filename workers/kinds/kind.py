"""What a kind of job is."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum

from solver.budget import DEFAULT_MEMORY_BYTES, Budget, StopFlag
from solver.documents import Document


class QueueName(StrEnum):
    """Each queue has workers of its own, so that a hint never waits behind a batch."""

    INTERACTIVE = "interactive"
    BULK = "bulk"


@dataclass(slots=True)
class Context:
    """What a running job shares with whoever runs it: a worker or the command line."""

    memory_bytes: int = DEFAULT_MEMORY_BYTES
    stop: StopFlag = field(default_factory=StopFlag)
    progress: Document | None = None

    def budget(self, payload: Document) -> Budget:
        """The budget that the payload's `limits` ask for."""
        limits = payload["limits"]
        return Budget(limits["seconds"], limits.get("states"), self.memory_bytes, self.stop)

    def report(self, progress: Document) -> None:
        """Say how far the job is. This costs nothing: another thread publishes the latest."""
        self.progress = progress


@dataclass(frozen=True, slots=True)
class Kind:
    """`run` turns a checked payload into a result. Both are JSON.

    Payloads outlive the release that stored them: a key that is added later needs a default.
    """

    name: str
    run: Callable[[Document, Context], Document]
    queue: QueueName = QueueName.INTERACTIVE

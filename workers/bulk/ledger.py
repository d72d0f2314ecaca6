"""The book-keeping of one bulk job. It knows nothing of Redis."""

import math
from dataclasses import dataclass, field
from typing import Any, Self

from solver.bulk import BulkRequest
from solver.documents import Document

CHUNK_SECONDS = 1.0

_SHORTEST_CHUNK_SECONDS = 0.05
_MARKS = 20
"""The rate is taken over this many marks, which are a second or more apart."""


@dataclass(slots=True)
class Ledger:
    """Its fields are JSON. A span is [first step, step after the last].

    Each step is done, in one span of `queued` or `returned`, or not below `cut`. So a ledger is
    as large as its window, however large the job.
    """

    steps: int
    """How many are to be done. It may be an estimate until the end, as under a time limit."""
    tally: Any
    began_at: float
    marks: list[list[float]]
    """Recent pairs of a time and `done`."""
    done: int = 0
    cut: int = 0
    queued: list[list[int]] = field(default_factory=list)
    """Chunks that have a task, waiting or running."""
    returned: list[list[int]] = field(default_factory=list)
    """What slow chunks left undone."""
    busy_seconds: float = 0.0

    @classmethod
    def open(cls, plan: BulkRequest[Any, Any], now: float) -> Self:
        return cls(plan.steps, plan.empty(), now, [[now, 0]])

    @property
    def is_complete(self) -> bool:
        return self.done == self.steps

    @property
    def step_seconds(self) -> float:
        """The mean time of a step so far."""
        return self.busy_seconds / max(self.done, 1)

    def is_queued(self, chunk: range) -> bool:
        return [chunk.start, chunk.stop] in self.queued

    def settle(self, chunk: range, done: int, seconds: float) -> None:
        """Count the first `done` steps of a queued chunk.

        That is at least one, so the same chunk is never queued again, and cannot count twice.
        """
        self.queued.remove([chunk.start, chunk.stop])
        if rest := chunk[done:]:
            self.returned = sorted([*self.returned, [rest.start, rest.stop]])
        self.done += done
        self.busy_seconds += seconds

    def refill(self, plan: BulkRequest[Any, Any], window: int, now: float) -> list[range]:
        """The chunks to queue so that `window` are out, if there is that much left."""
        if now - self.marks[-1][0] >= 1:
            self.marks = [*self.marks[1 - _MARKS :], [now, self.done]]
        wanted = plan.steps_wanted(self.tally, self.done)
        if plan.seconds is not None:
            wanted = min(wanted, self._steps_by(self.began_at + plan.seconds, window, now))
        # Every step that was cut gets done, so a rerun of that many gives the same result.
        self.steps = min(max(wanted, self.cut), plan.steps)
        chunks = []
        while len(self.queued) < window and (chunk := self._take(self._chunk_size(window))):
            self.queued.append([chunk.start, chunk.stop])
            chunks.append(chunk)
        return chunks

    def finished_spans(self) -> list[range]:
        """The steps that are done, in order. The first span starts at 0, and may be empty."""
        gaps = sorted([*self.queued, *self.returned])
        starts, stops = [0, *(stop for _, stop in gaps)], [*(start for start, _ in gaps), self.cut]
        return list(map(range, starts, stops))

    def units_left(self, plan: BulkRequest[Any, Any]) -> int:
        done, total = plan.count_done(self.tally, self.done, self.steps)
        return total - done

    def progress(self, plan: BulkRequest[Any, Any], now: float) -> Document:
        rate, (done, total) = self._rate(now), plan.count_done(self.tally, self.done, self.steps)
        return {
            "done": done,
            "total": total,
            "unit": plan.unit,
            "seconds_left": round((self.steps - self.done) / rate, 1) if rate else None,
            "partial": None if self.is_complete else plan.result(self.tally).to_json(),
        }

    def _rate(self, now: float) -> float:
        """Steps a second by the clock, so that it allows for other jobs and for new workers."""
        then, done_then = self.marks[0]
        return (self.done - done_then) / (now - then) if now > then else 0

    def _steps_by(self, deadline: float, window: int, now: float) -> int:
        if not self.done:
            return window
        return self.done + round(self._rate(now) * (deadline - now))

    def _chunk_size(self, window: int) -> int:
        """A second's worth at the pace so far, and less near the end, so that all end together."""
        if not self.busy_seconds:
            return 1
        pace = self.done / self.busy_seconds
        left = self.steps - self.cut + sum(stop - start for start, stop in self.returned)
        share = max(math.ceil(left / window), pace * _SHORTEST_CHUNK_SECONDS)
        return max(1, round(min(pace * CHUNK_SECONDS, share)))

    def _take(self, size: int) -> range:
        if not self.returned:
            chunk = range(self.cut, self.steps)[:size]
            self.cut += len(chunk)
            return chunk
        span = range(*self.returned.pop(0))
        if rest := span[size:]:
            self.returned.insert(0, [rest.start, rest.stop])
        return span[:size]

"""Beginning a bulk job, and working on its chunks.

One transaction counts a chunk, stores its rows, and queues the next chunks or ends the job. A
worker that dies before it leaves a task that is run again; one that dies after it has left the
next tasks. So no job stalls, and nobody has to watch over one.
"""

import json
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields
from itertools import repeat
from typing import Any

from solver.bulk import BulkRequest
from solver.requests import Context
from workers.bulk import pages
from workers.bulk.ledger import CHUNK_SECONDS, Ledger
from workers.jobs import Status, encode
from workers.kinds.sizes import TALLY_BYTES
from workers.migrations import FORMAT_VERSION, upgrade_tally
from workers.store import Change, OpenJob, Store, Task
from workers.store.store import INPUTS, LEDGER, tries_field

_LONGEST_CHUNK_SECONDS = 1.5 * CHUNK_SECONDS
"""A chunk then starts no further step, and gives the rest back."""


@dataclass(frozen=True, slots=True)
class ChunkResult:
    """What came of the first `done` steps of a chunk."""

    chunk: range
    done: int
    seconds: float
    tally: Any
    rows: dict[str, bytes]


def read_ledger(store: Store, job_id: str) -> Ledger | None:
    """A bulk job's ledger, or None if the job has not begun or has expired."""
    [text] = store.records.read(job_id, LEDGER)
    if not text:
        return None
    stored = json.loads(text)
    return Ledger(**{**stored, "tally": upgrade_tally(stored["tally"])})


@dataclass(frozen=True, slots=True)
class BulkJob:
    store: Store
    id: str
    plan: BulkRequest[Any, Any]

    def begin(self, inputs: Sequence[Any], reserved_bytes: int = TALLY_BYTES) -> None:
        """Store the plan and the inputs, and queue the first chunks, unless that is done."""
        packed = pages.pack(INPUTS, 0, inputs)

        def write(job: OpenJob, change: Change) -> None:
            if read_ledger(self.store, self.id) is None:
                payload = encode(self.plan.to_payload())
                change.fields.update(packed, version=b"%d" % FORMAT_VERSION, payload=payload)
                rows = reserved_bytes - TALLY_BYTES + sum(map(len, packed.values()))
                self._advance(job, change, None, Ledger.open(self.plan, time.time()), rows)

        self.store.update(self.id, write)

    def run(self, chunk: range, context: Context) -> ChunkResult | None:
        """Do a chunk's steps, for as long as a chunk may take. Returns None if it is not needed."""
        ledger = read_ledger(self.store, self.id)
        if ledger is None or not ledger.is_queued(chunk):
            return None
        began, tally, rows = time.monotonic(), self.plan.empty(), []
        with suppress(pages.MissingPageError):  # Another run of this chunk has ended the job.
            for index, given in zip(chunk, self._inputs(chunk), strict=False):
                step = self.plan.step(index, given, context)
                tally = self.plan.merge(tally, step.tally)
                rows.append(step.row)
                if context.stop.is_set() or time.monotonic() - began > _LONGEST_CHUNK_SECONDS:
                    break
            packed = pages.pack(pages.ROWS, chunk.start, rows) if self.plan.columns else {}
            return ChunkResult(chunk, len(rows), time.monotonic() - began, tally, packed)
        return None

    def commit(self, result: ChunkResult) -> None:
        """Count a chunk, unless it has been counted."""

        def write(job: OpenJob, change: Change) -> None:
            ledger = read_ledger(self.store, self.id)
            if ledger and ledger.is_queued(result.chunk):
                left_before = ledger.units_left(self.plan)
                ledger.settle(result.chunk, result.done, result.seconds)
                ledger.tally = self.plan.merge(ledger.tally, result.tally)
                change.fields.update(result.rows)
                share_left = ledger.units_left(self.plan) / max(left_before, 1)
                rows = max(0, job.reserved_bytes - TALLY_BYTES)
                self._advance(job, change, result.chunk, ledger, round(rows * share_left))

        self.store.update(self.id, write)

    def _inputs(self, chunk: range) -> Iterator[Any]:
        if self.plan.has_inputs:
            return pages.read(self.store, self.id, INPUTS, chunk)
        return repeat(None)

    def _advance(
        self, job: OpenJob, change: Change, done: range | None, ledger: Ledger, rows_bytes: int
    ) -> None:
        """Replace the task that is `done` by the next chunks, or end the job.

        `rows_bytes` stay reserved for the rows that are still to come.
        """
        pipeline, now, window = change.pipeline, time.time(), job.backlog.queue.client_limit()
        job.backlog.remove(Task(self.id, done), pipeline)
        change.fields[tries_field(Task(self.id, done))] = None
        chunks = ledger.refill(self.plan, window, now)
        since = job.created_at if self._goes_first(job, ledger, window, now) else now
        for chunk in chunks:
            job.backlog.add(Task(self.id, chunk), pipeline, since=since)
        state = {field.name: getattr(ledger, field.name) for field in fields(ledger)}
        change.fields[LEDGER] = json.dumps(state).encode()
        change.fields["progress"] = encode(ledger.progress(self.plan, now))
        self.store.reserve(job, change, TALLY_BYTES + rows_bytes)
        if ledger.is_complete:
            self.store.end(
                job, change, Status.SUCCEEDED, result=self.plan.result(ledger.tally).to_json()
            )

    def _goes_first(self, job: OpenJob, ledger: Ledger, window: int, now: float) -> bool:
        """Whether the job's next chunks go ahead of those that its client queued after it came.

        They do until the job has had one chunk's time, so that a small job waits only once. They
        also do if its time limit would pass during one step of a job that is next.
        """
        if ledger.busy_seconds < CHUNK_SECONDS:
            return True
        if self.plan.seconds is None:
            return False
        seconds_left = ledger.began_at + self.plan.seconds - now
        others = (read_ledger(self.store, task.job_id) for task in job.backlog.waiting(window))
        return any(other and other.step_seconds >= seconds_left for other in others)

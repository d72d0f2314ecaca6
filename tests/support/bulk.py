"""A bulk request that is quick, and whose right result is plain."""

import time
from dataclasses import dataclass
from pathlib import Path

from solver.bulk import BulkRequest, StepResult
from solver.documents import Result
from workers.kinds import BulkKind


@dataclass(frozen=True)
class Counted(Result):
    counted: list[int]


@dataclass(frozen=True, kw_only=True)
class Listing(BulkRequest):
    """Its result lists every step as often as it was counted.

    Each step takes `nap` seconds. The step `hold` waits until it is stopped or the file `release`
    appears.
    """

    steps: int = 0
    nap: float = 0
    seconds: float | None = None
    hold: int | None = None
    release: str = ""

    unit = "deals"
    columns = ("index", "square")

    @property
    def units(self):
        return self.steps

    def empty(self):
        return []

    def step(self, index, given, context):
        time.sleep(self.nap)
        while index == self.hold and not Path(self.release).exists():
            if context.stop.is_set():
                return StepResult(["stopped"], {})
            time.sleep(0.005)
        return StepResult([index], {"square": index**2})

    def merge(self, one, other):
        return one + other

    def result(self, tally):
        return Counted(sorted(tally))

    def items(self, index, row, tally):
        return [{"index": index, **row}]


LISTING = BulkKind("test/listing", Listing)

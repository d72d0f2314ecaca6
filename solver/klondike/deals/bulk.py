"""Graded deals as bulk work: a step looks at a few places of the seed's series."""

import math
import sys
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple, TypedDict

from solver.bulk import BulkRequest, StepResult
from solver.documents import Document
from solver.fields import INTERNAL, Input
from solver.klondike.deals import DealsRequest
from solver.klondike.deals.result import GradedDeals, deal_item
from solver.klondike.items import DEAL_COLUMNS
from solver.klondike.solve.search import Stats
from solver.requests import Context

_TRIES_IN_STEP = 16
"""Most tries take less time than a step's book-keeping. Stored rows depend on this."""


class _Stretch(NamedTuple):
    """Places that were tried, counted from the offset, and those of them that gave a deal."""

    start: int
    stop: int
    finds: list[int]


class DealsTally(TypedDict):
    """Plain JSON. The deals are the first `count` of the series, in whatever order steps end."""

    tried: int  # the places from the first on that are done, up to the last deal that is wanted
    found: int  # in those places
    ahead: list[Any]  # a _Stretch for the later places that are done
    states: int
    seconds: float


@dataclass(frozen=True, kw_only=True)
class BulkDealsRequest(DealsRequest, BulkRequest[GradedDeals, DealsTally]):
    most_tried: Annotated[int, INTERNAL, Input(default_setting="max_numbered_deals")] = sys.maxsize

    unit = "deals"
    columns = DEAL_COLUMNS

    @property
    def units(self) -> int:
        return self.count

    @property
    def steps(self) -> int:
        return -(-self.most_tried // _TRIES_IN_STEP)

    def steps_wanted(self, tally: DealsTally, done: int) -> int:
        """Ask for a tenth more than the rate so far calls for, to spare a further round."""
        found = tally["found"] + sum(len(_Stretch(*stretch).finds) for stretch in tally["ahead"])
        missing = max(self.units - found, 0)
        return done + math.ceil(1.1 * missing * (done + 1) / (found + 1))

    def first_step_with(self, offset: int) -> int:
        return max(offset - self.offset, 0) // _TRIES_IN_STEP

    def count_done(self, tally: DealsTally, done: int, steps: int) -> tuple[int, int]:
        return tally["found"], self.units

    def empty(self) -> DealsTally:
        return {"tried": 0, "found": 0, "ahead": [], "states": 0, "seconds": 0}

    def step(self, index: int, given: Any, context: Context) -> StepResult:
        """A step that takes the whole job's time leaves a gap, and no deal after that counts."""
        finder, start = self.finder(context.budget(self.seconds)), index * _TRIES_IN_STEP
        tries = range(start, min(start + _TRIES_IN_STEP, self.most_tried))
        looked_at = list(finder.look_at(self.offset + place for place in tries))
        deals, stats = list(filter(None, looked_at)), finder.budget.stats()
        finds = [deal.index - self.offset for deal in deals]
        stretch = _Stretch(start, start + len(looked_at), finds)
        tally = DealsTally(
            tried=0, found=0, ahead=[stretch], states=stats.states, seconds=stats.seconds
        )
        return StepResult(tally, [deal.to_json() for deal in deals])

    def merge(self, one: DealsTally, other: DealsTally) -> DealsTally:
        tried, found = one["tried"] + other["tried"], one["found"] + other["found"]
        ahead = _joined([*one["ahead"], *other["ahead"]])
        if ahead and ahead[0].start == tried and found < self.units:
            _, stop, finds = ahead.pop(0)
            finds = finds[: self.units - found]
            found += len(finds)
            tried = finds[-1] + 1 if found == self.units else stop
        return DealsTally(
            tried=tried,
            found=found,
            ahead=ahead if found < self.units else [],
            states=one["states"] + other["states"],
            seconds=one["seconds"] + other["seconds"],
        )

    def result(self, tally: DealsTally) -> GradedDeals:
        return self.summary(
            tally["found"], tally["tried"], Stats(tally["states"], tally["seconds"])
        )

    def items(self, index: int, row: Any, tally: DealsTally) -> list[Document]:
        """Steps may have found more deals than were wanted."""
        about = {"seed": self.seed, "rules": self.game_rules.to_json()}
        end = self.offset + tally["tried"]
        return [deal_item(deal, about) for deal in row if deal["index"] < end]


def _joined(stretches: list[Any]) -> list[_Stretch]:
    """In order, with neighbours made one."""
    joined: list[_Stretch] = []
    for start, stop, finds in sorted(map(tuple, stretches)):
        if joined and joined[-1].stop == start:
            start, _, earlier = joined.pop()
            finds = earlier + finds
        joined.append(_Stretch(start, stop, finds))
    return joined

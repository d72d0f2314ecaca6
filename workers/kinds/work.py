"""What a bulk job is: numbered steps that may be done anywhere, in any order."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from solver.documents import Document
from workers.kinds.kind import Context, QueueName

_Tally = TypeVar("_Tally")


class Step(NamedTuple):
    """Both parts are JSON. `row` is the short form of the step's item, if the work has items."""

    tally: Any
    row: Any = None


@dataclass(frozen=True)
class Work(ABC, Generic[_Tally]):
    """A step depends only on the plan, its index and its input, and merging on no order.

    So the result is the same however the steps are shared out. Plans, inputs, tallies and rows
    outlive the release that stored them.
    """

    plan: Document

    unit: ClassVar[str]
    """What progress is counted in."""
    units_in_step: ClassVar[int] = 1
    has_items: ClassVar[bool] = False

    @classmethod
    def prepare(cls, payload: Document, context: Context) -> tuple[Document, Sequence[Any]]:
        """A small plan and, if steps need one, each one's input. Raises InputError."""
        return payload, ()

    @property
    @abstractmethod
    def units(self) -> int:
        """How much there is to do, unless time runs out first."""

    @property
    def steps(self) -> int:
        return self.steps_for(self.units)

    @property
    def seconds(self) -> float | None:
        """Time on the clock for the whole, if it is limited."""
        return None

    @property
    def has_inputs(self) -> bool:
        return False

    def steps_for(self, units: int) -> int:
        return -(-units // self.units_in_step)

    def units_of(self, steps: int) -> int:
        return min(steps * self.units_in_step, self.units)

    @abstractmethod
    def empty(self) -> _Tally: ...

    @abstractmethod
    def step(self, index: int, given: Any, context: Context) -> Step:
        """What it returns once `context.stop` is set must be thrown away."""

    @abstractmethod
    def merge(self, one: _Tally, other: _Tally) -> _Tally: ...

    @abstractmethod
    def result(self, tally: _Tally) -> Document:
        """For all of the steps, or for those done so far."""

    def item(self, index: int, row: Any) -> Document:
        """A step's row in full, as a client gets it."""
        return {"index": index, **row}


@dataclass(frozen=True, slots=True)
class BulkKind:
    name: str
    work: type[Work[Any]]
    queue: QueueName = QueueName.BULK

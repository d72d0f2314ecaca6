"""What a kind of job is: one computation, or bulk work that is cut into numbered steps.

Payloads, plans, inputs, tallies and rows are stored JSON. They outlive the release that stored
them, so a key that is added later needs a default.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from solver.budget import DEFAULT_MEMORY_BYTES, DEFAULT_SECONDS, Budget, StopFlag
from solver.documents import Document
from workers.jobs import QueueName
from workers.kinds.room import for_result, for_tally

_Tally = TypeVar("_Tally")


@dataclass(slots=True)
class Context:
    """What a running job shares with whoever runs it: a worker or the command line."""

    memory_bytes: int = DEFAULT_MEMORY_BYTES
    stop: StopFlag = field(default_factory=StopFlag)
    progress: Document | None = None
    seconds: float = 0
    """How long the job may take, once it has read its limits."""

    def bind(self, budget: Budget) -> Budget:
        """A request's limits, with this runner's memory and stop flag."""
        self.seconds = budget.seconds
        return Budget(budget.seconds, budget.states, self.memory_bytes, self.stop)

    def report(self, progress: Document) -> None:
        """Say how far the job is. This costs nothing: another thread publishes the latest."""
        self.progress = progress


def load_limits(payload: Document) -> Budget:
    limits = payload["limits"]
    return Budget(limits["seconds"], limits.get("states"))


@dataclass(frozen=True, slots=True)
class Kind:
    """A job that one worker does whole. `run` turns its payload into its result."""

    name: str
    run: Callable[[Document, Context], Document]
    queue: QueueName = QueueName.INTERACTIVE
    room: Callable[[Document], int] = for_result
    """From a payload, the bytes to reserve in the store."""

    def queue_for(self, payload: Document) -> QueueName:
        """The long queue takes the jobs that are likely to run for long."""
        is_exhaustive = payload.get("goal") in ("shortest", "furthest")
        has_long_limit = payload.get("limits", {}).get("seconds", 0) > DEFAULT_SECONDS
        return QueueName.LONG if is_exhaustive or has_long_limit else self.queue

    def reserved_bytes(self, payload: Document) -> int:
        return self.room(payload)


class Step(NamedTuple):
    """Both parts are JSON. `row` is the short form of the step's item, if the work has items."""

    tally: Any
    row: Any = None


class Work(ABC, Generic[_Tally]):
    """A bulk job's steps, which may be done anywhere and in any order.

    A step depends only on the plan, its index and its input, and merging on no order. So the
    result is the same however the steps are shared out.
    """

    unit: ClassVar[str]
    """What progress is counted in."""
    units_in_step: ClassVar[int] = 1
    columns: ClassVar[tuple[str, ...]] = ()
    """Those of its items, if it has any."""

    @classmethod
    def from_payload(cls, payload: Document, stop: StopFlag) -> tuple[Self, Sequence[Any]]:
        """The work and, if steps need one, each one's input. Raises InputError."""
        return cls.from_plan(payload), ()

    @classmethod
    @abstractmethod
    def from_plan(cls, plan: Document) -> Self: ...

    @abstractmethod
    def to_plan(self) -> Document:
        """The payload without any inputs. It must be small, as every chunk reads it."""

    @property
    @abstractmethod
    def units(self) -> int:
        """How much there is to do, unless time runs out first."""

    @property
    def steps(self) -> int:
        """The most that may be done."""
        return self.steps_for(self.units)

    @property
    def seconds(self) -> float | None:
        """Time on the clock for the whole, if it is limited."""
        return None

    @property
    def has_inputs(self) -> bool:
        return False

    @property
    def row_bytes(self) -> int:
        """The room to reserve for one unit's row, besides what it repeats of its input."""
        return 0

    def steps_wanted(self, tally: _Tally, done: int) -> int:
        """An estimate, for work that ends once it has found enough. It is `done` only then."""
        return self.steps

    def first_step_with(self, offset: int) -> int:
        """No earlier step has an item whose index is `offset` or more."""
        return offset

    def count_done(self, tally: _Tally, done: int, steps: int) -> tuple[int, int]:
        """The units that are done, and their total, after `done` of `steps`."""
        return self.units_of(done), self.units_of(steps)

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

    def items(self, index: int, row: Any, tally: _Tally) -> list[Document]:
        """For work whose steps have not one item each. `tally` counts this step."""
        return [self.item(index, row)]


@dataclass(frozen=True, slots=True)
class BulkKind:
    name: str
    work: type[Work[Any]]
    queue: QueueName = QueueName.BULK
    room: Callable[[Document], int] = for_tally

    def queue_for(self, payload: Document) -> QueueName:
        return self.queue

    def reserved_bytes(self, payload: Document) -> int:
        return self.room(payload)

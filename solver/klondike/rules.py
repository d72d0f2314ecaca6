"""The four options that tell one game of Klondike from another."""

from dataclasses import asdict, dataclass, fields

from solver.documents import Document
from solver.errors import InputError

MAX_DRAW = 7


@dataclass(frozen=True, slots=True)
class Rules:
    """The defaults are the game that Windows made familiar."""

    draw: int = 1
    """Cards turned by one draw."""
    passes: int | None = None
    """Trips through the stock, the first included. None is unlimited."""
    partial_runs: bool = True
    """When false, only a column's top card or all of its face-up cards may move."""
    foundation_to_tableau: bool = True
    """Whether a card may come back from its foundation."""

    def __post_init__(self) -> None:
        if not 1 <= self.draw <= MAX_DRAW:
            raise InputError(f"must be from 1 to {MAX_DRAW}, not {self.draw}", "rules.draw")
        if self.passes is not None and self.passes < 1:
            raise InputError(f"must be at least 1, not {self.passes}", "rules.passes")

    def to_json(self) -> Document:
        return asdict(self)


RULE_NAMES = tuple(option.name for option in fields(Rules))

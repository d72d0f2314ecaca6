"""A run of numbered deals."""

import re
from dataclasses import dataclass
from typing import Annotated

from solver.documents import Document
from solver.errors import InputError
from solver.fields import MAX_EXACT, Choices, Input
from solver.klondike.formats.numbered import SOURCES, deal_numbered
from solver.klondike.position import Position

_RANGE = re.compile(r"([\w-]+):([0-9]{1,80})-([0-9]{1,80})")


@dataclass(frozen=True, kw_only=True, slots=True)
class DealRange:
    """Raises InputError unless the source has every one of the deals."""

    source: Annotated[str, Choices(SOURCES, "Source"), Input("Whose numbered deals.")]
    first: Annotated[int, Input("The first deal's number.", low=0)] = 1
    count: Annotated[
        int,
        Input(
            "How many deals.",
            low=1,
            high_setting="max_numbered_deals",
        ),
    ]

    def __post_init__(self) -> None:
        numbers = SOURCES[self.source]
        if self.first < numbers.start or self.first + self.count > numbers.stop:
            raise InputError(f"{self.source} numbers go from {numbers.start} to {numbers.stop - 1}")

    def __str__(self) -> str:
        return f"{self.source}:{self.first}-{self.first + self.count - 1}"

    def name(self, index: int) -> str:
        return f"{self.source}:{self.first + index}"

    def position(self, index: int) -> Position:
        return deal_numbered(self.source, self.first + index)


def read_range(text: str) -> Document:
    """The fields of the range that is written like `kpat:1-1000`. Raises InputError."""
    parts = _RANGE.fullmatch(text.strip().lower())
    if not parts or parts[1] not in SOURCES:
        cause = f"must be written like solvitaire:1-1000; the sources are {', '.join(SOURCES)}"
        raise InputError(cause, "range")
    first, last = int(parts[2]), int(parts[3])
    if not 0 <= last - first < MAX_EXACT:
        raise InputError("ends before it begins" if last < first else "is too long", "range")
    return {"source": parts[1], "first": first, "count": last - first + 1}

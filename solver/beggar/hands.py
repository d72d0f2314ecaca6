"""The two hands that a game starts from."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal, TypeAlias

from solver.errors import PositionError

Player: TypeAlias = Literal["first", "second"]

PLAIN = "-"
SYMBOLS = "-JQKA"
"""A card's place in this string is the number of cards that it makes the other player pay."""

_STANDARD_PACK = Counter(PLAIN * 36 + "JQKA" * 4)


@dataclass(frozen=True, slots=True)
class Hands:
    """Each hand in record notation, top card first. It prints as `--J-/K---`."""

    first: str
    second: str

    def __post_init__(self) -> None:
        for player, hand in (("first", self.first), ("second", self.second)):
            if not hand:
                raise PositionError(f"the {player} player has no cards", "deck")
            if not set(hand) <= set(SYMBOLS):
                raise PositionError(f"the {player} hand may hold only {SYMBOLS}", "deck")

    @property
    def is_one_pack(self) -> bool:
        return Counter(self.first + self.second) == _STANDARD_PACK

    @property
    def is_standard(self) -> bool:
        """Whether this is one 52-card pack in equal halves, as records require."""
        return self.is_one_pack and len(self.first) == len(self.second)

    def __str__(self) -> str:
        return f"{self.first}/{self.second}"

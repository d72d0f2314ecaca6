"""Where every card lies."""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple, Self

from solver.cards import KING, PACK, SUITS, Card, names
from solver.documents import Document
from solver.errors import PositionError

COLUMNS = 7
STOCK_SIZE = 24

# Batches deal millions of packs, so where each card lands is worked out once.
_DEALT_TO = [column for row in range(COLUMNS) for column in range(row, COLUMNS)]
_column_by_column = itemgetter(*sorted(range(len(_DEALT_TO)), key=_DEALT_TO.__getitem__))
_COLUMN_SPANS = [(sum(range(n + 1)), sum(range(n + 1)) + n) for n in range(COLUMNS)]


def fits_on(card: Card, parent: Card) -> bool:
    """Columns go down in alternating colours."""
    return card.rank + 1 == parent.rank and card.is_red != parent.is_red


class Column(NamedTuple):
    """One pile of the tableau. Both parts list the buried card first."""

    down: tuple[Card, ...] = ()
    up: tuple[Card, ...] = ()


class Position(NamedTuple):
    """A table of cards. Building one checks nothing: `Game` does that."""

    tableau: tuple[Column, ...]
    stock: tuple[Card, ...] = ()
    """The next card to be drawn comes first."""
    waste: tuple[Card, ...] = ()
    """The playable card comes last."""
    foundations: tuple[int, ...] = (0, 0, 0, 0)
    """The number of cards at home in each of SUITS."""
    current_pass: int = 1

    @classmethod
    def deal(cls, cards: Sequence[Card]) -> Self:
        """Deal 52 cards row by row. Raises PositionError for any other number."""
        if len(cards) != len(PACK):
            raise PositionError(f"{len(cards)} cards found, {len(PACK)} needed")
        dealt = _column_by_column(cards)
        tableau = [Column(dealt[start:top], (dealt[top],)) for start, top in _COLUMN_SPANS]
        return cls(tuple(tableau), tuple(cards[-STOCK_SIZE:]))

    @property
    def is_won(self) -> bool:
        return min(self.foundations) == KING

    def height(self, suit: str) -> int:
        """The rank on top of a suit's foundation, or 0."""
        return self.foundations[SUITS.index(suit)]

    def cards(self) -> Iterator[Card]:
        """Every card, wherever it lies."""
        for column in self.tableau:
            yield from column.down
            yield from column.up
        yield from self.stock
        yield from self.waste
        for suit, height in zip(SUITS, self.foundations, strict=True):
            yield from (Card(rank, suit) for rank in range(1, height + 1))

    def to_json(self) -> Document:
        return {
            "tableau": [{"down": names(down), "up": names(up)} for down, up in self.tableau],
            "stock": names(self.stock),
            "waste": names(self.waste),
            "foundations": dict(zip(SUITS, self.foundations, strict=True)),
            "current_pass": self.current_pass,
        }

"""What a position must satisfy before any answer is given about it."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from solver._wording import are_missing, times
from solver.cards import KING, PACK, SUITS, UNSEEN, Card, names
from solver.errors import PositionError
from solver.klondike.position import COLUMNS, STOCK_SIZE, Column, Position, fits_on
from solver.klondike.rules import Rules

_WHOLE_PACK = frozenset(PACK)
_MOST_REPEATS_NAMED = 6


def check_position(position: Position, rules: Rules) -> None:
    """Raise PositionError, naming the first thing that makes `position` impossible."""
    if len(position.tableau) != COLUMNS:
        raise PositionError(f"{len(position.tableau)} columns found, {COLUMNS} needed")
    _check_foundations(position.foundations)
    check_pack(position.cards())
    for number, column in enumerate(position.tableau, 1):
        _check_column(number, column)
    _check_face_down_counts(position.tableau)
    _check_stock(position, rules)


def check_pack(cards: Iterable[Card]) -> None:
    """Raise PositionError unless each card is there once, or has a ?? standing for it."""
    listed = list(cards)
    if len(listed) == len(PACK) and _WHOLE_PACK.issubset(listed):
        return
    counts = Counter(listed)
    unseen = counts.pop(UNSEEN, 0)
    faults = [f"{card!r} is not a card" for card in counts if card not in _WHOLE_PACK]
    if faults:
        raise PositionError(", ".join(faults))
    if len(listed) != len(PACK):
        faults.append(f"{len(listed)} cards found, {len(PACK)} needed")
    repeats = [f"{card} appears {times(count)}" for card, count in counts.items() if count > 1]
    if len(repeats) > _MOST_REPEATS_NAMED:
        repeats[_MOST_REPEATS_NAMED - 1 :] = [
            f"{len(repeats) - _MOST_REPEATS_NAMED + 1} other cards are repeated"
        ]
    faults += repeats
    missing = names(card for card in PACK if card not in counts)
    if faults and missing and not unseen:
        faults.append(are_missing(missing))
    if faults:
        raise PositionError(", ".join(faults))


def _check_foundations(heights: tuple[int, ...]) -> None:
    if len(heights) != len(SUITS):
        raise PositionError(f"{len(heights)} foundations found, {len(SUITS)} needed")
    for suit, height in zip(SUITS, heights, strict=True):
        if not 0 <= height <= KING:
            raise PositionError(f"foundation {suit} must hold 0 to {KING} cards, not {height}")


def _check_column(number: int, column: Column) -> None:
    if column.down and not column.up:
        raise PositionError(f"column {number} has no face-up card; its top card must be turned up")
    if UNSEEN in column.up:
        raise PositionError(f"column {number} has ?? face up; name the card that lies there")
    for parent, card in pairwise(column.up):
        if not fits_on(card, parent):
            raise PositionError(
                f"the face-up cards of column {number} are not a run: {card} cannot lie on {parent}"
            )


def _check_face_down_counts(tableau: tuple[Column, ...]) -> None:
    counts = [len(column.down) for column in tableau]
    if any(count > dealt for dealt, count in enumerate(sorted(counts))):
        raise PositionError(
            f"the columns have {', '.join(map(str, counts))} cards face down, "
            "but a deal leaves at most 0, 1, 2, 3, 4, 5 and 6"
        )


def _check_stock(position: Position, rules: Rules) -> None:
    held = len(position.stock) + len(position.waste)
    if held > STOCK_SIZE:
        raise PositionError(
            f"stock and waste hold {held} cards, but at most {STOCK_SIZE} are dealt"
        )
    if position.waste[-1:] == (UNSEEN,):
        raise PositionError("the top of the waste is ??; name the card that lies there")
    if position.current_pass < 1:
        raise PositionError(f"current_pass must be at least 1, not {position.current_pass}")
    if rules.passes is not None and position.current_pass > rules.passes:
        raise PositionError(
            f"current_pass is {position.current_pass}, but the rules allow only {rules.passes}"
        )

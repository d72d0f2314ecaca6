"""How a game's length compares with random games of its pack, and with the record."""

import json
import math
from functools import cache
from pathlib import Path
from typing import NamedTuple

from solver.beggar.hands import Pack
from solver.documents import Document

_RECORD_CARDS = 8_344
_RECORD = {
    "cards": _RECORD_CARDS,
    "tricks": 1_164,
    "deck": "---AJ--Q---------QAKQJJ-QK/-----A----KJ-K--------A---",
    "holder": "Nessler, 2022",
}


class Lengths(NamedTuple):
    """How long a billion random games lasted. `python -m bench.beggar.lengths` counts them."""

    halving_cards: float
    """Past the end of `at_least`, the number of games halves with every so many cards."""
    at_least: list[int]
    """The number of games that had at least 0, 1, 2... cards."""


def lengths_file(pack: Pack) -> Path:
    return Path(__file__).with_name(f"{pack}.lengths")


@cache
def _lengths(pack: Pack) -> Lengths:
    return Lengths(**json.loads(lengths_file(pack).read_text()))


def describe(cards: int, pack: Pack) -> Document:
    """The `percentile`, `one_in` and `record` of a finished game of one pack in equal halves."""
    halving_cards, at_least = _lengths(pack)
    listed = min(cards, len(at_least) - 1)
    lasting = at_least[listed] * math.exp2((listed - cards) / halving_cards)
    return {
        "percentile": round(100 * (1 - lasting / at_least[0]), 10),
        "one_in": _one_in(lasting, at_least[0]),
        "record": against_record(cards, pack),
    }


def _one_in(lasting: float, games: int) -> float | None:
    """The ratio, to the digits that the games support, or None if not one would last so long.

    A count of n is uncertain by its square root, so each digit takes a hundred times more games.
    """
    if lasting < 1:
        return None
    digits = min(3, max(1, int(math.log(lasting, 100))))
    return float(f"{games / lasting:.{digits}g}")


def against_record(cards: int, pack: Pack) -> Document | None:
    """None for the Italian pack, for which we know of no settled record."""
    if pack is not Pack.STANDARD:
        return None
    return {**_RECORD, "share": round(cards / _RECORD_CARDS, 4), "beaten": cards > _RECORD_CARDS}

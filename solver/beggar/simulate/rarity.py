"""How a game's length compares with random games of its pack, and with the record."""

import math

from solver.beggar.hands import Pack
from solver.beggar.simulate import _italian_lengths, _standard_lengths
from solver.documents import Document

_LENGTHS = {
    Pack.STANDARD: (_standard_lengths.AT_LEAST, _standard_lengths.HALVING_CARDS),
    Pack.ITALIAN: (_italian_lengths.AT_LEAST, _italian_lengths.HALVING_CARDS),
}
_RECORD_CARDS = 8_344
_RECORD = {
    "cards": _RECORD_CARDS,
    "tricks": 1_164,
    "deck": "---AJ--Q---------QAKQJJ-QK/-----A----KJ-K--------A---",
    "holder": "Nessler, 2022",
}


def describe(cards: int, pack: Pack) -> Document:
    """The `percentile`, `one_in` and `record` of a finished game of one pack in equal halves."""
    at_least, halving_cards = _LENGTHS[pack]
    listed = min(cards, len(at_least) - 1)
    # Past the table's end, the number of games that last so long keeps halving.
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

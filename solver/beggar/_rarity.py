"""How a game's length compares with random games and with the record."""

from solver.documents import Document

_RECORD_CARDS = 8_344
_RECORD = {
    "cards": _RECORD_CARDS,
    "tricks": 1_164,
    "deck": "---AJ--Q---------QAKQJJ-QK/-----A----KJ-K--------A---",
    "holder": "Nessler, 2022",
}


def standing(cards: int) -> Document:
    """The `percentile`, `one_in` and `record` of a finished game of the standard deal."""
    return {"percentile": None, "one_in": None, "record": against_record(cards)}


def against_record(cards: int) -> Document:
    return {**_RECORD, "share": round(cards / _RECORD_CARDS, 4), "beaten": cards > _RECORD_CARDS}

"""Klondike-Solver's board: numbered rows, top card first, with -7H for a face-down card."""

import re
from collections.abc import Iterable

from solver._spelling import read_cards
from solver.cards import Card
from solver.errors import NotationError
from solver.klondike.formats._format import (
    Format,
    WrittenGame,
    column_of,
    foundations_of,
    in_place,
)
from solver.klondike.formats._multiline import is_pile, is_text_with, piles_by_label, take_labelled
from solver.klondike.formats._values import as_text
from solver.klondike.position import Column, Position

_WASTE, _COLUMNS, _STOCK, _FOUNDATIONS = 0, range(1, 8), 8, range(9, 13)
_ROW = re.compile(r"[ \t]*([0-9]|1[0-2]) ?:")
_ROW_OF_NO_COLUMN = re.compile(r"^[ \t]*(?:[089]|1[0-2]) ?:", re.MULTILINE)
CLOSING_LINE = re.compile(r"^[ \t]*minimum moves needed.*", re.IGNORECASE | re.MULTILINE)


def _row_of(line: str) -> str | None:
    return f"row {row[1]}" if (row := _ROW.match(line)) else None


def _read(deal: object) -> WrittenGame:
    text = CLOSING_LINE.sub("", as_text(deal, "deal"))
    rows = piles_by_label(text, _row_of, "a row numbered 0: to 12:")
    home = [card for number in _FOUNDATIONS for card in _pile(rows, f"row {number}")]
    tableau = tuple(_column(rows, f"row {number}") for number in _COLUMNS)
    stock, waste = _pile(rows, f"row {_STOCK}"), _pile(rows, f"row {_WASTE}")[::-1]
    return WrittenGame(Position(tableau, stock, waste, foundations_of(home)))


def _pile(rows: dict[str, str], row: str) -> tuple[Card, ...]:
    with in_place(row):
        return tuple(read_cards(rows.get(row, "").replace("-", " ")))


def _column(rows: dict[str, str], row: str) -> Column:
    if row not in rows:
        raise NotationError(f"{row} is missing; rows 1 to 7 are the columns")
    with in_place(row):
        up, *marked = (read_cards(part) for part in rows[row].split("-"))
        cards = [(card, False) for card in up]
        cards += [(card, i == 0) for part in marked for i, card in enumerate(part)]
        return column_of(cards[::-1])


def _pile_row_of(line: str) -> str | None:
    """A row that holds more than a pile is rather an item of a numbered list of deals."""
    return row if (row := _row_of(line)) and is_pile(line.partition(":")[2]) else None


def _line_count(lines: Iterable[str]) -> int:
    text = take_labelled(lines, _pile_row_of, lambda row, _: row == f"row {_FOUNDATIONS[-1]}")
    return text.count("\n") + 1 if FORMAT.recognises(text) else 0


FORMAT = Format("klondike-solver", is_text_with(_ROW_OF_NO_COLUMN), _read, line_count=_line_count)

"""A deal on one line, alone or among other cells."""

import re
from collections.abc import Iterator, Sequence
from itertools import compress, pairwise

from solver.cards import PACK
from solver.errors import InputError, NotationError, quote
from solver.files import Row
from solver.files.line_kinds import without_comment
from solver.files.tables import DELIMITERS, split_cells
from solver.klondike.formats import Reading, _kpat, read_game
from solver.klondike.formats.files._columns import Columns, columns_of
from solver.klondike.formats.files._entry import Entry, refused_item
from solver.klondike.formats.files._signs import (
    FEW_CARDS,
    is_numbered,
    is_whole_deal,
    might_be_deal,
    names_a_rule_or_move,
    only_cards,
    words,
)
from solver.klondike.rules import Rules

_THOUSANDS = re.compile("[0-9]{3}")
_MISSPELT_CARD = re.compile(r"(?![0-9.):]+$)\S{2,3}")


def row_entry(row: Row) -> Entry:
    """A line's deal, with the options that the header finds in the other cells."""
    number, line, columns = row.line, row.text, columns_of(row.header)
    if _kpat.FORMAT.recognises(line.lstrip()):
        return Entry(number, line)
    if '"' not in line and len(columns.names) < 2:
        line = without_comment(line)
    try:
        cells = split_cells(line, columns.delimiter)
        if (deal := _headed_deal(cells, columns)) is not None:
            return columns.with_options(Entry(number, deal), cells)
        # Any other way of dividing the line would lose the options.
        for parts in () if columns.has_options else _other_splittings(line, columns):
            if (deal := _find_deal(parts, columns)) is not None:
                return Entry(number, deal)
        if not (columns.names or might_be_deal(line)):
            _require_nothing_lost([line.strip()])
    except InputError as error:
        return Entry(number, error=error)
    return Entry(number, line.strip(" \t,;"))


def _headed_deal(cells: list[str], columns: Columns) -> object:
    """The cell that looks like a deal, or else the one that the header calls so."""
    fits = len(cells) == len(columns.names)
    if columns.card_columns:
        if len(cells) <= max(columns.card_columns):
            raise NotationError(
                f"the row has {len(cells)} cells and the header {len(columns.names)}"
            )
        return [cells[column] for column in columns.card_columns]
    is_error = (name == "error" for name in columns.names)
    if columns.searched_column is not None and any(compress(cells, is_error)):
        raise refused_item()
    if columns.names_piles:
        raise NotationError(
            "the header gives the cards pile by pile; list them in dealing order, row by row"
        )
    deal = _find_deal(cells, columns)
    if deal is None and fits and len(cells) > 1 and columns.deal_column is not None:
        return cells[columns.deal_column]
    return deal


def _other_splittings(line: str, columns: Columns) -> Iterator[list[str]]:
    for delimiter in DELIMITERS:
        if delimiter in line and delimiter != columns.delimiter:
            yield split_cells(line, delimiter)
    yield words(without_comment(line))


def _find_deal(cells: list[str], columns: Columns) -> str | None:
    if len(cells) > len(columns.names):
        _require_whole_numbers(cells)
    if whole := {index: cell for index, cell in enumerate(cells) if is_whole_deal(cell)}:
        for column in (columns.searched_column, columns.deal_column):
            if column in whole:
                return cells[column]
        _require_one_deal(list(whole.values()))
        deal, others = whole[min(whole)], [c for i, c in enumerate(cells) if i not in whole]
    elif span := _span_of_cards(cells):
        # Piles in cells of their own stay on lines of their own, where their order is checked.
        joint = "\n" if any(" " in cell for cell in cells[span]) else " "
        deal, others = joint.join(cells[span]), cells[: span.start] + cells[span.stop :]
    else:
        return None
    if not columns.names:
        _require_nothing_lost(others)
    return deal


def _span_of_cards(cells: Sequence[str]) -> slice | None:
    """The cells from the first card to the last, unless others hide more cards."""
    counts = [only_cards(cell) for cell in cells]
    held = [index for index, count in enumerate(counts) if count]
    if sum(counts) <= FEW_CARDS:
        return None
    start, stop = held[0], held[-1] + 1
    if sum(counts) < len(PACK):
        outside = " ".join([*cells[:start], *cells[stop:]])
        if sum(map(only_cards, words(outside))):
            return None
        start -= start > 0 and bool(_MISSPELT_CARD.fullmatch(cells[start - 1]))
        stop += stop < len(cells) and bool(_MISSPELT_CARD.fullmatch(cells[stop]))
    return slice(start, stop)


def _require_one_deal(deals: Sequence[str]) -> None:
    """A row may say the same deal twice, as its number and its cards."""
    first, *others = dict.fromkeys(deals)
    if not others:
        return
    reading = read_game(first)
    if any(_differ(reading, read_game(other)) for other in others):
        raise NotationError(
            f"the line holds {len(deals)} deals; put one on a line, or head its column 'deal'"
        )


def _differ(kept: Reading, other: Reading) -> bool:
    """Whether to read only `kept` would lose the cards, the moves or the rules of `other`."""
    has_own_rules = other.start.rules not in (kept.start.rules, Rules())
    has_own_moves = other.moves not in (kept.moves, ())
    return other.start.position != kept.start.position or has_own_rules or has_own_moves


def _require_nothing_lost(others: Sequence[str]) -> None:
    """With no header to explain them, cells that could change the question are not passed over."""
    for cell in others:
        if names_a_rule_or_move(cell):
            raise NotationError(
                f"{quote(cell)} looks like a rule or a move; to make it count, add a header "
                "such as 'deal,draw,moves', and to have it ignored, put # before it"
            )


def _require_whole_numbers(cells: Sequence[str]) -> None:
    """A thousands separator divides cells too, and so makes more than the header names."""
    for cell, following in pairwise(cells):
        if _THOUSANDS.fullmatch(following) and is_numbered(cell):
            raise NotationError(
                f"{following} may be part of {quote(cell)}; write the number without separators, "
                "or have a header that names every column"
            )

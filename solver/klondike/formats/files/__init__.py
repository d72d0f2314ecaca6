"""Files of Klondike deals. `solver.files` finds the records, and this package their deals."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from solver._spelling import plain
from solver.budget import StopFlag
from solver.errors import NotationError
from solver.files import (
    Block,
    Fault,
    Grammar,
    Header,
    JsonValue,
    Lines,
    Record,
    Row,
    Source,
    read_records,
)
from solver.klondike.formats.files import _blocks, _columns, _json, _signs
from solver.klondike.formats.files._entry import Entry, listed_entries
from solver.klondike.formats.files._rows import row_entry
from solver.klondike.formats.numbered import SOURCES

__all__ = ["Entry", "listed_entries", "read_entries", "surely_has_more"]

_BOARDS = (
    _blocks.kpat_save,
    _blocks.solvitaire_board,
    _blocks.labelled_piles,
    _blocks.klondike_solver_board,
    _blocks.pysol_board,
    _blocks.unknown_board,
)
_MULTILINE_FORMS = (*_BOARDS, _blocks.wrapped_text, _blocks.wrapped_digits, _blocks.rows_of_cards)
_PYSOLFC_NUMBER = re.compile(r"\s*#ms[0-9]+\s*")
"""As its status bar shows it. Unless PySolFC is the named source, such a line is a comment."""
# A line that begins so is an entry of its own: no deal has two such lines.
_OWN_LINE = re.compile(
    rb'\n(?:\{"(?:deal|tableau)"|"?(?:(?:%b):|k1\.|[0-9ATJQKCDHS]{104}|[0-9ATJQKCDHS ,]{120}))'
    % "|".join(SOURCES).encode()
)


def read_entries(
    data: Source, *, format: str | None = None, stop: StopFlag | None = None
) -> Iterator[Entry]:
    """The deals of a file, in order. A bad one is an entry too: reading it raises the cause.

    Only blank lines, comments, titles and headers give no entry. There is always at least one.
    If `format` is a source, a line of digits is a deal's number. `stop` ends the reading.
    """
    entries = _entries(read_records(data, _Deals(format), stop))
    yield next(entries, Entry(1, error=NotationError("the file holds no deals")))
    yield from entries


def _entries(records: Iterable[Record]) -> Iterator[Entry]:
    for record in records:
        match record:
            case Row():
                yield row_entry(record)
            case Block(line, text):
                yield Entry(line, text)
            case JsonValue(line, value):
                yield from _json.json_entries(value, line)
            case Fault(line, error):
                yield Entry(line, error=error)


def surely_has_more(data: bytes, deals: int) -> bool:
    """Whether a file has more than so many deals, told without reading them.

    Only the usual forms of one deal a line are counted, so False proves nothing.
    """
    return any(islice(_OWN_LINE.finditer(b"\n" + data), deals, None))


class _Deals(Grammar):
    plural = "deals"
    tidy = staticmethod(plain)
    holds_record = staticmethod(_signs.holds_a_deal)
    header = staticmethod(_columns.read_header)
    commented_header = staticmethod(_columns.read_commented_header)
    lists_records = staticmethod(_json.lists_deals)

    def __init__(self, format: str | None) -> None:
        self._format = format

    def is_empty(self, line: str) -> bool:
        is_number = self._format == "pysolfc" and _PYSOLFC_NUMBER.fullmatch(line)
        return not is_number and _signs.is_empty(line)

    def is_title(self, lines: Lines, index: int) -> bool:
        return _signs.is_title(lines[index]) and not any(form(lines, index) for form in _BOARDS)

    def blocks(self, lines: Lines, start: int, header: Header) -> Iterable[range]:
        is_number = self._format in SOURCES and lines[start].strip().isdigit()
        if len(header.names) < 2 and not (is_number or _signs.is_one_line_deal(lines[start])):
            for form in _MULTILINE_FORMS:
                if blocks := form(lines, start):
                    return blocks
        return ()

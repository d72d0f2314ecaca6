"""Files of deals, as editors and spreadsheets save them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from solver.errors import InputError, NotationError
from solver.klondike.formats.files import _blocks
from solver.klondike.formats.files._counting import surely_has_more
from solver.klondike.formats.files._decoding import decode_lines
from solver.klondike.formats.files._entry import Entry
from solver.klondike.formats.files._header import Header, read_header, read_later_header
from solver.klondike.formats.files._records import json_end, json_entries
from solver.klondike.formats.files._rows import row_entry
from solver.klondike.formats.files._signs import card_places, is_empty, is_one_line_deal
from solver.klondike.formats.files._titles import is_title, unnumbered

__all__ = ["Entry", "read_entries", "surely_has_more"]

_MULTILINE_FORMS = (
    _blocks.klondike_solver_board,
    _blocks.pysol_board,
    _blocks.wrapped_text,
    _blocks.wrapped_digits,
    _blocks.rows_of_cards,
)


def read_entries(data: bytes) -> Iterator[Entry]:
    """The deals of a file, in order. A bad one is an entry too: reading it raises the cause.

    Only blank lines, comments, titles and headers give no entry. There is always at least one.
    """
    try:
        lines = decode_lines(data)
    except InputError as error:
        yield Entry(1, error=error)
        return
    reader = _Reader(lines)
    entries = reader.entries()
    if first := next(entries, None):
        yield first
        yield from entries
    else:
        yield from reader.in_place_of_deals()


@dataclass(slots=True)
class _Reader:
    lines: Sequence[str]
    header: Header = field(default_factory=Header)
    headers: dict[str, Header] = field(default_factory=dict)
    """By their text, since joined files repeat them."""
    titles: dict[str, int] = field(default_factory=dict)
    """The index of each, by its unnumbered text, since they may head every deal."""
    has_deals: bool = False

    def entries(self) -> Iterator[Entry]:
        index = 0
        while index < len(self.lines):
            if self._passes_over(index):
                index += 1
                continue
            self.has_deals = True
            if end := json_end(self.lines, index):
                yield from json_entries(self.lines[index:end], index + 1)
            elif cell := _blocks.quoted_cell(self.lines, index):
                end = cell[0].stop
                yield row_entry("\n".join(self.lines[index:end]), index + 1, self.header)
            else:
                blocks = self._blocks_at(index)
                end = blocks[-1].stop
                yield from (self._entry(b) for b in blocks if not is_empty(self.lines[b.start]))
            index = end

    def in_place_of_deals(self) -> Iterator[Entry]:
        if self.titles and not self.header.names:
            # With nothing under it, a title was more likely meant as a deal.
            yield from (Entry(index + 1, self.lines[index]) for index in self.titles.values())
        else:
            yield Entry(1, error=NotationError("the file holds no deals"))

    def _blocks_at(self, index: int) -> list[range]:
        if len(self.header.names) < 2 and not is_one_line_deal(self.lines[index]):
            for form in _MULTILINE_FORMS:
                if blocks := form(self.lines, index):
                    return blocks
        return [range(index, index + 1)]

    def _entry(self, block: range) -> Entry:
        lines = self.lines[block.start : block.stop]
        if len(lines) == 1:
            return row_entry(lines[0], block.start + 1, self.header)
        return Entry(block.start + 1, "\n".join(lines))

    def _passes_over(self, index: int) -> bool:
        """Whether a line is no deal. Takes note of titles and headers."""
        line = self.lines[index]
        if is_empty(line):
            self._note_commented_header(line)
            return True
        if header := self._header_in(line):
            self.header = self.headers[line.strip()] = header
            return True
        if self.titles and unnumbered(line) in self.titles:
            return True
        if self.has_deals or self.header.names or self._might_begin_deal(index):
            return False
        self.titles[unnumbered(line)] = index
        return True

    def _header_in(self, line: str) -> Header | None:
        if known := self.headers.get(line.strip()):
            return known
        return read_later_header(line, self.header) if self.has_deals else read_header(line)

    def _might_begin_deal(self, index: int) -> bool:
        line = self.lines[index]
        return bool(
            not is_title(line)
            or card_places(line)
            or json_end(self.lines, index)
            or _blocks.klondike_solver_board(self.lines, index)
            or _blocks.pysol_board(self.lines, index)
        )

    def _note_commented_header(self, line: str) -> None:
        header = None if self.has_deals else read_header(line.removeprefix("# "))
        if header and header.has_options and header.deal_column is not None:
            self.header = header

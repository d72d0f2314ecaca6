"""The walk down a file that tells its records from its headers, titles and comments.

Each record has the line on which it begins, counted from 1.
"""

from abc import ABC, abstractmethod
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from solver.budget import StopFlag
from solver.errors import InputError, NotationError
from solver.files.json_values import item_lines, json_lines, parse_json
from solver.files.line_kinds import is_comment, is_empty, is_prose, unnumbered
from solver.files.lines import NOT_TEXT, Lines, Source
from solver.files.tables import Header, quoted_row


class Row(NamedTuple):
    """One line, or several if a quoted cell spans them. `header.cells(text)` divides it."""

    line: int
    text: str
    header: Header


class Block(NamedTuple):
    """Lines that hold one deal between them, such as a board."""

    line: int
    text: str


class JsonValue(NamedTuple):
    """A value of JSON Lines, an indented value, or one item of a list of them."""

    line: int
    value: object


class Fault(NamedTuple):
    """A part of the file that cannot be read. The rest is read all the same."""

    line: int
    error: InputError


Record: TypeAlias = Row | Block | JsonValue | Fault


class Grammar(ABC):
    """What one game's files look like. The defaults suit records that each take one line."""

    plural: str
    """What the file holds, for messages: "deals" or "decks"."""

    @abstractmethod
    def holds_record(self, line: str) -> bool:
        """Whether a line has a whole deal or deck in it, whatever else it has."""

    @abstractmethod
    def header(self, line: str) -> Header | None:
        """The header that a line is, if any. See `Header.of`."""

    def commented_header(self, line: str) -> Header | None:
        """The same for a comment above the first record."""
        return None

    def tidy(self, line: str, /) -> str:
        """A line as all the other methods, and the records, will have it."""
        return line

    def is_empty(self, line: str) -> bool:
        """Whether a line is blank, a ruler or a comment."""
        return is_empty(line, self.holds_record)

    def is_title(self, lines: Lines, index: int) -> bool:
        """Whether a line above the first record and any header may be passed over."""
        return is_prose(lines[index]) and not self.holds_record(lines[index])

    def blocks(self, lines: Lines, start: int, header: Header) -> Iterable[range]:
        """The lines of each of the next records, if the one at `start` may take several.

        Look no further ahead than is needed: on a pipe, the answer waits for what is looked at.
        """
        return ()

    def lists_records(self, items: list[object]) -> bool:
        """Whether a JSON list holds records, rather than the cards or hands of one."""
        return True


def read_records(
    source: Source, grammar: Grammar, stop: StopFlag | None = None
) -> Iterator[Record]:
    """The records of a file, in order. There is always at least one, which may be a Fault.

    Setting `stop` ends the reading. The records that come after that are to be thrown away.
    """
    reader = _Reader(Lines(source, grammar.tidy, stop or StopFlag()), grammar)
    records = reader.records()
    first = next(records, None)
    if isinstance(first, Fault) and NOT_TEXT in first.error.cause and not reader.header.names:
        yield Fault(1, NotationError(f"the file {NOT_TEXT}"))
    elif first:
        yield first
        yield from records
    elif reader.titles and not reader.header.names:
        # With nothing under it, a title was more likely meant as a record.
        yield from reader.titles.values()
    else:
        yield Fault(1, NotationError(f"the file holds no {grammar.plural}"))


@dataclass(slots=True)
class _Reader:
    lines: Lines
    grammar: Grammar
    header: Header = field(default_factory=Header)
    titles: dict[str, Block] = field(default_factory=dict)
    """The titles, by their unnumbered text, since they may head every record."""
    has_records: bool = False

    def records(self) -> Iterator[Record]:
        index = 0
        while self.lines.get(index) is not None:
            if error := self.lines.fault(index):
                yield Fault(index + 1, error)
                index += 1
            elif span := json_lines(self.lines, index):
                self.has_records = True
                yield from self._json_records(span)
                index = span.stop
            elif self._passes_over(index):
                index += 1
            else:
                self.has_records = True
                index = yield from self._text_records(index)
            self.lines.release(index)

    def _json_records(self, span: range) -> Iterator[JsonValue | Fault]:
        """The value on the lines of `span`, or each of its items if it is a list of records."""
        text = "\n".join("" if is_comment(self.lines[i]) else self.lines[i] for i in span)
        text, line = text.strip().removesuffix(","), span.start + 1
        try:
            value = parse_json(text, first_line=line)
        except InputError as error:
            yield Fault(line, error)
            return
        if isinstance(value, list) and self.grammar.lists_records(value):
            for item, item_line in zip(value, item_lines(text, line), strict=False):
                yield JsonValue(item_line, item)
        else:
            yield JsonValue(line, value)

    def _text_records(self, start: int) -> Generator[Record, None, int]:
        """Yields the records that begin at `start`, and returns the index after them."""
        if span := quoted_row(self.lines, start, self.grammar.holds_record):
            yield Row(start + 1, self.lines.text(span), self.header)
            return span.stop
        spans = [*self.grammar.blocks(self.lines, start, self.header)] or [range(start, start + 1)]
        for span in spans:
            if len(span) > 1:
                yield Block(span.start + 1, self.lines.text(span))
            elif span.start == start or not self.grammar.is_empty(self.lines[span.start]):
                yield Row(span.start + 1, self.lines[span.start], self.header)
        return spans[-1].stop

    def _passes_over(self, index: int) -> bool:
        """Whether a line holds no record. A header or a title is remembered."""
        line = self.lines[index]
        if self.grammar.is_empty(line):
            if not self.has_records:
                self.header = self.grammar.commented_header(line) or self.header
            return True
        if header := self.grammar.header(line):
            self.header = header
            return True
        if self.titles and unnumbered(line) in self.titles:
            return True
        if self.has_records or self.header.names or not self.grammar.is_title(self.lines, index):
            return False
        self.titles[unnumbered(line)] = Block(index + 1, line)
        return True

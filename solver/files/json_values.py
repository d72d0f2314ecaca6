"""JSON in a file: a value on one line or many, alone or in a list."""

import json
import re
from collections.abc import Iterator

from solver.errors import NotationError, quote
from solver.files.line_kinds import begins_json, is_comment
from solver.files.lines import Lines

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_LISTED_TEXT = re.compile(r'[\[\s]*"[^"]*",')
_GAP = re.compile(r"[\s,]*")


def parse_json(text: str, first_line: int = 1) -> object:
    """Raises NotationError, also for a key that is repeated."""
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno + first_line - 1}, " if "\n" in text else ""
        fault = error.msg.removesuffix(" at")
        raise NotationError(f"not valid JSON: {fault} at {place}column {error.colno}") from None
    except NotationError:
        raise
    except (ValueError, RecursionError):
        raise NotationError("the JSON is nested too deeply or has too long a number") from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members: dict[str, object] = {}
    for key, value in pairs:
        if key in members:
            raise NotationError(f"the key {quote(key)} appears twice in the JSON")
        members[key] = value
    return members


def json_lines(lines: Lines, start: int) -> range | None:
    """The lines of the JSON value that begins at `start`, if one does.

    A value that was cut short ends before the first line that looks like a new record.
    """
    first = lines[start].strip()
    if not begins_json(first) and first != "[":
        return None
    indent = lines[start].removesuffix(lines[start].lstrip())
    end, depth, previous = start + 1, _depth(first), first
    while depth > 0 and (line := lines.get(end)) is not None:
        line = line.removeprefix(indent).rstrip()
        if line and not is_comment(line):
            if not _continues(previous, line):
                break
            depth, previous = depth + _depth(line), line
        end += 1
    return range(start, end)


def _continues(previous: str, line: str) -> bool:
    """Whether a line goes on with the value. An unindented object may be the next record."""
    if line[0].isspace() or line[0] in "}],":
        return True
    if line[0] == "{":
        return previous.endswith(("[", ":", "},", "],")) or bool(_LISTED_TEXT.fullmatch(previous))
    return previous[-1] in "{[,:" and line[0] in '"['


def _depth(line: str) -> int:
    marks = _STRING.sub("", line)
    return marks.count("{") + marks.count("[") - marks.count("}") - marks.count("]")


def item_lines(text: str, line: int) -> Iterator[int]:
    """The line on which each item of a valid JSON list begins."""
    decoder = json.JSONDecoder()
    counted, end = 0, 1
    while gap := _GAP.match(text, end):
        line += text.count("\n", counted, gap.end())
        counted = gap.end()
        yield line
        _, end = decoder.raw_decode(text, counted)

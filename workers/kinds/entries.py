"""How the input of a batch's step holds a listed deal."""

from dataclasses import replace
from typing import Any

from solver.errors import InputError, NotationError
from solver.klondike.formats.files import Entry

_MOST_LEVELS = 8


def pack_entry(entry: Entry) -> list[object]:
    """An entry as JSON, shallow enough to be stored or pickled."""
    if not _is_shallow([entry.deal, entry.moves, entry.rules], _MOST_LEVELS):
        entry = Entry(entry.line, error=NotationError("is nested too deeply", "deal"))
    if not isinstance(entry.format, str | None):
        entry = replace(entry, format=None, error=NotationError("must be text", "format"))
    error = entry.error and [entry.error.cause, entry.error.field]
    return [entry.line, entry.deal, entry.moves, dict(entry.rules), entry.format, error]


def unpack_entry(packed: list[Any]) -> Entry:
    line, deal, moves, rules, format, error = packed
    return Entry(line, deal, moves, rules, format, error and InputError(*error))


def _is_shallow(value: object, levels: int) -> bool:
    if not isinstance(value, list | dict):
        return True
    parts = value.values() if isinstance(value, dict) else value
    return levels > 0 and all(_is_shallow(part, levels - 1) for part in parts)

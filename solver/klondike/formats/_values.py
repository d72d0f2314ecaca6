"""The values of a request: pasted text, and JSON read strictly.

Each function raises NotationError, naming the field.
"""

import json
import re
from collections.abc import Collection, Mapping, Sequence
from difflib import get_close_matches
from numbers import Integral

from solver._spelling import plain, read_card, read_cards
from solver.cards import Card
from solver.errors import NotationError, quote
from solver.files.json_values import parse_json
from solver.files.line_kinds import begins_json, is_comment
from solver.klondike.formats._format import in_field

LARGEST_INTEGER = 999_999_999
LONGEST_TEXT = 1_000_000
_LONGEST_PILE = 1000
_ESCAPES = {r"\r": "", r"\n": "\n", r"\t": "\t", "&lt;": "<", "&gt;": ">"}
_LABEL = re.compile(r"\A(?:deal|deck|cards|moves) ?:\s*", re.IGNORECASE)
_MAYBE_COMMENT = re.compile(r"^[ \t]*+[#/`].*", re.MULTILINE)
_UNQUOTED_LINE = re.compile(r"^(?!>)[ \t]*+\S", re.MULTILINE)
_QUOTING = re.compile("^[> ]+", re.MULTILINE)
_WRAPPERS = ('""', "''", "``")


def unwrap(value: object) -> object:
    """A text without what pasting adds, or the JSON that it holds. Other values pass through."""
    if not isinstance(value, str):
        return value
    if len(value) > LONGEST_TEXT:
        raise NotationError(f"has more than {LONGEST_TEXT:,} characters, which is the most")
    text = plain(value)
    if "\n" in text:  # Alone, #24 is more likely a deal's number than a comment.
        text = _MAYBE_COMMENT.sub(lambda line: "" if is_comment(line[0]) else line[0], text)
    if not _UNQUOTED_LINE.search(text):
        text = _QUOTING.sub("", text)
    text = _LABEL.sub("", text.strip())
    while text[:1] + text[-1:] in _WRAPPERS and text[0] not in text.strip(text[0]):
        text = text.strip(text[0]).strip()
    if begins_json(text):
        return parse_json(text)
    for escape, character in _ESCAPES.items():
        text = text.replace(escape, character)
    return text.strip()


def describe(value: object) -> str:
    if isinstance(value, str):
        return quote(value)
    if value is None or isinstance(value, bool | float):
        return json.dumps(value)
    if isinstance(value, int):
        return str(value) if abs(value) <= LARGEST_INTEGER else "a large number"
    return "an object" if isinstance(value, Mapping) else "a list"


def as_object(
    value: object, field: str, required: Collection[str] = (), optional: Collection[str] = ()
) -> Mapping[str, object]:
    if not isinstance(value, Mapping):
        raise NotationError(f"must be an object, not {describe(value)}", field)
    known = [*required, *optional]
    for key in value:
        if key not in known:
            close = get_close_matches(str(key)[:100].lower(), known, n=1)
            advice = f"did you mean {close[0]!r}?" if close else f"the keys are {', '.join(known)}"
            raise NotationError(f"unknown key {describe(key)}; {advice}", field)
    for key in required:
        if key not in value:
            raise NotationError("is required", f"{field}.{key}")
    return value


def as_list(value: object, field: str, most: float = _LONGEST_PILE) -> Sequence[object]:
    if not isinstance(value, list | tuple):
        raise NotationError(f"must be a list, not {describe(value)}", field)
    if len(value) > most:
        raise NotationError(f"has {len(value):,} items, which is far too many", field)
    return value


def as_text(value: object, field: str) -> str:
    if not isinstance(value, str):
        raise NotationError(f"must be text, not {describe(value)}", field)
    return value


def as_integer(value: object, field: str) -> int:
    if isinstance(value, float) and value.is_integer():  # As data frames write whole numbers.
        value = int(value)
    if not isinstance(value, int | Integral) or isinstance(value, bool):  # NumPy's are Integral.
        raise NotationError(f"must be a whole number, not {describe(value)}", field)
    if abs(int(value)) > LARGEST_INTEGER:
        raise NotationError("must have at most 9 digits", field)
    return int(value)


def as_card(value: object, field: str) -> Card:
    if not isinstance(value, str):
        raise NotationError(f"must be a card such as 7H or TD, not {describe(value)}", field)
    try:
        return read_card(value)
    except NotationError as error:
        raise NotationError(error.cause, field) from None


def as_cards(value: object, field: str) -> tuple[Card, ...]:
    """A list of cards, or the same cards in one text."""
    if isinstance(value, str):
        with in_field(field):
            return tuple(read_cards(value))
    return tuple(as_card(item, f"{field}[{i}]") for i, item in enumerate(as_list(value, field)))

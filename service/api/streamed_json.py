"""Parsing a JSON batch from a file, one deal at a time.

Parsed whole, 32 MiB of JSON can take 700 MB. So `json` is given only a window on the text, from
which it reads each field of the request and each deal of its list.
"""

import io
import json
import re
from collections.abc import Iterator
from functools import partial
from typing import IO, Any

from werkzeug.exceptions import RequestEntityTooLarge

from service.api.body import DECODER, check_depth, not_json, refusing_bad_json, unique_keys
from service.api.state import current_settings
from solver.errors import InputError

_SPACE = re.compile(r"[ \t\n\r]*")
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))
_EXCERPT_CHARACTERS = 30


def parse_batch(file: IO[bytes]) -> tuple[Any, str | None]:
    """The request with `[0]` in place of its list of deals, and that list as JSON text.

    A request that lists no deal comes whole, with None. Each deal, and all the rest together, must
    fit in `max_body_bytes`. Raises BadRequest, RequestEntityTooLarge or InputError.
    """
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    reader = _BatchReader(io.TextIOWrapper(file, encoding, newline=""))
    with refusing_bad_json():
        try:
            return reader.read()
        except json.JSONDecodeError as error:
            start = max(0, error.pos - _EXCERPT_CHARACTERS)
            excerpt = " ".join(error.doc[start : error.pos + _EXCERPT_CHARACTERS].split())
            place = "" if reader.index is None else f", at deals[{reader.index}]"
            raise not_json(f"{error.msg.removesuffix(' at')}{place}, near `{excerpt}`") from None


def too_many_deals(field: str) -> InputError:
    most = current_settings().max_listed_deals
    return InputError(f"has more than {most:,} deals, which is the most", field)


class _BatchReader:
    def __init__(self, text: IO[str]) -> None:
        self.index: int | None = None
        """The deal that is being read, if any."""
        self._settings = current_settings()
        self._most = self._left_for_fields = self._settings.max_body_bytes
        self._pieces = iter(partial(text.read, 3 * self._most), "")
        self._window, self._at = "", 0
        self._deals = bytearray()

    def read(self) -> tuple[Any, str | None]:
        if self._peek() == "{":
            request = unique_keys([self._field() for _ in self._items("}")])
        else:
            request = self._value(depth=0)
        if self._peek():
            raise self._error("Extra data")
        return request, self._deals.decode() or None

    def _field(self) -> tuple[str, Any]:
        if self._peek() != '"':
            raise self._error("Expecting property name enclosed in double quotes")
        key = self._value(depth=1)
        self._expect(":")
        if key == "deals" and self._peek() == "[" and not self._deals:
            return key, self._read_deals()
        return key, self._value(depth=1)

    def _read_deals(self) -> list[int]:
        """Keep the deals as text, which takes far less memory, and return a stand-in for them."""
        for index, _ in enumerate(self._items("]")):
            self.index = index
            if index == self._settings.max_listed_deals:
                raise too_many_deals("deals")
            self._deals += b"," if self._deals else b"["
            self._deals += _ENCODER.encode(self._value(depth=2)).encode(errors="replace")
        self.index = None
        if not self._deals:
            return []
        self._deals += b"]"
        return [0]

    def _items(self, closing: str) -> Iterator[None]:
        """Pass over an array or an object, stopping before each item for the caller to read it."""
        self._at += 1
        if self._peek() != closing:
            yield
            while self._peek() != closing:
                self._expect(",")
                yield
        self._at += 1

    def _value(self, depth: int) -> Any:
        """Read the next value, which is inside `depth` arrays and objects."""
        self._peek()
        most = self._left_for_fields if self.index is None else self._most
        try:
            value, end = DECODER.raw_decode(self._window, self._at)
        except json.JSONDecodeError as error:  # The window may have cut the value short.
            end = len(self._window) if error.msg.startswith("Unterminated") else error.pos
            if end - self._at <= most:
                raise
        if end - self._at > most:
            part = "all but the list of deals" if self.index is None else f"deals[{self.index}]"
            raise RequestEntityTooLarge(f"{part} must fit in {self._most:,} bytes")
        if self.index is None:
            self._left_for_fields -= end - self._at
        text, self._at = self._window[self._at : end], end
        if text.count("[") + text.count("{") > (levels := self._settings.max_nesting - depth):
            check_depth(value, levels)
        return value

    def _peek(self) -> str:
        """Skip to the next token, with room for a whole value after it, and return its start."""
        while True:
            self._at = _SPACE.match(self._window, self._at).end()  # type: ignore[union-attr]
            has_room = len(self._window) - self._at > 2 * self._most
            if has_room or not (more := next(self._pieces, "")):
                return self._window[self._at : self._at + 1]
            self._window, self._at = self._window[self._at :] + more, 0

    def _expect(self, delimiter: str) -> None:
        if self._peek() != delimiter:
            raise self._error(f"Expecting '{delimiter}' delimiter")
        self._at += 1

    def _error(self, cause: str) -> json.JSONDecodeError:
        return json.JSONDecodeError(cause, self._window, self._at)

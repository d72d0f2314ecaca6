"""Checking the `deals` of a JSON batch one at a time, so that the API never holds them all.

Parsed whole, 32 MiB of JSON can take 700 MB, and stop every other thread for a second.
"""

import json
import re
from typing import Any

from werkzeug.exceptions import RequestEntityTooLarge

from service.api.parsing import DECODER, check_depth, parse_json, refusing_bad_json
from service.api.state import current_settings
from solver.errors import InputError

# A match anywhere but at the top leaves an unknown field behind, for the schema to refuse.
_OPENING = re.compile(r'"deals"[ \t\r\n]*:[ \t\r\n]*(\[)[ \t\r\n]*+(?!\])')
_SEPARATOR = re.compile(r"[ \t\r\n]*(?:,[ \t\r\n]*|(\]))")
_STAND_IN = "[0]"


def parse_batch(body: bytes) -> tuple[Any, str | None]:
    """The request with a stand-in for its deals, and their text; or else all of it, and None."""
    most = current_settings().max_body_bytes
    with refusing_bad_json():
        text = body.decode(json.detect_encoding(body), "surrogatepass")
        deals = None
        if opening := _OPENING.search(text, 0, most):
            start, end = opening.start(1), _end_of_list(text, opening.end())
            text, deals = text[:start] + _STAND_IN + text[end:], text[start:end]
        if len(text := text.rstrip(" \t\r\n")) > most:
            raise RequestEntityTooLarge(f"all but the list of deals must fit in {most:,} bytes")
    return parse_json(text), deals


def _end_of_list(text: str, at: int) -> int:
    """`at` is where the first deal begins. Each is read through a window that bounds its size."""
    settings = current_settings()
    most = settings.max_body_bytes
    window, offset = text[at : at + 2 * most], at
    for index in range(settings.max_listed_deals):
        if at - offset >= most:
            window, offset = text[at : at + 2 * most], at
        start = at - offset
        try:
            deal, end = DECODER.raw_decode(window, start)
        except json.JSONDecodeError as error:
            is_cut = error.msg.startswith("Unterminated") and offset + len(window) < len(text)
            if not is_cut and error.pos - start <= most:
                raise json.JSONDecodeError(error.msg, text, offset + error.pos) from None
            end = len(window) + most
        if end - start > most:
            raise RequestEntityTooLarge(f"deals[{index}] must fit in {most:,} bytes")
        if end - start > settings.max_nesting and not isinstance(deal, str):
            check_depth(deal, window[start:end], outer_levels=2)
        if not (separator := _SEPARATOR.match(text, offset + end)):
            raise json.JSONDecodeError("Expecting ',' delimiter", text, offset + end)
        at = separator.end()
        if separator[1]:
            return at
    raise too_many_deals("deals")


def too_many_deals(field: str) -> InputError:
    most = current_settings().max_listed_deals
    return InputError(f"has more than {most:,} deals, which is the most", field)

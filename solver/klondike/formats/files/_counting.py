"""Telling that a file has too many deals, without reading them."""

import re
from itertools import islice

from solver.klondike.formats.numbered import SOURCES

# A line that begins so is an entry of its own: no deal has two such lines.
_OWN_LINE = re.compile(
    rb'\n(?:\{"(?:deal|tableau)"|"?(?:(?:%b):|k1\.|[0-9ATJQKCDHS]{104}|[0-9ATJQKCDHS ,]{120}))'
    % "|".join(SOURCES).encode()
)


def surely_has_more(data: bytes, deals: int) -> bool:
    """Only the usual forms of one deal a line are counted, so False proves nothing."""
    return any(islice(_OWN_LINE.finditer(b"\n" + data), deals, None))

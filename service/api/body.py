"""The bytes of a request's body."""

import hashlib
from collections.abc import Iterator

from flask import g, request
from gunicorn.http.errors import ParseException
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge

_PIECE_BYTES = 64 * 1024


def read_body(max_bytes: int) -> bytes:
    return b"".join(body_pieces(max_bytes))


def body_pieces(max_bytes: int) -> Iterator[bytes]:
    """Raises RequestEntityTooLarge, having read at most one byte too many, or BadRequest."""
    promised, size = request.content_length or 0, 0
    request.max_content_length = max_bytes + 1  # Werkzeug cuts a chunked body off here, silently.
    g.body_hash = hashlib.sha256()
    while max(promised, size) <= max_bytes:
        if not (piece := _read_piece()):
            if size < promised:  # A file that is cut short may end in some other deal.
                raise BadRequest(f"the body ended after {size:,} of its {promised:,} bytes")
            return
        size += len(piece)
        g.body_hash.update(piece)
        yield piece
    raise RequestEntityTooLarge(f"the body may have at most {max_bytes:,} bytes")


def _read_piece() -> bytes:
    try:
        return request.stream.read(_PIECE_BYTES)
    except ParseException as error:
        raise BadRequest(f"the body's chunks cannot be read: {error}") from None


def body_digest() -> str:
    """Tells the body, once it has been read, from any other."""
    return str(g.body_hash.hexdigest())


def know_body_by(content: bytes) -> None:
    """For a form, whose boundary changes each time that it is sent."""
    g.body_hash = hashlib.sha256(content)

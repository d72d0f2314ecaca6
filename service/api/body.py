"""Reading a request's body, as bytes or as JSON, within the limits on its size and depth."""

import hashlib
import json
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from tempfile import SpooledTemporaryFile
from typing import IO, Any, NoReturn

from flask import Request, g, request
from marshmallow import ValidationError
from webargs.flaskparser import FlaskParser
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge, UnsupportedMediaType

from service.api.offload import LIGHT_BYTES, begin_heavy_work
from service.api.problems import Unavailable
from service.api.state import current_settings
from solver.documents import Document
from solver.errors import InputError

_PIECE_BYTES = 64 * 1024


@contextmanager
def received_body(max_bytes: int) -> Iterator[IO[bytes]]:
    """The whole body. A large one is in a temporary file, so that it takes no memory as it waits.

    Raises RequestEntityTooLarge, having read at most one byte too many, or BadRequest.
    """
    with SpooledTemporaryFile(_PIECE_BYTES) as file:
        for piece in _pieces(max_bytes):
            try:
                file.write(piece)
                file.flush()
            except OSError as error:
                with suppress(OSError):  # Closing tries the write again.
                    file.close()
                raise Unavailable("busy", f"the body cannot be kept: {error.strerror}") from None
        if (size := file.tell()) > LIGHT_BYTES:
            begin_heavy_work(is_upload=size > current_settings().max_body_bytes)
        file.seek(0)
        yield file


def _pieces(max_bytes: int) -> Iterator[bytes]:
    promised, size = request.content_length or 0, 0
    request.max_content_length = max_bytes + 1  # Werkzeug cuts a chunked body off here, silently.
    g.body_hash = hashlib.sha256()
    while max(promised, size) <= max_bytes:
        if not (piece := request.stream.read(_PIECE_BYTES)):
            if size < promised:  # A file that is cut short may end in some other deal.
                raise BadRequest(f"the body ended after {size:,} of its {promised:,} bytes")
            return
        size += len(piece)
        g.body_hash.update(piece)
        yield piece
    raise RequestEntityTooLarge(f"the body may have at most {max_bytes:,} bytes")


def body_digest() -> str:
    """A hash of the body, once it has been read, by which a retry is recognised."""
    return str(g.body_hash.hexdigest())


def set_body_digest(content: bytes) -> None:
    """Hash `content` in place of the body. A form's boundary changes each time that it is sent."""
    g.body_hash = hashlib.sha256(content)


class Parser(FlaskParser):
    """Refuses a body that is not JSON, which webargs would take to be empty."""

    def load_json(self, req: Request, schema: object) -> Any:
        if not req.is_json:
            raise UnsupportedMediaType("send JSON, with the header Content-Type: application/json")
        with received_body(current_settings().max_body_bytes) as body:
            return parse_json(body.read())

    def handle_error(self, error: ValidationError, *_: object, **__: object) -> NoReturn:
        # The outer key only says which part of the request was being read.
        [messages] = error.messages_dict.values()
        raise ValidationError(messages)


def parse_json(body: bytes) -> Any:
    """The value that a body holds, in any encoding that JSON allows. Raises BadRequest."""
    with refusing_bad_json():
        value = DECODER.decode(body.decode(json.detect_encoding(body)))
    check_depth(value, current_settings().max_nesting)
    return value


@contextmanager
def refusing_bad_json() -> Iterator[None]:
    """Turn each error of DECODER into a BadRequest."""
    try:
        yield
    except RecursionError:
        raise _too_deep() from None
    except UnicodeError as error:
        raise not_json(f"it is not Unicode text ({getattr(error, 'reason', error)})") from None
    except json.JSONDecodeError as error:
        raise not_json(str(error)) from None
    except InputError:
        raise
    except ValueError:
        raise not_json(f"a number has more than {sys.get_int_max_str_digits():,} digits") from None


def check_depth(value: object, levels: int) -> None:
    """Raises BadRequest if `value` has more than so many levels of arrays and objects."""
    level: list[Any] = [value]
    while level := [each for each in level if type(each) in (list, dict)]:
        if (levels := levels - 1) < 0:
            raise _too_deep()
        level = [part for each in level for part in (each.values() if type(each) is dict else each)]


def unique_keys(pairs: list[tuple[str, Any]]) -> Document:
    """Make a JSON object, refusing a repeated key: either of its values might be the one meant."""
    document = dict(pairs)
    if len(document) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise BadRequest(f"the body gives {json.dumps(key)} twice")
    return document


def not_json(cause: str) -> BadRequest:
    return BadRequest(f"the body is not JSON: {cause}")


def _too_deep() -> BadRequest:
    most = current_settings().max_nesting
    return BadRequest(f"the body is nested too deeply; the most is {most} levels")


def _refuse_constant(constant: str) -> NoReturn:
    raise not_json(f"{constant} is not a number")


DECODER = json.JSONDecoder(object_pairs_hook=unique_keys, parse_constant=_refuse_constant)

"""From the bytes of a request to checked values."""

import json
from collections import Counter
from typing import Any, NoReturn

from flask import Request
from marshmallow import ValidationError
from webargs.flaskparser import FlaskParser
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge, UnsupportedMediaType

from service.api.state import current_settings
from solver.documents import Document


class Parser(FlaskParser):
    """Unlike its base, it refuses a body that is not JSON rather than taking it to be empty."""

    def load_json(self, req: Request, schema: object) -> Any:
        if not req.is_json:
            raise UnsupportedMediaType("send JSON, with the header Content-Type: application/json")
        return parse_json(read_body(req, current_settings().max_body_bytes))

    def handle_error(self, error: ValidationError, *_: object, **__: object) -> NoReturn:
        # The outer key only says which part of the request was being read.
        [messages] = error.messages_dict.values()
        raise ValidationError(messages)


def parse_json(body: bytes) -> Any:
    """Raises BadRequest."""
    try:
        return json.loads(body, object_pairs_hook=_without_repeats, parse_constant=_refuse)
    except RecursionError:
        raise BadRequest("the body is nested too deeply") from None
    except ValueError as error:
        raise BadRequest(f"the body is not JSON: {error}") from None


def read_body(request: Request, max_bytes: int) -> bytes:
    """Raises RequestEntityTooLarge, having read at most one byte too many."""
    too_large = RequestEntityTooLarge(f"the body may have at most {max_bytes:,} bytes")
    if (request.content_length or 0) > max_bytes:
        raise too_large
    request.max_content_length = max_bytes + 1  # Werkzeug cuts a chunked body off here, silently.
    body = request.get_data()
    if len(body) > max_bytes:
        raise too_large
    return body


def _without_repeats(pairs: list[tuple[str, Any]]) -> Document:
    """Keeping just one of two deals would be answering for some other request."""
    document = dict(pairs)
    if len(document) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise BadRequest(f"the body gives {json.dumps(key)} twice")
    return document


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not a number")

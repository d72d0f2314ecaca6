"""Reading a batch, which may come as JSON or as a file."""

import json
from contextlib import suppress

from flask import request
from werkzeug.exceptions import BadRequest, UnsupportedMediaType

from service.api.parsing import parse_json, read_body
from service.api.schemas.batch import BatchOptions, BatchRequest
from service.api.schemas.game import RuleOptions
from service.api.schemas.limits import SearchLimits
from service.api.state import current_settings
from solver.documents import Document
from solver.errors import InputError

_FORM = "multipart/form-data"
_FILE_TYPES = (
    "text/plain",
    "text/csv",
    "text/tab-separated-values",
    "application/jsonl",
    "application/x-ndjson",
    "application/octet-stream",
)
_FILE = {"type": "string", "format": "binary"}

BATCH_BODY = {
    "required": True,
    "content": {
        "application/json": {"schema": BatchRequest},
        _FORM: {"schema": {"type": "object", "properties": {"file": _FILE}, "required": ["file"]}},
        **{media_type: {"schema": dict(_FILE)} for media_type in _FILE_TYPES},
    },
}
"""For OpenAPI."""


def read_batch(query: Document) -> Document:
    """A checked BatchRequest, or BatchOptions with the bytes of a `file`."""
    if not (request.is_json or request.mimetype in (_FORM, *_FILE_TYPES)):
        raise UnsupportedMediaType(
            f"send JSON or a file, with a Content-Type of application/json, {_FORM}, "
            + ", ".join(_FILE_TYPES)
        )
    options = {name: value for name, value in query.items() if name != "wait"}
    if request.is_json and options:
        raise InputError("belongs in the body, when that is JSON", next(iter(options)))
    body = read_body(request, current_settings().max_batch_bytes)
    if request.is_json:
        return dict(BatchRequest().load(parse_json(body)))
    data = _form_file() if request.mimetype == _FORM else body
    if not data:
        raise InputError("is empty", "file")
    return {**BatchOptions().load(_nested(options)), "file": data}


def _form_file() -> bytes:
    for name in request.form:
        cause = "is not a file; send the deals as a file named `file`, and options in the query"
        raise InputError(cause, name)
    if [name for name, _ in request.files.items(multi=True)] != ["file"]:
        raise BadRequest("the form must hold one file, named `file`")
    return request.files["file"].stream.read()


def _nested(options: dict[str, str]) -> Document:
    """The query's flat options, in the shape of a JSON request."""
    groups = {"rules": RuleOptions().fields, "limits": SearchLimits().fields}
    nested = {
        group: {name: _value(options[name]) for name in names if name in options}
        for group, names in groups.items()
    }
    return {**nested, "format": options.get("format")}


def _value(text: str) -> object:
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    return text

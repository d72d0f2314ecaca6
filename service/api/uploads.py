"""Reading a batch, as JSON or as a file."""

import json
import math
from contextlib import nullcontext, suppress
from typing import IO

from flask import request
from werkzeug.exceptions import BadRequest, UnsupportedMediaType

from service.api.body import received_body, set_body_digest
from service.api.offload import begin_transfer, offload
from service.api.openapi.examples import examples_for
from service.api.schemas.batch import BatchOptions, BatchRequest
from service.api.schemas.game import RuleOptions
from service.api.schemas.limits import SearchLimits
from service.api.state import current_settings
from service.api.streamed_json import parse_batch, too_many_deals
from solver.documents import Document
from solver.errors import InputError
from solver.klondike.formats.files import surely_has_more

_FORM = "multipart/form-data"
_BYTES = "application/octet-stream"
_TEXT_TYPES = (
    "text/plain",
    "text/csv",
    "text/tab-separated-values",
    "application/jsonl",
    "application/x-ndjson",
)
_FILE_TYPES = (*_TEXT_TYPES, _BYTES)
_LINES_FOR_A_DEAL, _LINES_IN_ANY_FILE = 20, 2_000_000
_FILE = {"type": "string", "format": "binary"}

BATCH_BODY = {
    "required": True,
    "description": f"A file may also be marked {', '.join(_TEXT_TYPES)}.",
    "content": {
        "application/json": {"schema": BatchRequest, "examples": examples_for("klondike/batch")},
        _FORM: {"schema": {"type": "object", "properties": {"file": _FILE}, "required": ["file"]}},
        _BYTES: {"schema": dict(_FILE)},
    },
}
"""The request body of a batch in OpenAPI. Generators of clients take no other type of file."""


def read_batch(query: Document) -> Document:
    """A checked BatchRequest with its deals as JSON text, or BatchOptions with a `file`."""
    if not (request.is_json or request.mimetype in (_FORM, *_FILE_TYPES)):
        raise UnsupportedMediaType(
            f"send JSON or a file, with a Content-Type of application/json, {_FORM}, "
            + ", ".join(_FILE_TYPES)
        )
    options = {name: value for name, value in query.items() if name not in ("wait", "keep_seconds")}
    if request.is_json and options:
        raise InputError("belongs in the body, when that is JSON", next(iter(options)))
    settings = current_settings()
    is_small = (request.content_length or math.inf) <= settings.max_body_bytes
    with (
        nullcontext() if is_small else begin_transfer(),
        received_body(settings.max_batch_bytes) as body,
    ):
        return offload(lambda: _from_json(body) if request.is_json else _from_file(body, options))


def _from_json(body: IO[bytes]) -> Document:
    document, deals = parse_batch(body)
    batch = dict(BatchRequest().load(document))
    if "deals" in batch:
        batch["deals"] = deals or json.dumps(batch["deals"])
    return batch


def _from_file(body: IO[bytes], options: dict[str, str]) -> Document:
    data = _form_file(body) if request.mimetype == _FORM else body.read()
    if not data:
        raise InputError("is empty", "file")
    most_deals = current_settings().max_listed_deals
    most_lines = max(_LINES_IN_ANY_FILE, _LINES_FOR_A_DEAL * most_deals)
    if max(map(data.count, (b"\n", b"\r"))) > most_lines:  # Even blank lines take time.
        raise InputError(f"has more than {most_lines:,} lines, which is the most", "file")
    if surely_has_more(data, most_deals):
        raise too_many_deals("file")
    return {**BatchOptions().load(_nested(options)), "file": data}


def _form_file(body: IO[bytes]) -> bytes:
    _, form, files = request.make_form_data_parser().parse(
        body, _FORM, None, request.mimetype_params
    )
    for name in form:
        cause = "is not a file; send the deals as a file named `file`, and options in the query"
        raise InputError(cause, name)
    if [name for name, _ in files.items(multi=True)] != ["file"]:
        raise BadRequest("the form must hold one file, named `file`")
    with files["file"].stream as file:
        data = file.read()
    set_body_digest(data)
    return data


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

"""What the OpenAPI document says of the errors and headers that routes share."""

from http import HTTPStatus
from typing import Any

from service.api.admission import KEY_HEADER, KEY_PATTERN
from service.api.problems import MEDIA_TYPE
from service.api.schemas.problems import Problem
from service.api.waiting import MAX_WAIT_SECONDS

_PROBLEMS = {
    HTTPStatus.BAD_REQUEST: "The body is not JSON, or is nested too deeply.",
    HTTPStatus.UNAUTHORIZED: "The server has API keys, and none of them was sent.",
    HTTPStatus.FORBIDDEN: "The request is from another site's page, or for another host.",
    HTTPStatus.NOT_FOUND: "There is no such job, or it has expired.",
    HTTPStatus.REQUEST_TIMEOUT: "The body stopped coming.",
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: "The body is too large.",
    HTTPStatus.UNSUPPORTED_MEDIA_TYPE: "The body is not marked as JSON.",
    HTTPStatus.UNPROCESSABLE_ENTITY: "The input is refused; `field` and `detail` say why.",
    HTTPStatus.TOO_MANY_REQUESTS: "The client has sent too many requests; see `Retry-After`.",
    HTTPStatus.SERVICE_UNAVAILABLE: "Jobs cannot be served just now; see `Retry-After`.",
}
BODY_PROBLEMS = (400, 408, 413, 415, 422)
ACCESS_PROBLEMS = (401, 403, 429)
_HTML = {"text/html": {"schema": {"type": "string"}}}
SERVER_REFUSALS = {
    414: {"description": "The address is too long.", "content": _HTML},
    431: {"description": "The headers are too long, or too many.", "content": _HTML},
}
"""Gunicorn gives these on any route, before the app sees the request."""
PREFER = {
    "name": "Prefer",
    "in": "header",
    "description": f"`wait=N` holds the reply until the job ends, for up to N seconds "
    f"and at most {MAX_WAIT_SECONDS}.",
    "schema": {"type": "string"},
    "example": "wait=10",
}
RETRY_KEY = {
    "name": KEY_HEADER,
    "in": "header",
    "description": "A request that repeats this key and its body gets the first job again.",
    "schema": {"type": "string", "pattern": KEY_PATTERN},
}
_RETRY_AFTER = {"Retry-After": {"description": "Seconds.", "schema": {"type": "integer"}}}
LOCATION = {"Location": {"description": "Where the job is.", "schema": {"type": "string"}}}


def problem_response(status: int) -> dict[str, Any]:
    content = {MEDIA_TYPE: {"schema": Problem}}
    headers = {"headers": _RETRY_AFTER} if status in (429, 503) else {}
    return {"description": _PROBLEMS[HTTPStatus(status)], "content": content, **headers}

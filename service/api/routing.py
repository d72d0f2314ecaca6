"""Declaring routes, so that each is checked and documented in the same way."""

from collections.abc import Callable, Iterable
from functools import partial, wraps
from http import HTTPStatus
from typing import Any, TypeAlias, TypeVar

from flask import Response, jsonify
from marshmallow import RAISE, Schema

from service.api.jobs import (
    KEY_HEADER,
    KEY_PATTERN,
    MAX_WAIT_SECONDS,
    Submission,
    job_address,
    seconds_to_wait,
    show_job,
    submit_job,
    wait_for,
)
from service.api.offload import offload_if_heavy
from service.api.openapi.examples import examples_for
from service.api.problems import MEDIA_TYPE
from service.api.schemas.base import Body
from service.api.schemas.jobs import AtOnceQuery, SubmitQuery, WaitQuery, job_schema
from service.api.schemas.problems import Problem
from service.api.smorest import Blueprint
from solver.documents import Document, Publishable
from workers.kinds import BULK_KINDS, KINDS, BulkKind

PLAIN_TEXT = "text/plain"

_PROBLEMS = {
    HTTPStatus.BAD_REQUEST: "The body is not JSON, or is nested too deeply.",
    HTTPStatus.UNAUTHORIZED: "The server has API keys, and none of them was sent.",
    HTTPStatus.FORBIDDEN: "The request is from another site's page, or for another host.",
    HTTPStatus.NOT_FOUND: "There is no such job, or it has expired.",
    HTTPStatus.REQUEST_TIMEOUT: "The body stopped coming.",
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: "The body is too large.",
    HTTPStatus.UNSUPPORTED_MEDIA_TYPE: "The body is not marked as JSON.",
    HTTPStatus.UNPROCESSABLE_ENTITY: "The input is refused; `field` and `detail` say why.",
    HTTPStatus.TOO_MANY_REQUESTS: "Too many requests, or unfinished jobs; see `Retry-After`.",
    HTTPStatus.SERVICE_UNAVAILABLE: "Jobs cannot be served just now; see `Retry-After`.",
}
_BODY_PROBLEMS = (400, 408, 413, 415, 422)
_ACCESS_PROBLEMS = (401, 403, 429)
_HTML = {"text/html": {"schema": {"type": "string"}}}
_SERVER_REFUSALS = {
    414: {"description": "The address is too long.", "content": _HTML},
    431: {"description": "The headers are too long, or too many.", "content": _HTML},
}
"""Gunicorn gives these on any route, before the app sees the request."""
_JOB_ID = {"name": "job_id", "in": "path", "description": "The `id` that a submission gave."}
_PREFER = {
    "name": "Prefer",
    "in": "header",
    "description": f"`wait=N` holds the reply until the job ends, for up to N seconds "
    f"and at most {MAX_WAIT_SECONDS}.",
    "schema": {"type": "string"},
    "example": "wait=10",
}
_IDEMPOTENCY_KEY = {
    "name": KEY_HEADER,
    "in": "header",
    "description": "A request that repeats this key and its body gets the first job again.",
    "schema": {"type": "string", "pattern": KEY_PATTERN},
}
_RETRY_AFTER = {"Retry-After": {"description": "Seconds.", "schema": {"type": "integer"}}}
_LOCATION = {"Location": {"description": "Where the job is.", "schema": {"type": "string"}}}


_View = TypeVar("_View", bound=Callable[..., Response])
_Typed = TypeVar("_Typed")
_Made = TypeVar("_Made")
_ToPayload: TypeAlias = Callable[[_Typed], Document | Submission]
_Handler: TypeAlias = Callable[[_Typed], Publishable]


def _building(body: Body[_Typed], use: Callable[[_Typed], _Made]) -> Callable[[Document], _Made]:
    """`use`, as a function of a body's checked fields."""
    return partial(offload_if_heavy, lambda values: use(body.build(**values)))


class RouteGroup:
    """Routes under one prefix. A view's docstring is its summary and description in OpenAPI."""

    def __init__(self, name: str, prefix: str, description: str) -> None:
        self.blueprint = Blueprint(name, __name__, url_prefix=prefix, description=description)
        self.job_schemas: dict[tuple[str, ...], type[Schema]] = {}

    def job(
        self,
        path: str,
        body: type[Body[_Typed]] | None,
        result: type[Schema],
        query: type[Schema] = SubmitQuery,
        also: BulkKind | None = None,
    ) -> Callable[[_ToPayload[_Typed]], _ToPayload[_Typed]]:
        """Submits the job kind that is named like its address: `klondike/solve`.

        The decorated function turns the typed request that `body` builds into a payload.
        With no `body`, it is given the checked query, and reads the body itself.
        To submit the kind `also` instead, it gives a Submission.
        """
        address = self.blueprint.url_prefix + path
        name = address.removeprefix("/v1/")
        kind = BULK_KINDS.get(name) or KINDS[name]
        names = (name, also.name) if also else (name,)
        schema = self.job_schemas[names] = job_schema(names, result)

        def decorate(to_payload: _ToPayload[Any]) -> _ToPayload[Any]:
            read = _building(body(), to_payload) if body else to_payload

            def submission(values: Document) -> Submission:
                made = read(values)
                return made if isinstance(made, Submission) else Submission(kind, made)

            @wraps(to_payload)
            def submit(*checked: Document) -> Response:
                keep_seconds = checked[-1].get("keep_seconds")
                job = submit_job(kind, lambda: submission(checked[0]), keep_seconds)
                job = wait_for(job, seconds_to_wait(checked[-1].get("wait")))
                response = show_job(job)
                response.status_code = HTTPStatus.OK if job.has_ended else HTTPStatus.ACCEPTED
                response.location = job_address(job)
                return response

            view = self.blueprint.alt_response(
                202, schema=schema, description="The job is accepted.", headers=_LOCATION
            )(submit)
            ended = "The job ended while the reply was held."
            problems = [*_BODY_PROBLEMS, 503]
            self.route("POST", path, schema, ended, body=body, query=query, problems=problems)(view)
            return to_payload

        return decorate

    def question(
        self, path: str, body: type[Body[_Typed]], answer: type[Schema]
    ) -> Callable[[_Handler[_Typed]], _Handler[_Typed]]:
        """A POST that takes no search, and so is answered at once by the decorated function."""

        def decorate(handler: _Handler[_Typed]) -> _Handler[_Typed]:
            respond = _building(body(), lambda request: handler(request).to_json())
            view = wraps(handler)(lambda values, _: jsonify(respond(values)))
            self.route("POST", path, answer, "The answer.", body=body, query=AtOnceQuery)(view)
            return handler

        return decorate

    def download(
        self, path: str, media_type: str, query: type[Schema], problems: Iterable[int]
    ) -> Callable[[_View], _View]:
        """A GET whose answer is a file, marked PLAIN_TEXT for a client that accepts only that."""
        text = {"type": "string"}
        route: Callable[[_View], _View] = self.route(
            "GET", path, text, "The file.", query=query, problems=problems, media_type=media_type
        )
        as_text = self.blueprint.doc(responses={200: {"content": {PLAIN_TEXT: {"schema": text}}}})
        return lambda view: route(as_text(view))

    def route(
        self,
        method: str,
        path: str,
        answer: type[Schema] | Document | str | None,
        description: str,
        *,
        body: type[Schema] | None = None,
        query: type[Schema] | None = None,
        problems: Iterable[int] = (),
        media_type: str | None = None,
    ) -> Callable[[_View], _View]:
        """Any route. The view gets the checked `body`, then the checked `query`.

        `answer` only documents: passing a solution through marshmallow takes longer than finding
        it, so the tests check answers against their schemas instead. With none, the status is 204.
        """
        blueprint, address = self.blueprint, self.blueprint.url_prefix + path
        statuses = {
            *problems,
            *(_BODY_PROBLEMS if body else ()),
            *([422] if query else ()),
        }
        if blueprint.url_prefix:
            statuses.update(_ACCESS_PROBLEMS)
        responses = {status: _problem_response(status) for status in sorted(statuses)}
        responses |= _SERVER_REFUSALS
        parameters: list[Document] = [_JOB_ID] if "<job_id>" in path else []
        if query is not None and issubclass(query, WaitQuery):
            parameters.append(_PREFER)
            if method == "POST":
                parameters.append(_IDEMPOTENCY_KEY)

        def decorate(function: _View) -> _View:
            view = blueprint.response(
                200 if answer else 204, answer, description=description, content_type=media_type
            )(function)
            if query:
                view = blueprint.arguments(query(), location="query", unknown=RAISE)(view)
            if body:
                view = blueprint.arguments(body(), examples=examples_for(address))(view)
            view = blueprint.doc(
                operationId=f"{blueprint.name}_{function.__name__}",
                responses=responses,
            )(view)
            blueprint.route(path, methods=[method], parameters=parameters or None)(view)
            return function

        return decorate


def _problem_response(status: int) -> dict[str, Any]:
    content = {MEDIA_TYPE: {"schema": Problem}}
    headers = {"headers": _RETRY_AFTER} if status in (429, 503) else {}
    return {"description": _PROBLEMS[HTTPStatus(status)], "content": content, **headers}

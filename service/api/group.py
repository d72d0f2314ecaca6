"""Declaring routes, so that each is checked and documented in the same way."""

from collections.abc import Callable, Iterable
from functools import partial, wraps
from http import HTTPStatus
from typing import Any, TypeAlias, TypeVar

import flask_smorest
from flask import Response, jsonify
from marshmallow import RAISE, Schema

from service.api import documenting
from service.api.admission import admit
from service.api.aside import aside_if_heavy
from service.api.jobs import job_address, show_job
from service.api.parsing import Parser
from service.api.schemas.jobs import AtOnceQuery, WaitQuery, job_schema
from service.api.waiting import seconds_to_wait, wait_for
from solver.documents import Document
from workers.kinds import KINDS, QueueName
from workers.kinds.bulk import BULK_KINDS

_View = TypeVar("_View", bound=Callable[..., Response])
_Handler: TypeAlias = Callable[[Document], Document]


class _Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    ARGUMENTS_PARSER = Parser()

    def _prepare_arguments_doc(self, *arguments: Any, **options: Any) -> Any:
        """Leaves out the base's 422, which is not a problem document."""
        operation = super()._prepare_arguments_doc(*arguments, **options)
        operation.pop("responses", None)
        return operation


class RouteGroup:
    """Routes under one prefix. A view's docstring is its summary and description in OpenAPI."""

    def __init__(self, name: str, prefix: str, description: str) -> None:
        self.blueprint = _Blueprint(name, __name__, url_prefix=prefix, description=description)
        self.job_schemas: dict[str, type[Schema]] = {}
        self.queues: dict[str, QueueName] = {}
        """By the whole path of each route that submits jobs."""

    def job(
        self,
        path: str,
        body: type[Schema] | None,
        result: type[Schema],
        query: type[Schema] = WaitQuery,
    ) -> Callable[[_Handler], _Handler]:
        """Submits the job kind that is named like its address: `klondike/solve`.

        The decorated function turns a checked body into a payload, or raises InputError.
        With no `body`, it is given the checked query, and reads the body itself.
        """
        address = self.blueprint.url_prefix + path
        name = address.removeprefix("/v1/")
        kind = BULK_KINDS.get(name) or KINDS[name]
        self.queues[address] = kind.queue
        schema = self.job_schemas[kind.name] = job_schema(kind.name, result)

        def decorate(to_payload: _Handler) -> _Handler:
            read = partial(aside_if_heavy, to_payload) if body else to_payload

            @wraps(to_payload)
            def submit(*checked: Document) -> Response:
                job = admit(kind, lambda: read(checked[0]))
                job = wait_for(job, seconds_to_wait(checked[-1].get("wait")))
                response = show_job(job)
                response.status_code = HTTPStatus.OK if job.has_ended else HTTPStatus.ACCEPTED
                response.location = job_address(job)
                return response

            view = self.blueprint.alt_response(
                202, schema=schema, description="The job is accepted.", headers=documenting.LOCATION
            )(submit)
            ended = "The job ended while the reply was held."
            problems = [*documenting.BODY_PROBLEMS, 503]
            self.route("POST", path, schema, ended, body=body, query=query, problems=problems)(view)
            return to_payload

        return decorate

    def question(
        self, path: str, body: type[Schema], answer: type[Schema]
    ) -> Callable[[_Handler], _Handler]:
        """A POST that takes no search, and so is answered at once by the decorated function."""

        def decorate(handler: _Handler) -> _Handler:
            view = wraps(handler)(lambda request, _: jsonify(aside_if_heavy(handler, request)))
            self.route("POST", path, answer, "The answer.", body=body, query=AtOnceQuery)(view)
            return handler

        return decorate

    def download(
        self, path: str, media_type: str, query: type[Schema], problems: Iterable[int]
    ) -> Callable[[_View], _View]:
        """A GET whose answer is text rather than JSON."""
        text = {"type": "string"}
        return self.route(
            "GET", path, text, "The file.", query=query, problems=problems, media_type=media_type
        )

    def route(
        self,
        method: str,
        path: str,
        answer: type[Schema] | Document | str,
        description: str,
        *,
        body: type[Schema] | None = None,
        query: type[Schema] | None = None,
        problems: Iterable[int] = (),
        media_type: str | None = None,
    ) -> Callable[[_View], _View]:
        """Any route. The view gets the checked `body`, then the checked `query`.

        `answer` only documents: passing a solution through marshmallow takes longer than finding
        it, so the tests check answers against their schemas instead.
        """
        blueprint = self.blueprint
        statuses = {
            *problems,
            *(documenting.BODY_PROBLEMS if body else ()),
            *([422] if query else ()),
        }
        if blueprint.url_prefix:
            statuses.update(documenting.ACCESS_PROBLEMS)
        responses = {status: documenting.problem_response(status) for status in sorted(statuses)}
        responses |= documenting.SERVER_REFUSALS
        headers = []
        if query is not None and issubclass(query, WaitQuery):
            headers.append(documenting.PREFER)
            if method == "POST":
                headers.append(documenting.RETRY_KEY)

        def decorate(function: _View) -> _View:
            view = blueprint.response(
                200, answer, description=description, content_type=media_type
            )(function)
            if query:
                view = blueprint.arguments(query(), location="query", unknown=RAISE)(view)
            if body:
                view = blueprint.arguments(body())(view)
            view = blueprint.doc(
                operationId=f"{blueprint.name}_{function.__name__}",
                responses=responses,
            )(view)
            blueprint.route(path, methods=[method], parameters=headers or None)(view)
            return function

        return decorate

"""flask-smorest, without the error and pagination schemas that it adds to the OpenAPI document.

It has no options for that, so this module, and no other, overrides private methods of it.
"""

from typing import Any

import flask_smorest

from service.api.body import Parser


class Api(flask_smorest.Api):  # type: ignore[misc]
    DEFAULT_ERROR_RESPONSE_NAME = None

    def _register_responses(self) -> None:
        """Leave out the library's `Error` schema: errors here are problem documents."""

    def _register_pagination_header(self) -> None:
        """Leave out the library's `PaginationMetadata` schema: no route sends that header."""


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    ARGUMENTS_PARSER = Parser()

    def _prepare_arguments_doc(self, *arguments: Any, **options: Any) -> Any:
        """Leave out the library's 422 response, which is not a problem document."""
        operation = super()._prepare_arguments_doc(*arguments, **options)
        operation.pop("responses", None)
        return operation

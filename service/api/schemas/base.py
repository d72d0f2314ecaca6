"""The bases of every schema, and how OpenAPI describes a field to generators of clients."""

from collections.abc import Iterable
from typing import Any

from marshmallow import EXCLUDE, Schema, fields, validate

from solver.checks import unknown_field
from solver.documents import Document


def about(description: str, **schema: object) -> dict[str, object]:
    """A field's metadata. `optional=True` marks a field that an answer may lack.

    With `named`, its type gets that name in OpenAPI, and so in generated clients.
    """
    return {"description": description, **schema}


class Choice(fields.String):
    """One of some words, such as the members of a StrEnum, whose name their type then has."""

    def __init__(
        self, description: str, choices: Iterable[str], *, optional: bool = False, **options: Any
    ) -> None:
        named = choices.__name__ if isinstance(choices, type) else None
        metadata = about(description, optional=optional, named=named)
        super().__init__(
            metadata=metadata, validate=validate.OneOf([*map(str, choices)]), **options
        )


class Request(Schema):
    """Refuses unknown fields. Its messages follow a field's name: "deal: is required"."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.error_messages["type"] = "must be a JSON object"
        self.error_messages["unknown"] = unknown_field(self.fields)

    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        messages = {"required": "is required", "null": "may not be null"}
        field_obj.error_messages = {**field_obj.error_messages, **messages}


class Answer(Schema):
    """Documents an answer. Every field is always there, unless it is marked optional."""

    class Meta:
        unknown = EXCLUDE  # Clients must allow for the fields of later releases.

    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        field_obj.required = not field_obj.metadata.get("optional")


def describe_field(converter: Any, field: Any, ret: Document, **_: object) -> Document:
    """An attribute function for apispec: it amends `ret`, the field's description so far."""
    if hasattr(field, "to_openapi"):
        return dict(field.to_openapi(converter))
    if name := field.metadata.get("named"):
        schema = {key: ret.pop(key) for key in list(ret) if key != "description"}
        return named_type(converter, name, schema)
    return {}


def named_type(converter: Any, name: str, schema: Document) -> Document:
    """A reference to a type, which becomes a component.

    Left inline, each use would be a type of its own in a client, and one that may be null three.
    """
    components = converter.spec.components
    if name not in components.schemas:
        components.schema(name, schema)
    elif components.schemas[name] != schema:
        raise ValueError(f"two types are named {name}")
    return {"$ref": f"#/components/schemas/{name}"}

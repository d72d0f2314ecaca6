"""The answers of the probes."""

from marshmallow import fields

from service.api.schemas.base import Answer, Choice, about


class Health(Answer):
    status = Choice("Anything else is an error status.", ["ok"])


class Readiness(Health):
    workers = fields.Dict(
        values=fields.Integer(), metadata=about("The number of live workers on each queue.")
    )

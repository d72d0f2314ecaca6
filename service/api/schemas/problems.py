"""The one shape of every error."""

from marshmallow import fields

from service.api.schemas.base import Answer, Choice, about
from solver.errors import ErrorCode

_FIELD = "The part of the request at fault, such as `rules.draw`."


class Fault(Answer):
    field = fields.String(allow_none=True, metadata=about(_FIELD))
    cause = fields.String()
    code = Choice("Set for a refusal that a program may want to mend.", ErrorCode, optional=True)


class Problem(Answer):
    type = fields.String(
        metadata=about(
            "For programs. With status 422 it is `urn:dealwise:problem:` and `invalid-request`, "
            "`unreadable`, `impossible-position`, `illegal-move` or `unseen-card`. "
            "With 503 it may end in `busy`, `store-full` or `store-down`. "
            "Otherwise it is `about:blank`, and the status says it all."
        )
    )
    title = fields.String()
    status = fields.Integer()
    detail = fields.String(metadata=about("For people: what is wrong, and where."))
    field = fields.String(allow_none=True, metadata=about(_FIELD, optional=True))
    errors = fields.List(
        fields.Nested(Fault), metadata=about("Each fault that was found, up to ten.", optional=True)
    )

"""What every bulk job shares."""

from marshmallow import Schema, fields

from service.api.schemas.base import Answer, Choice, about


class _Progress(Answer):
    done = fields.Integer()
    total = fields.Integer(metadata=about("For a hunt with a time limit, an estimate."))
    unit = Choice("What `done` and `total` count.", ["deals", "games"])
    seconds_left = fields.Float(
        allow_none=True, metadata=about("At the recent rate. Null until there is one.")
    )


def progress_field(result: type[Schema]) -> fields.Nested:
    """That of `Survey` is named SurveyProgress."""
    meaning = about("The result so far, which a cancelled job keeps. Null once it has succeeded.")
    partial = fields.Nested(result, allow_none=True, metadata=meaning)
    schema = _Progress.from_dict({"partial": partial}, name=f"{result.__name__}Progress")
    return fields.Nested(schema, allow_none=True, metadata=about("Null until the work is cut up."))

"""What one job may spend."""

from marshmallow import fields, validates

from service.api.schemas.base import Integer, Number, Request, about, check_at_most
from service.api.state import current_settings
from solver.documents import Document

_MOST_STATES = 2**53


class TimeLimit(Request):
    seconds = Number(
        "Time to compute for. Unless the server is set otherwise: 10 by default, 600 at most.",
        positive=True,
    )

    @validates("seconds")
    def _check_seconds(self, seconds: float, **_: object) -> None:
        check_at_most(seconds, current_settings().max_search_seconds)


class SearchLimits(TimeLimit):
    states = Integer(
        "Positions to search. Unlike time, it gives the same answer on any machine.",
        1,
        _MOST_STATES,
        allow_none=True,
    )


def limits_field(schema: type[TimeLimit]) -> fields.Nested:
    return fields.Nested(schema, metadata=about("Spending a limit gives `unknown`, not an error."))


def limits_of(request: Document) -> Document:
    """The request's limits with the server's default filled in, as a payload holds them."""
    settings = current_settings()
    seconds = min(settings.default_search_seconds, settings.max_search_seconds)
    return {"seconds": seconds, **request.get("limits", {})}

"""Hints for a game of Klondike."""

from marshmallow import fields

from service.api.schemas.base import Answer, Choice, about
from service.api.schemas.game import GameAnswer, GameRequest, Move
from service.api.schemas.limits import SearchLimits, limits_field
from service.api.schemas.solve import Stats
from solver.klondike.verdict import Verdict


class HintRequest(GameRequest):
    limits = limits_field(SearchLimits)


class Option(Answer):
    move = fields.Nested(Move, metadata=about("The play."))
    steps = fields.List(fields.Nested(Move), metadata=about("Any draws, and then the play."))
    reason = fields.String(metadata=about("What it does, as in `turns a card in column 6`."))
    verdict = Choice("Of the position after it.", Verdict)


class Hint(GameAnswer):
    move = fields.Nested(Move, allow_none=True, metadata=about("Null if won or stuck."))
    steps = fields.List(
        fields.Nested(Move), metadata=about("`move`, and on up to and including the next play.")
    )
    verdict = Choice("Of the position before the move.", Verdict)
    stuck = fields.Boolean(metadata=about("True if no series of moves gets anywhere."))
    reason = fields.String(metadata=about("A sentence."))
    options = fields.List(fields.Nested(Option), metadata=about("Each distinct play, best first."))
    stats = fields.Nested(Stats)

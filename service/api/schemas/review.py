"""The review of a game of Klondike."""

from marshmallow import fields

from service.api.schemas.base import Choice, about
from service.api.schemas.game import GameAnswer, GameRequest, Move, Position
from service.api.schemas.limits import SearchLimits, limits_field
from service.api.schemas.solve import Stats
from solver.klondike.verdict import Verdict


class ReviewRequest(GameRequest):
    limits = limits_field(SearchLimits)


class Review(GameAnswer):
    losing_move = fields.Integer(
        allow_none=True,
        metadata=about("Index into `moves`, from 0. Null unless a move is proven to have lost."),
    )
    better = fields.Nested(
        Move, allow_none=True, metadata=about("A move that keeps the win in its place.")
    )
    better_steps = fields.List(
        fields.Nested(Move), metadata=about("`better`, and on up to and including the next play.")
    )
    reason = fields.String(metadata=about("A sentence. It counts moves from 1."))
    start_verdict = Choice("Before the first move.", Verdict)
    verdicts = fields.List(Choice("", Verdict), metadata=about("One after each move."))
    start = fields.Nested(Position, metadata=about("As it was read, before the moves."))
    stats = fields.Nested(Stats)

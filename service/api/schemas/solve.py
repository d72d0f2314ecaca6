"""Solving a game of Klondike."""

from marshmallow import fields

from service.api.schemas.base import Answer, Boolean, Choice, about
from service.api.schemas.game import GameAnswer, GameRequest, Move
from service.api.schemas.grades import Grade
from service.api.schemas.limits import SearchLimits, limits_field
from solver.klondike.solve import Goal
from solver.klondike.verdict import Verdict


class SolveRequest(GameRequest):
    goal = Choice("What to find; a verdict alone is quickest.", Goal, load_default="solution")
    grade = Boolean("Whether to say how hard the game is.", load_default=False)
    limits = limits_field(SearchLimits)


class Stats(Answer):
    states = fields.Integer(metadata=about("Positions searched."))
    seconds = fields.Float()


class Solution(GameAnswer):
    verdict = Choice("`unknown` if a limit was spent first.", Verdict)
    solution = fields.List(
        fields.Nested(Move),
        allow_none=True,
        metadata=about("Null unless the game is winnable and the goal asks for moves."),
    )
    reason = fields.String(metadata=about("A sentence."))
    optimal = fields.Boolean(metadata=about("True only if no solution is shorter, by proof."))
    grade = fields.Nested(
        Grade,
        allow_none=True,
        metadata=about("If asked for. Null unless the game is winnable.", optional=True),
    )
    stats = fields.Nested(Stats)

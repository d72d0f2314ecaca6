"""Solving a game of Klondike."""

from marshmallow import fields

from service.api.schemas.base import Answer, Boolean, Choice, about
from service.api.schemas.game import GameAnswer, GameRequest, Move
from service.api.schemas.grades import Grade
from service.api.schemas.limits import SearchLimits, limits_field
from solver.klondike.solve import Goal
from solver.klondike.verdict import Verdict


class SolveRequest(GameRequest):
    goal = Choice(
        "A `verdict` alone is quickest. `solution` adds a short win. `shortest` improves that "
        "until a limit is spent, and `furthest` finds the most cards that can go home; "
        "while they work, the job's `progress` is the result so far.",
        Goal,
        load_default="solution",
    )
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
        metadata=about(
            "A win, if there is one and the goal asks for moves. "
            "For `furthest`, always the way to `max_foundation_cards`."
        ),
    )
    reason = fields.String(metadata=about("A sentence."))
    max_foundation_cards = fields.Integer(
        allow_none=True,
        metadata=about("For `furthest`, the most cards that were found to go home. Else null."),
    )
    optimal = fields.Boolean(
        metadata=about(
            "True only by proof: that no win is shorter or, for `furthest`, "
            "that no more cards can go home."
        )
    )
    grade = fields.Nested(
        Grade,
        allow_none=True,
        metadata=about("If asked for. Null unless the game is winnable.", optional=True),
    )
    stats = fields.Nested(Stats)

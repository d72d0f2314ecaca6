"""What sampled win rates and grades look like."""

from marshmallow import fields

from service.api.schemas.base import Answer, Choice, about
from solver.klondike.grades import GAMES, Difficulty

DIFFICULTIES = ", ".join(f"`{level}` from {level.least_wins}" for level in Difficulty)


class Interval(Answer):
    """Wilson's interval for a rate."""

    low = fields.Float()
    high = fields.Float()
    confidence = fields.Float()


class Grade(Answer):
    difficulty = Choice(f"By the casual player's wins in {GAMES}: {DIFFICULTIES}.", Difficulty)
    win_rate = fields.Float(
        metadata=about(
            "How often a casual player who sees no hidden card wins. "
            "That player is a model, which has not been measured against people."
        )
    )
    interval = fields.Nested(Interval, metadata=about("Wilson's interval for `win_rate`."))

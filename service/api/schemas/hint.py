"""Hints for a game of Klondike."""

from marshmallow import fields

from service.api.schemas.base import Answer, Boolean, Choice, Integer, about
from service.api.schemas.game import GameAnswer, GameRequest, Move
from service.api.schemas.grades import Interval
from service.api.schemas.limits import SearchLimits, limits_field
from service.api.schemas.solve import Stats
from solver.documents import MAX_SEED
from solver.klondike.hint import DEFAULT_SAMPLES, DEFAULT_SEED, MAX_SAMPLES
from solver.klondike.verdict import Verdict


class HintRequest(GameRequest):
    peek = Boolean(
        "False asks for a fair hint, which uses no face-down card. So does any `??` in the deal. "
        "The stock's order counts as known, unless it is given as `??`.",
        load_default=True,
    )
    seed = Integer("For a fair hint: chooses the samples.", 0, MAX_SEED, load_default=DEFAULT_SEED)
    samples = Integer(
        "For a fair hint: the most layouts of the unseen cards to try a play on.",
        1,
        MAX_SAMPLES,
        load_default=DEFAULT_SAMPLES,
    )
    limits = limits_field(SearchLimits)


class _Prospects(Answer):
    win_chance = fields.Float(
        metadata=about(
            "In a fair hint, in place of `verdict`: the share of sampled layouts of the unseen "
            "cards that a careful player, who cannot see them either, goes on to win.",
            optional=True,
        )
    )
    interval = fields.Nested(
        Interval, metadata=about("Wilson's interval for `win_chance`.", optional=True)
    )
    samples = fields.Integer(metadata=about("Layouts behind `win_chance`.", optional=True))


class Option(_Prospects):
    move = fields.Nested(Move, metadata=about("The play, or the draw that shows a `??`."))
    steps = fields.List(fields.Nested(Move), metadata=about("Any draws, and then the play."))
    reason = fields.String(metadata=about("What it does, as in `turns a card in column 6`."))
    verdict = Choice("When peeking: of the position after it.", Verdict, optional=True)


class Hint(GameAnswer, _Prospects):
    move = fields.Nested(Move, allow_none=True, metadata=about("Null if won or stuck."))
    steps = fields.List(
        fields.Nested(Move),
        metadata=about("`move`, and on up to and including the next play or the draw of a `??`."),
    )
    verdict = Choice("When peeking: of the position before the move.", Verdict, optional=True)
    seed = fields.Integer(metadata=about("In a fair hint.", optional=True))
    stuck = fields.Boolean(metadata=about("True if no series of moves gets anywhere."))
    reason = fields.String(metadata=about("A sentence."))
    options = fields.List(fields.Nested(Option), metadata=about("Each distinct play, best first."))
    stats = fields.Nested(Stats)

"""Klondike jobs for a player who may not see every card: hint and odds."""

from typing import Any

from marshmallow import fields

from service.api.schemas.base import Answer, Boolean, Choice, Integer, about
from service.api.schemas.game import GameAnswer, GameRequest, Move, Position
from service.api.schemas.klondike import Interval, Stats
from service.api.schemas.limits import SearchLimits, budget_field
from service.api.schemas.position import Place
from solver.klondike import hint, odds
from solver.klondike.formats import Reading
from solver.klondike.hint import DEFAULT_SAMPLES, DEFAULT_SEED, MAX_SAMPLES, Aim, ReasonCode
from solver.klondike.verdict import Verdict
from solver.seeds import MAX_SEED


class HintRequest(GameRequest[hint.HintRequest]):
    peek = Boolean(
        "False asks for a fair hint, which uses no face-down card. So does any `??` in the deal. "
        "The stock's order counts as known, unless it is given as `??`.",
        load_default=True,
    )
    remember = Boolean(
        "For a fair hint: face-down cards that are named count as known, and only `??` is sampled.",
        load_default=False,
    )
    undo = Boolean(
        "The player remembers, and may take back any of `moves`. Such hints win every deal that "
        "can be won, and prove the others lost.",
        load_default=False,
    )
    aim = Choice(
        "`cards` plays for the most cards home, as Vegas scoring pays.", Aim, load_default="win"
    )
    seed = Integer("For a fair hint: chooses the samples.", 0, MAX_SEED, load_default=DEFAULT_SEED)
    samples = Integer(
        "For a fair hint: the most layouts of the unseen cards to try a play on.",
        1,
        MAX_SAMPLES,
        load_default=DEFAULT_SAMPLES,
    )
    budget = budget_field(SearchLimits)

    def build_for(self, reading: Reading, **options: Any) -> hint.HintRequest:
        options["aim"] = Aim(options["aim"])
        return hint.HintRequest(reading.start, reading.moves, **options, name=reading.name)


class _Advice(Answer):
    win_chance = fields.Float(
        metadata=about(
            "In a fair hint, in place of `verdict`: the chance of winning by following the hints.",
            optional=True,
        )
    )
    interval = fields.Nested(Interval, metadata=about("For `win_chance`.", optional=True))
    samples = fields.Integer(metadata=about("Layouts behind `win_chance`.", optional=True))
    expected_cards = fields.Float(
        metadata=about(
            "In a fair hint with the aim `cards`: the mean at home in the end.",
            optional=True,
        )
    )
    cards_interval = fields.Nested(Interval, metadata=about("For `expected_cards`.", optional=True))
    max_foundation_cards = fields.Integer(
        metadata=about(
            "When peeking: the cards that following the hints brings home. A hint has it in a "
            "lost game, and its options with the aim `cards`.",
            optional=True,
        )
    )
    reason_code = Choice("`reason`, for an app to word itself.", ReasonCode)


class Option(_Advice):
    move = fields.Nested(Move, metadata=about("The play, or the draw that shows a `??`."))
    steps = fields.List(fields.Nested(Move), metadata=about("Any draws, and then the play."))
    reason = fields.String(metadata=about("What it does, as in `turns a card in column 6`."))
    verdict = Choice("When peeking: of the position after it.", Verdict, optional=True)


class Hint(GameAnswer, _Advice):
    move = fields.Nested(Move, allow_none=True, metadata=about("The first of `steps`, if any."))
    steps = fields.List(
        fields.Nested(Move),
        metadata=about(
            "Up to and including the next play or the draw of a `??`. With `undo`, they follow "
            "the retreat, and run up to and including the move that shows a `??`, or to the end."
        ),
    )
    verdict = Choice(
        "When peeking: of the position before the move. With `undo`: of the deal before `moves`.",
        Verdict,
        optional=True,
    )
    undo = fields.Integer(
        metadata=about("With `undo`: how many of `moves` to take back first.", optional=True)
    )
    shows = fields.Nested(
        Place,
        allow_none=True,
        metadata=about("With `undo`: the `??` of `start` that the last step shows.", optional=True),
    )
    start = fields.Nested(
        Position, metadata=about("With `undo`: the deal as it was read.", optional=True)
    )
    moves = fields.List(
        fields.Nested(Move), metadata=about("With `undo`: as they were read.", optional=True)
    )
    take_back = fields.Integer(
        allow_none=True,
        metadata=about(
            "When peeking at a lost game: how many of `moves` to take back, to reach the last "
            "position that can be won. Null if none is found, and in any other hint.",
            optional=True,
        ),
    )
    seed = fields.Integer(metadata=about("In a fair hint, and with `undo`.", optional=True))
    stuck = fields.Boolean(metadata=about("True if the game is not won, and nothing is to gain."))
    reason = fields.String(metadata=about("A sentence."))
    options = fields.List(
        fields.Nested(Option),
        metadata=about(
            "Each distinct play: the advised one, then the best first. None with `undo`."
        ),
    )
    stats = fields.Nested(Stats)


class OddsRequest(GameRequest[odds.OddsRequest]):
    seed = Integer("Chooses the samples.", 0, MAX_SEED, load_default=DEFAULT_SEED)
    samples = Integer(
        "Layouts of the unseen cards to decide. If left out, as many as a quick answer allows.",
        1,
        MAX_SAMPLES,
        allow_none=True,
    )
    budget = budget_field(SearchLimits, "Spending a limit gives fewer samples, not an error.")

    def build_for(self, reading: Reading, **options: Any) -> odds.OddsRequest:
        return odds.OddsRequest(reading.game, **options, name=reading.name)


class Odds(GameAnswer):
    verdict = Choice("`unknown` unless one verdict is proved for every layout.", Verdict)
    winnable_share = fields.Float(
        allow_none=True,
        metadata=about(
            "Of the decided layouts, the share that a player who knew them could win. "
            "Null if a limit was spent before any was decided."
        ),
    )
    win_chance = fields.Float(
        allow_none=True,
        metadata=about(
            "The chance of a player who cannot undo, and follows the hints. "
            "Null if a limit was spent first.",
            optional=True,
        ),
    )
    interval = fields.Nested(
        Interval, metadata=about("For `winnable_share`. Undecided layouts widen it.")
    )
    samples = fields.Integer(metadata=about("Layouts that were tried. A proof may need none."))
    undecided = fields.Integer(metadata=about("Those of them that were not decided."))
    exact = fields.Boolean(metadata=about("True if the share covers all layouts."))
    reason = fields.String(metadata=about("A sentence."))
    seed = fields.Integer()
    stats = fields.Nested(Stats)

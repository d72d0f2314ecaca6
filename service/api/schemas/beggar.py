"""One game of Beggar-My-Neighbour."""

from typing import get_args

from marshmallow import fields

from service.api.schemas.base import Answer, Boolean, Choice, Integer, Number, Request, about
from service.api.schemas.limits import TimeLimit, limits_field
from solver.beggar.decks import SPLITS
from solver.beggar.hands import Player
from solver.beggar.simulate import (
    DEFAULT_SECONDS_PER_CARD,
    MAX_SECONDS_PER_CARD,
    MAX_STOP,
    MAX_TRACE_TRICKS,
    Outcome,
)

_PLAYERS = get_args(Player)


class DeckRequest(Request):
    deck = fields.Raw(
        required=True,
        metadata=about(
            "One deck, top card first, or two hands: joined by `/`, or as `first` and `second`. "
            "Cards are `J`, `Q`, `K`, `A` and `-` for any other, or ranks, or full cards.",
            type=["string", "array", "object"],
            examples=["---AJ--Q---------QAKQJJ-QK/-----A----KJ-K--------A---"],
        ),
    )
    split = Choice(
        "How one deck is shared. `cut`, the default, gives the top cards to the first player in "
        "order. `alternate` deals them one at a time, so that the last dealt lies on top.",
        SPLITS,
        allow_none=True,
    )
    cut_at = Integer(
        "Cards that a cut gives the first player; half by default.", 1, allow_none=True
    )


class SimulateRequest(DeckRequest):
    stop_after_cards = Integer(
        "Stop once this many cards are laid. Whoever holds more wins.", 0, MAX_STOP, allow_none=True
    )
    stop_after_minutes = Number(
        "Stop after this long, at `seconds_per_card`.", most=MAX_STOP, allow_none=True
    )
    seconds_per_card = Number(
        "The players' pace.",
        positive=True,
        most=MAX_SECONDS_PER_CARD,
        load_default=DEFAULT_SECONDS_PER_CARD,
    )
    trace = Boolean(f"List the first {MAX_TRACE_TRICKS:,} tricks.", load_default=False)
    limits = limits_field(TimeLimit)


class Length(Answer):
    cards = fields.Integer()
    tricks = fields.Integer()


class Loop(Answer):
    lead_in = fields.Nested(Length, metadata=about("What is played before the cycle starts."))
    period = fields.Nested(Length, metadata=about("One turn of the cycle."))


class Hands(Answer):
    first = fields.String()
    second = fields.String()


class Sizes(Answer):
    first = fields.Integer()
    second = fields.Integer()
    pile = fields.Integer(metadata=about("Cards on the table, which count for nobody."))


class Trick(Answer):
    trick = fields.Integer(metadata=about("Counted from 1."))
    cards = fields.Integer(metadata=about("Laid since the game began."))
    first = fields.Integer(metadata=about("Cards in the first hand afterwards."))
    second = fields.Integer(metadata=about("Cards in the second hand afterwards."))
    taken_by = Choice("Null if the game's end or a stop cut it short.", _PLAYERS, allow_none=True)


class Record(Length):
    deck = fields.String()
    holder = fields.String()
    share = fields.Float(metadata=about("This game's cards divided by the record's."))
    beaten = fields.Boolean()


class Simulation(Answer):
    outcome = Choice("`unknown` if a limit was spent first.", get_args(Outcome))
    winner = Choice("For `stopped`, whoever holds more cards.", _PLAYERS, allow_none=True)
    cards = fields.Integer(metadata=about("Cards laid; if `endless`, up to the first repeat."))
    tricks = fields.Integer(metadata=about("An unfinished last trick counts."))
    loop = fields.Nested(Loop, allow_none=True, metadata=about("Set if a cycle was found."))
    duration_seconds = fields.Float(
        allow_none=True, metadata=about("At the given pace. Null if `endless` or `unknown`.")
    )
    seconds_per_card = fields.Float()
    percentile = fields.Float(
        allow_none=True,
        metadata=about("Its place by length among random games, for one pack in equal halves."),
    )
    one_in = fields.Float(
        allow_none=True, metadata=about("One random game in this many lasts at least as long.")
    )
    record = fields.Nested(
        Record, allow_none=True, metadata=about("The longest known game that ends.")
    )
    deck = fields.String(metadata=about("The hands as they were read, in record notation."))
    hands = fields.Nested(Hands)
    final_sizes = fields.Nested(Sizes)
    trace = fields.List(fields.Nested(Trick), allow_none=True)
    trace_truncated = fields.Boolean(metadata=about("Whether the game is longer than its trace."))

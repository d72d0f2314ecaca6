"""Surveys and hunts of Beggar-My-Neighbour."""

from typing import get_args

from marshmallow import ValidationError, fields, validates, validates_schema

from service.api.schemas.base import Answer, Choice, Integer, Request, about, check_at_most
from service.api.schemas.beggar import DeckRequest, Length, Loop, Record
from service.api.schemas.limits import TimeLimit
from service.api.state import current_settings
from solver.beggar.hands import Player
from solver.beggar.hunt import CHUNK_GAMES
from solver.documents import MAX_SEED, Document

_MOST_GAMES = "Unless the server is set otherwise, 100 billion at most."


class _Seeded(Request):
    seed = Integer("Chooses the deals; random if left out.", 0, MAX_SEED, allow_none=True)


class _Games(Request):
    @validates("games")
    def _check_games(self, games: int, **_: object) -> None:
        check_at_most(games, current_settings().max_games)


class SurveyRequest(_Seeded, _Games):
    games = Integer(f"Random games to play. {_MOST_GAMES}", 1, required=True)


class HuntLimits(TimeLimit, _Games):
    games = Integer(
        f"Deals to sample, rounded up to a multiple of {CHUNK_GAMES:,}. Unlike time, it gives the "
        f"same result with any workers. {_MOST_GAMES}",
        1,
    )


class HuntRequest(_Seeded, DeckRequest):
    deck = fields.Raw(
        allow_none=True,
        metadata=about(
            "One whole pack, as `simulate` takes it. Deals that lead into its game are sought too.",
            type=["string", "array", "object"],
            examples=["A-QK------Q----KA-----J---/-JAK----A--Q----J---QJ--K-"],
        ),
    )
    limits = fields.Nested(
        HuntLimits,
        metadata=about("The first that is spent ends the hunt. `games` alone has no time limit."),
    )

    @validates_schema
    def _check_split(self, request: Document, **_: object) -> None:
        for name in ("split", "cut_at"):
            if request.get(name) is not None and request.get("deck") is None:
                raise ValidationError("needs a deck", name)


class Find(Length):
    deck = fields.String(metadata=about("In record notation. It was replayed before it was given."))
    winner = Choice("Null if the game is endless.", get_args(Player), allow_none=True)
    loop = fields.Nested(Loop, allow_none=True)
    percentile = fields.Float(allow_none=True)
    one_in = fields.Float(allow_none=True)


class _Finds(Answer):
    longest = fields.List(fields.Nested(Find), metadata=about("Up to ten, the longest first."))
    endless = fields.List(fields.Nested(Find), metadata=about("Up to a hundred."))


class Bin(Answer):
    min_cards = fields.Integer()
    max_cards = fields.Integer()
    games = fields.Integer()


class Survey(_Finds):
    games = fields.Integer()
    seed = fields.Integer()
    mean_cards = fields.Float(allow_none=True, metadata=about("Over the games that finish."))
    mean_tricks = fields.Float(allow_none=True)
    stdev_cards = fields.Float(allow_none=True)
    median_cards = fields.Integer(allow_none=True)
    percentiles = fields.Dict(
        values=fields.Integer(),
        metadata=about("For each percentage, the cards that so many games do not exceed."),
    )
    distribution = fields.List(fields.Nested(Bin))
    first_player_wins = fields.Integer()
    first_player_share = fields.Float(allow_none=True)
    endless_games = fields.Integer()


class Start(_Finds):
    deck = fields.String()


class Hunt(_Finds):
    seed = fields.Integer()
    games = fields.Integer(metadata=about("Deals sampled. As `limits.games`, it repeats the hunt."))
    played_backwards = fields.Integer(metadata=about("Games long enough to be followed back."))
    record = fields.Nested(Record, allow_none=True, metadata=about("Beside the longest found."))
    start = fields.Nested(
        Start, allow_none=True, metadata=about("The given deck, and deals that lead into its game.")
    )

"""The schemas of a position and a move, which write their own JSON."""

from marshmallow import fields, validate

from service.api.schemas.base import Answer, Choice, about
from solver.cards import SUITS
from solver.klondike.moves import Pile
from solver.klondike.position import COLUMNS

_ALL_SUITS = {"minProperties": len(SUITS), "maxProperties": len(SUITS)}


def _cards(description: str) -> fields.List[str]:
    card = fields.String(validate=validate.Regexp(r"^([A2-9TJQK][CDHS]|\?\?)$"))
    return fields.List(card, metadata=about(description))


class Column(Answer):
    down = _cards("Face down, the buried card first.")
    up = _cards("Face up, the buried card first.")


class Position(Answer):
    tableau = fields.List(fields.Nested(Column), validate=validate.Length(equal=COLUMNS))
    stock = _cards("The next to be drawn first.")
    waste = _cards("The playable card last.")
    foundations = fields.Dict(
        # As a property, D would clash with a variable in openapi-python-client's code.
        values=fields.Integer(),
        metadata=about(
            "Cards at home in each suit: `C`, `D`, `H` and `S`.", named="Foundations", **_ALL_SUITS
        ),
    )
    current_pass = fields.Integer(metadata=about("Counted from 1."))


class Move(Answer):
    action = Choice("Only `move` has a card and piles.", ["draw", "recycle", "move"])
    card = fields.String(metadata=about("The highest card of the run.", optional=True))
    source = Choice("Where it lies.", Pile, data_key="from", optional=True)
    to = Choice("Where it goes.", (pile for pile in Pile if pile is not Pile.WASTE), optional=True)
    notation = fields.String(metadata=about("`draw`, `recycle`, `9H-t5` or `AS-f`."))
    text = fields.String(metadata=about("A sentence."))

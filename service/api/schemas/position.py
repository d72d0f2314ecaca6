"""Showing and exporting a position of Klondike."""

from marshmallow import fields

from service.api.schemas.base import Choice, about
from service.api.schemas.game import GameAnswer, GameRequest, Move, Named
from service.positions import EXPORTS


class PositionAnswer(GameAnswer):
    text = fields.String(metadata=about("`position` on one line, fit for a URL or a shell."))
    start = fields.String(metadata=about("The position before the moves, likewise."))
    format = fields.String(metadata=about("The format that `deal` was read as."))
    moves = fields.List(fields.Nested(Move), metadata=about("The moves as they were read."))
    legal_moves = fields.List(fields.Nested(Move), metadata=about("Pointless ones included."))
    stuck = fields.Boolean(
        metadata=about(
            "True if no series of moves turns a card, plays one from the stock or waste, "
            "or gets more cards home."
        )
    )
    won = fields.Boolean()


class ExportRequest(GameRequest):
    to = Choice(
        "A format for the position after the moves, or `letters` for the moves themselves as "
        "MinimalKlondike writes them.",
        EXPORTS,
        required=True,
    )


class Export(Named):
    format = Choice("The request's `to`.", EXPORTS)
    text = fields.String()

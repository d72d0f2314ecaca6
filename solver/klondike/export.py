"""A position or its moves, written for another program."""

from dataclasses import dataclass
from typing import Annotated

from solver.fields import Choices, Input, Output
from solver.klondike.formats import EXPORT_FORMATS, write_letters, write_position
from solver.klondike.requests import DealResult, GameRequest
from solver.requests import Context

_LETTERS = "letters"
_EXPORTS = Choices((*EXPORT_FORMATS, _LETTERS), "ExportFormat")


@dataclass(frozen=True, slots=True)
class Export(DealResult):
    format: Annotated[str, _EXPORTS, Output("The request's `to`.")]
    text: str

    def __repr__(self) -> str:
        return f"<Export: {self.format}>"


@dataclass(frozen=True, kw_only=True)
class ExportRequest(GameRequest[Export]):
    """Write a Klondike position or its moves for another program."""

    to: Annotated[
        str,
        _EXPORTS,
        Input(
            "A format for the position after the moves, or `letters` for the moves themselves as "
            "MinimalKlondike writes them."
        ),
    ] = "text"

    def answer(self, context: Context) -> Export:
        start, moves, game = self.reading.start, self.reading.moves, self.reading.game
        if self.to == _LETTERS:
            return Export(self.to, write_letters(start, moves))
        return Export(self.to, write_position(game.position, self.to, game.rules))

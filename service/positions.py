"""The two answers that take no search, as both the API and the command line give them."""

from solver.documents import Document
from solver.klondike.formats import EXPORT_FORMATS, Reading, write_letters, write_position
from solver.klondike.stuck import is_stuck
from workers.kinds.games import game_payload, with_deal_name

_LETTERS = "letters"
EXPORTS = (*EXPORT_FORMATS, _LETTERS)


def describe_position(reading: Reading, most_tables: int | None = None) -> Document:
    """How a deal and its moves were read, and what can be played next."""
    game = reading.game
    return {
        **game_payload(reading),
        "text": write_position(game.position, "text"),
        "start_text": write_position(reading.start.position, "text"),
        "format": reading.format,
        "moves": [move.to_json() for move in reading.moves],
        "legal_moves": [move.to_json() for move in game.legal_moves()],
        "stuck": is_stuck(game, most_tables),
        "won": game.position.is_won,
    }


def export(reading: Reading, to: str) -> Document:
    """The position after the moves in one of EXPORTS or, for `letters`, the moves themselves."""
    if to == _LETTERS:
        text = write_letters(reading.start, reading.moves)
    else:
        text = write_position(reading.game.position, to, reading.game.rules)
    return with_deal_name({"format": to, "text": text}, reading.name)

"""Reading the game of a Klondike request."""

from service.api.state import current_settings
from solver.documents import Document
from solver.errors import InputError
from solver.klondike.formats import Reading, read_game


def read_request_game(request: Document) -> Reading:
    """What a GameRequest says. Raises InputError."""
    moves = request.get("moves")
    if isinstance(moves, list):
        _check_count(len(moves))
    reading = read_game(
        request["deal"], moves=moves, rules=request.get("rules"), format=request.get("format")
    )
    _check_count(len(reading.moves))  # Text can only be counted once it is read.
    return reading


def _check_count(moves: int) -> None:
    if moves > (most := current_settings().max_moves):
        raise InputError(f"has {moves:,} moves, and the most is {most:,}", "moves")

"""Reading the game of a Klondike request."""

from service.api.state import current_settings
from solver.documents import Document
from solver.klondike.formats import Reading, read_game


def read_request_game(request: Document) -> Reading:
    """What a GameRequest says. Raises InputError."""
    options = {name: request.get(name) for name in ("moves", "rules", "format")}
    return read_game(request["deal"], **options, max_moves=current_settings().max_moves)

"""Routes for one game of Klondike."""

from service import positions
from service.api.games import read_request_game
from service.api.group import RouteGroup
from service.api.schemas.game import GameRequest
from service.api.schemas.klondike import Export, ExportRequest, PositionAnswer
from solver.documents import Document

routes = RouteGroup("klondike", "/v1/klondike", "Verdicts, solutions and hints for Klondike.")


@routes.question("/position", GameRequest, PositionAnswer)
def position(request: Document) -> Document:
    """Show a position and its legal moves

    This is not a job: it is answered at once.
    """
    return positions.describe_position(read_request_game(request))


@routes.question("/export", ExportRequest, Export)
def export(request: Document) -> Document:
    """Write a position or its moves for another program

    This is not a job: it is answered at once.
    """
    return positions.export(read_request_game(request), request["to"])

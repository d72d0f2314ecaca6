"""The positions behind and ahead of a game, for clients that leave the rules to the server."""

from collections.abc import Iterator

from solver.cards import UNSEEN
from solver.documents import Document
from solver.klondike.formats import Reading, write_position
from solver.klondike.moves import COLUMN_PILES, Move
from solver.klondike.play import apply, shows_unseen
from solver.klondike.position import Position

STOCK, WASTE = "stock", "waste"


def trace(reading: Reading) -> list[str]:
    """The start, and the position after each move."""
    positions = [reading.start.position]
    for move in reading.moves:
        positions.append(apply(positions[-1], reading.game.rules, move))
    return [write_position(position, "text") for position in positions]


def previews(reading: Reading) -> list[Document]:
    """Where each legal move leads or, if it turns up a ??, where the deal has that card."""
    return [_preview(reading, move) for move in reading.game.legal_moves()]


def _preview(reading: Reading, move: Move) -> Document:
    after = apply(reading.game.position, reading.game.rules, move)
    if not shows_unseen(after):
        return {"notation": move.notation, "text": write_position(after, "text"), "unseen": None}
    # No move takes an unseen card away or past another, so the nth now is the nth of the deal.
    pairs = zip(_unseen(reading.start.position), _unseen(after), strict=True)
    place = next(dealt for (dealt, _), (_, is_showing) in pairs if is_showing)
    return {"notation": move.notation, "text": None, "unseen": place}


def _unseen(position: Position) -> Iterator[tuple[Document, bool]]:
    """The place of each ??, and whether it shows. Draws keep the order of waste, then stock."""
    piles = [
        (pile.value, down + up, len(down))
        for pile, (down, up) in zip(COLUMN_PILES, position.tableau, strict=True)
    ]
    piles += [(WASTE, position.waste, len(position.waste) - 1), (STOCK, position.stock, -1)]
    for pile, cards, showing in piles:
        for index, card in enumerate(cards):
            if card == UNSEEN:
                yield {"pile": pile, "index": index}, index == showing

"""Going through the stock without playing a card."""

from collections.abc import Iterator

from solver.klondike.moves import DRAW, RECYCLE, Move
from solver.klondike.play import apply, objection
from solver.klondike.position import Position
from solver.klondike.rules import Rules


def keep_drawing(position: Position, rules: Rules) -> Iterator[tuple[tuple[Move, ...], Position]]:
    """After each draw or recycle, the moves so far and the position.

    It goes through the rest of this pass and one more, which show all that drawing ever will.
    """
    moves: tuple[Move, ...] = ()
    while position.stock or RECYCLE not in moves:
        move = DRAW if position.stock else RECYCLE
        if objection(position, rules, move):
            return
        moves, position = (*moves, move), apply(position, rules, move)
        yield moves, position

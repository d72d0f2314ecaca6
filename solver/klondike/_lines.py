"""Lines: plays as the compiled searches give and take them, with no columns and no draws."""

from collections.abc import Iterable
from typing import TypeAlias

from solver.cards import Card
from solver.klondike.game import Game
from solver.klondike.moves import COLUMN_INDEX, Move, Pile, Play
from solver.klondike.play import apply

Line: TypeAlias = list[tuple[Card, bool, Card | None]]
"""For each play: the card, whether it goes home, and the parent for it if that matters."""


def line_of(game: Game, moves: Iterable[Move]) -> Line:
    """Every play among legal `moves`, hops included, with the parent that it lands on.

    It is for `tidy_line`: to `realise`, a hop that names its parent means something else.
    """
    line: Line = []
    position = game.position
    for move in moves:
        if isinstance(move, Play):
            goes_home = move.target is Pile.FOUNDATION
            run = () if goes_home else position.tableau[COLUMN_INDEX[move.target]].up
            line.append((move.card, goes_home, run[-1] if run else None))
        position = apply(position, game.rules, move)
    return line

"""What a player at the table has seen, and can find out."""

from typing import NamedTuple

from solver.cards import PACK, UNSEEN, Card
from solver.klondike.game import Game
from solver.klondike.moves import DRAW, RECYCLE, Move
from solver.klondike.play import apply, objection
from solver.klondike.position import Column, Position


class Look(NamedTuple):
    """The moves that bring a ?? to the top of the waste, and the position then."""

    steps: tuple[Move, ...]
    after: Position


def hide_face_down(game: Game) -> Game:
    tableau = tuple(Column((UNSEEN,) * len(down), up) for down, up in game.position.tableau)
    return Game(game.position._replace(tableau=tableau), game.rules)


def deduce(game: Game) -> Game | None:
    """The game with every card named, if at most one is unseen."""
    position = game.position
    missing = set(PACK).difference(position.cards())
    if len(missing) > 1:
        return None

    def name(cards: tuple[Card, ...]) -> tuple[Card, ...]:
        return tuple(min(missing) if card == UNSEEN else card for card in cards)

    tableau = tuple(Column(name(down), up) for down, up in position.tableau)
    named = position._replace(
        tableau=tableau, stock=name(position.stock), waste=name(position.waste)
    )
    return Game(named, game.rules)


def next_look(game: Game) -> Look | None:
    position = game.position
    if UNSEEN not in position.stock + position.waste:
        return None
    moves: list[Move] = []
    while position.waste[-1:] != (UNSEEN,):
        moves.append(DRAW if position.stock else RECYCLE)
        # The rest of this pass and one more show every card that drawing ever will.
        if moves.count(RECYCLE) > 1 or objection(position, game.rules, moves[-1]):
            return None
        position = apply(position, game.rules, moves[-1])
    return Look(tuple(moves), position)

"""What a player at the table has seen, and can find out."""

from typing import NamedTuple

from solver.cards import PACK, UNSEEN, Card
from solver.klondike._drawing import keep_drawing
from solver.klondike.game import Game
from solver.klondike.moves import Move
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
    looks = (Look(*drawn) for drawn in keep_drawing(game.position, game.rules))
    return next((look for look in looks if look.after.waste[-1:] == (UNSEEN,)), None)

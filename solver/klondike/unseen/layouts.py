"""Layouts: the ways to put the unnamed cards in the places marked ??."""

import random
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, permutations
from math import perm
from typing import Annotated, NamedTuple, TypeAlias

from solver.cards import PACK, UNSEEN, Card
from solver.errors import IllegalMoveError, InputError, UnseenCardError
from solver.fields import Choices, Output
from solver.klondike.game import Game
from solver.klondike.moves import COLUMN_PILES, Move, Play
from solver.klondike.play import play
from solver.klondike.position import Column, Position
from solver.klondike.rules import Rules

Layout: TypeAlias = tuple[Card, ...]
"""A card for each ??: those of the columns, then of the waste, then of the stock.

No move changes that order, so one layout serves a whole line of play. UNSEEN leaves a ?? as it is.
"""

_MOST_LISTED = 5040


class Place(NamedTuple):
    """A place in a position, as its JSON lists it."""

    pile: Annotated[
        str,
        Choices([*COLUMN_PILES, "stock", "waste"]),
        Output("A column means its face-down cards."),
    ]
    offset: Annotated[
        int, Output("From 0, in the order that a position lists the pile.", key="index")
    ]


class Layouts:
    """The layouts of one game."""

    def __init__(self, game: Game) -> None:
        named = set(game.position.cards())
        self.cards: Layout = tuple(card for card in PACK if card not in named)
        """The unnamed cards, which in this order are a layout too."""
        # At draw 1 with unlimited passes any card can be drawn, so the talon's order is no matter.
        any_order = game.rules.draw == 1 and game.rules.passes is None
        face_down = sum(down.count(UNSEEN) for down, _ in game.position.tableau)
        self._ordered = face_down if any_order else len(self.cards)
        self.count = perm(len(self.cards), self._ordered)
        """Of those that differ in a way that can decide the game. All are as likely."""

    @property
    def are_listed(self) -> bool:
        """Whether `sample` gives each layout once, and then ends."""
        return self.count <= _MOST_LISTED

    def sample(self, seed: int) -> Iterator[Layout]:
        """Layouts at random."""
        rng = random.Random(seed)

        def by_chance(_: object) -> float:
            """Python promises that `random` keeps its series, which it does not for `shuffle`."""
            return rng.random()

        if self.are_listed:
            for first in sorted(permutations(self.cards, self._ordered), key=by_chance):
                yield (*first, *(card for card in self.cards if card not in first))
        else:
            while True:
                yield tuple(sorted(self.cards, key=by_chance))


def fill(position: Position, rules: Rules, layout: Layout) -> Game:
    """The game with the cards of `layout` in place of the ??, even of one that has been shown."""
    cards = iter(layout)

    def name(pile: tuple[Card, ...]) -> tuple[Card, ...]:
        if UNSEEN not in pile:
            return pile
        return tuple([next(cards) if card == UNSEEN else card for card in pile])

    tableau, stock, waste, foundations, current_pass = position
    tableau = tuple([Column(name(down), name(up)) for down, up in tableau])
    waste = name(waste)
    return Game(Position(tableau, name(stock), waste, foundations, current_pass), rules)


def shown_index(position: Position) -> int:
    """Where in a layout the ?? is that the last move showed."""
    piles = [
        *((down + up, up[:1]) for down, up in position.tableau),
        (position.waste, position.waste[-1:]),
    ]
    passed = 0
    for pile, shown in piles:
        passed += pile.count(UNSEEN)
        if shown == (UNSEEN,):
            return passed - 1
    raise ValueError("no ?? is shown")


def places(position: Position) -> list[Place]:
    """Each ??, in the order of a layout."""
    columns = zip(COLUMN_PILES, (down for down, _ in position.tableau), strict=True)
    piles = [*columns, ("waste", position.waste), ("stock", position.stock)]
    return [
        Place(str(name), index)
        for name, pile in piles
        for index, card in enumerate(pile)
        if card == UNSEEN
    ]


def name_card(game: Game, index: int, card: Card) -> Game:
    """The game with `card` for the ?? at `index` of a layout. Raises PositionError for a repeat."""
    layout = [UNSEEN] * len(places(game.position))
    layout[index] = card
    return fill(game.position, game.rules, tuple(layout))


def correct_card(
    deal: Game, moves: Iterable[Move], wrong: Card, right: Card
) -> tuple[Game, tuple[Move, ...]]:
    """The deal with `right` where `wrong` was given, and as many of the moves as are then legal.

    If both were given, they change places. Raises InputError if that makes no deal.
    """
    tableau, stock, waste, foundations, current_pass = deal.position
    if not any(wrong in pile for pile in (stock, waste, *chain.from_iterable(tableau))):
        raise InputError(f"{wrong} has not been given.")
    swaps = {wrong: right, right: wrong}

    def swap(pile: tuple[Card, ...]) -> tuple[Card, ...]:
        return tuple(swaps.get(card, card) for card in pile)

    tableau = tuple(Column(swap(down), swap(up)) for down, up in tableau)
    position = Position(tableau, swap(stock), swap(waste), foundations, current_pass)
    corrected, legal = Game(position, deal.rules), []
    with suppress(IllegalMoveError, UnseenCardError):
        for move in moves:
            if isinstance(move, Play):
                move = move._replace(card=swaps.get(move.card, move.card))
            position = play(position, deal.rules, move)
            legal.append(move)
    return corrected, tuple(legal)


def as_seen(game: Game) -> Game:
    """The game with ?? for each card that its player cannot see.

    Those are the face-down cards and, in the first of limited passes, the stock. With unlimited
    passes the player can look through the stock, and a game with ?? says how much of it they know.
    """
    position, rules = game.position, game.rules
    tableau = tuple(Column((UNSEEN,) * len(down), up) for down, up in position.tableau)
    is_stock_hidden = rules.passes and position.current_pass == 1 and not game.has_unseen
    stock = (UNSEEN,) * len(position.stock) if is_stock_hidden else position.stock
    return Game(position._replace(tableau=tableau, stock=stock), rules)

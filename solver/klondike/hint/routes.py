"""Shortest ways to make progress, which is what keeps hints from circling.

Progress is a play that hints never undo, and a game holds only so much of it. A route is some
moves that can be undone, and then such a play. Whoever makes the first move of a route and looks
again finds the rest of it, one move shorter. So an adviser who always starts on the best route,
by a measure that depends only on where a route ends and then on its length, reaches progress.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from solver.cards import Card
from solver.klondike.game import Game
from solver.klondike.hint.candidates import Candidate, Effect, candidates, unsettles
from solver.klondike.moves import COLUMN_INDEX, Move, Pile, Play, length
from solver.klondike.position import Position
from solver.klondike.rules import Rules
from solver.klondike.solve.search import SharedBudget

_SURE_ARRANGEMENTS = 100
"""So many arrangements are tried even if the time is up. They are nearly always enough."""


class Route(NamedTuple):
    plays: tuple[Candidate, ...]

    @property
    def end(self) -> Position:
        return self.plays[-1].after

    @property
    def length(self) -> int:
        return sum(length(play.steps) for play in self.plays)

    @property
    def returns(self) -> int:
        """The cards that it takes back from the foundations."""
        return sum(play.effect is Effect.RETURNS for play in self.plays)


class _Arrangement(NamedTuple):
    """A rearranged table, and the progress that was on offer before the last rearrangement."""

    plays: tuple[Candidate, ...]
    position: Position
    offered: frozenset[tuple[Card, Card | Pile | None]]


_Layer: TypeAlias = list[tuple[_Arrangement, list[Candidate]]]
"""The arrangements with equally many rearrangements, each with its plays."""


class _OutOfTimeError(Exception):
    """Some rearrangements were not tried."""


class Fallback(NamedTuple):
    route: Route | None
    """None if the player is stuck."""
    is_dead_end: bool = False
    """Whether it is proven that no route is left, and so that the game is lost."""


def preference(choice: Candidate) -> tuple[int, ...]:
    """A sort key that puts the best play first. Each draw made towards the play lowers it."""
    column = COLUMN_INDEX.get(choice.play.source)
    hidden = 0 if column is None else len(choice.after.tableau[column].down)
    return choice.effect, -hidden if choice.effect is Effect.TURNS else 0, len(choice.draws)


def ranked_candidates(game: Game) -> list[Candidate]:
    return sorted(candidates(game.position, game.rules), key=preference)


def routes(
    game: Game, budget: SharedBudget, *, returns: bool = True, may_stop: bool = False
) -> Iterator[list[Route]]:
    """The routes with no rearrangement, then one, and so on, for as long as there is time.

    A route is left out if its last rearrangement could as well follow its progress, so whenever
    the game can be won, some route keeps the win. If `returns` is false, no card leaves a
    foundation. If `may_stop`, rearrangements that bring more cards home count as routes too.
    """
    home = sum(game.position.foundations)
    with suppress(_OutOfTimeError):
        for layer in _layers(game, budget, returns):
            fuller = (at for at, _ in layer if may_stop and sum(at.position.foundations) > home)
            yield [*_routes_from(layer), *(Route(at.plays) for at in fuller)]


def fall_back(game: Game, budget: SharedBudget) -> Fallback:
    """The first route, or else the shortest way to the most cards home that rearranging allows.

    If time runs out before either is known, it is the most welcome play.
    """
    arrangements: list[_Arrangement] = []
    try:
        for layer in _layers(game, budget, returns=True):
            if found := _routes_from(layer):
                return Fallback(found[0])
            arrangements += (arrangement for arrangement, _ in layer)
    except _OutOfTimeError:
        return Fallback(Route((ranked_candidates(game)[0],)))
    best = max(arrangements, key=lambda arrangement: sum(arrangement.position.foundations))
    return Fallback(Route(best.plays) if best.plays else None, is_dead_end=True)


def route_along(game: Game, moves: Iterable[Move]) -> Route | None:
    """The first play of `moves`, if it is progress. A later line might undo any other."""
    play = next(move for move in moves if isinstance(move, Play))
    choices = candidates(game.position, game.rules)
    return next((Route((c,)) for c in choices if c.play == play and c.is_progress), None)


def _routes_from(layer: _Layer) -> list[Route]:
    """The routes that end with a play of this layer, in order of preference."""
    found = {
        choice.after: Route((*arrangement.plays, choice))
        for arrangement, choices in layer
        for choice in choices
        if choice.is_progress and _identity(choice) not in arrangement.offered
    }
    return sorted(found.values(), key=lambda route: preference(route.plays[-1]))


def _layers(game: Game, budget: SharedBudget, returns: bool) -> Iterator[_Layer]:
    """Rearrange the table breadth first. Raises _OutOfTimeError."""
    arrangements = [_Arrangement((), game.position, frozenset())]
    seen = {frozenset(game.position.tableau)}
    choices: dict[Position, list[Candidate]] = {}
    while arrangements:
        firsts: list[_Arrangement] = []  # several arrangements may have one position
        for arrangement in arrangements:
            if len(choices) >= _SURE_ARRANGEMENTS and budget.is_out_of_time:
                raise _OutOfTimeError
            if arrangement.position not in choices:
                choices[arrangement.position] = [
                    choice
                    for choice in sorted(
                        candidates(arrangement.position, game.rules), key=preference
                    )
                    if returns or choice.effect is not Effect.RETURNS
                ]
                firsts.append(arrangement)
        yield [(arrangement, choices[arrangement.position]) for arrangement in arrangements]
        arrangements = [
            after
            for arrangement in firsts
            for after in _rearrange(arrangement, choices[arrangement.position], game.rules)
            if frozenset(after.position.tableau) not in seen
        ]
        seen.update(frozenset(arrangement.position.tableau) for arrangement in arrangements)


def _rearrange(
    arrangement: _Arrangement, choices: list[Candidate], rules: Rules
) -> Iterator[_Arrangement]:
    offered = frozenset(_identity(choice) for choice in choices if choice.is_progress)
    for choice in choices:
        if not choice.is_progress and _may_help(arrangement.position, rules, choice):
            # Without partial runs, a card cannot hop once it is covered, so the order matters.
            first = None if rules.partial_runs else choice.play.card
            either_way = frozenset(play for play in offered if first is None or play[1] != first)
            yield _Arrangement((*arrangement.plays, choice), choice.after, either_way)


def _may_help(position: Position, rules: Rules, choice: Candidate) -> bool:
    if choice.effect is Effect.SHIFTS and rules.partial_runs:
        # Runs can hop at any time, so a hop can wait until the card under it is to go home.
        uncovered = choice.after.tableau[COLUMN_INDEX[choice.play.source]].up[-1]
        return position.height(uncovered.suit) + 1 == uncovered.rank
    return not unsettles(position, choice)


def _identity(choice: Candidate) -> tuple[Card, Card | Pile | None]:
    """The card played, and what it comes to lie on."""
    card, _, target = choice.play
    if target is Pile.FOUNDATION:
        return card, target
    up = choice.after.tableau[COLUMN_INDEX[target]].up
    return card, None if up[0] == card else up[up.index(card) - 1]

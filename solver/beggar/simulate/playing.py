"""Playing one deck to its end, to a cycle or to a stop."""

from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from solver.beggar._engine.kernel import NO_LIMIT, Game
from solver.beggar.hands import Hands, Player
from solver.beggar.simulate._loops import BudgetSpentError, Length, Loop, LoopFinder
from solver.beggar.simulate.result import Trick
from solver.budget import Budget

MAX_TRACE_TRICKS = 5_000


class Ending(NamedTuple):
    outcome: str
    length: Length
    """For `unknown`, how far the game was followed."""
    game: Game
    loop: Loop | None = None

    @property
    def winner(self) -> Player | None:
        first, second, _ = self.game.sizes
        if self.outcome == "stopped" and first != second:
            return "first" if first > second else "second"
        return self.game.winner


def follow(hands: Hands, stop: int | None, budget: Budget) -> Ending:
    """Play the game, for at most `stop` cards."""
    finder = LoopFinder(hands, budget)
    with suppress(BudgetSpentError):
        if loop := finder.find_loop(NO_LIMIT if stop is None else min(stop, NO_LIMIT)):
            return _ending_in_loop(finder, loop, stop)
    game = finder.game
    length = Length(game.cards, game.tricks)
    if game.winner:
        return Ending("finished", length, game)
    return Ending("stopped" if game.cards == stop else "unknown", length, game)


def _ending_in_loop(finder: LoopFinder, loop: Loop, stop: int | None) -> Ending:
    if stop is None:
        return Ending("endless", loop.first_repeat, finder.game_at(loop.lead_in.cards), loop)
    laps, rest = divmod(stop - loop.lead_in.cards, loop.period.cards)
    game = finder.game_at(loop.lead_in.cards + rest)
    return Ending("stopped", Length(stop, game.tricks + laps * loop.period.tricks), game, loop)


def trace_of(hands: Hands, length: Length) -> tuple[Trick, ...]:
    game = Game(hands)
    tricks = []
    for _ in range(min(length.tricks, MAX_TRACE_TRICKS)):
        game.play_tricks(1, min(length.cards, NO_LIMIT))
        first, second, pile = game.sizes
        tricks.append(Trick(game.tricks, game.cards, first, second, None if pile else game.turn))
    return tuple(tricks)


def as_decimal(number: float) -> Fraction:
    """The decimal that the user wrote, so that a minute at 0.1 s a card is 600 cards, not 599."""
    return Fraction(str(number))

"""Follows one game to its end, its first repeat or a given card, in constant memory."""

import time
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from solver.beggar._engine.kernel import NO_LIMIT, Game
from solver.beggar.hands import Hands
from solver.budget import Budget
from solver.fields import Output

# The play between two checks of the budget: a few milliseconds' worth.
_SLICE_CARDS = 1 << 20
_SLICE_TRICKS = 1 << 14


class Length(NamedTuple):
    cards: int
    tricks: int


@dataclass(frozen=True, slots=True)
class Loop:
    """An endless game plays `lead_in` once, and then `period` for ever."""

    lead_in: Annotated[Length, Output("What is played before the cycle starts.")]
    period: Annotated[Length, Output("One turn of the cycle.")]

    @property
    def first_repeat(self) -> Length:
        return Length(
            self.lead_in.cards + self.period.cards, self.lead_in.tricks + self.period.tricks
        )


class BudgetSpentError(Exception):
    """The time ran out, or the stop flag was set."""


class LoopFinder:
    """Plays one deal as often as finding its loop takes, all within one budget.

    `game` is the furthest point reached. The methods raise BudgetSpentError.
    """

    def __init__(self, hands: Hands, budget: Budget) -> None:
        self.game = Game(hands)
        self._hands = hands
        self._stop = budget.stop
        self._deadline = time.monotonic() + budget.seconds

    def find_loop(self, card_limit: int) -> Loop | None:
        """Plays `game` on, and gives the loop if the first repeat comes within the limit.

        This is Brent's method: wait for a checkpoint to recur, and move it up at every doubling.
        """
        game = self.game
        while game.winner is None and game.cards < card_limit:
            checkpoint = game.copy()
            if self._play(game, min(2 * game.cards + 64, card_limit), checkpoint):
                return self._measure_loop(_between(checkpoint, game))
            game.play_tricks(1, card_limit)  # Only the start of a trick can be a checkpoint.
        return None if game.winner else self._loop_before(card_limit)

    def game_at(self, cards: int) -> Game:
        game = Game(self._hands)
        self._play(game, cards)
        return game

    def _loop_before(self, card_limit: int) -> Loop | None:
        """Finds a repeat that Brent's method, which notices late, had not seen by the limit."""
        last_start = self.game_at(card_limit - self.game.sizes[2])
        replay = Game(self._hands)
        met = last_start.cards > 0 and replay.play_in_step(last_start, 0)
        if not met:
            self._play(replay, last_start.cards, last_start)
        if replay.cards == last_start.cards:
            return None
        first_visit = replay.copy()
        self._play(replay, last_start.cards, last_start)
        return self._measure_loop(_between(first_visit, replay))

    def _measure_loop(self, period: Length) -> Loop:
        """Two games a period apart first have equal positions where the loop begins."""
        behind, ahead = Game(self._hands), Game(self._hands)
        while ahead.tricks < period.tricks:
            self._check_budget()
            ahead.play_tricks(min(period.tricks - ahead.tricks, _SLICE_TRICKS), NO_LIMIT)
        while not behind.play_in_step(ahead, _SLICE_TRICKS):
            self._check_budget()
        return Loop(Length(behind.cards, behind.tricks), period)

    def _play(self, game: Game, card_limit: int, until: Game | None = None) -> bool:
        while game.winner is None and game.cards < card_limit:
            self._check_budget()
            if game.play(min(game.cards + _SLICE_CARDS, card_limit), until):
                return True
        return False

    def _check_budget(self) -> None:
        if self._stop.is_set() or time.monotonic() > self._deadline:
            raise BudgetSpentError


def _between(earlier: Game, later: Game) -> Length:
    return Length(later.cards - earlier.cards, later.tricks - earlier.tricks)

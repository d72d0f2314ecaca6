"""The most cards that can go home in a game that may be lost."""

from collections.abc import Iterator
from dataclasses import replace

from solver.klondike._furthest.climb import Climb
from solver.klondike._lines import Line, line_of
from solver.klondike._purse import Purse
from solver.klondike._realise import moves_of
from solver.klondike._search import ALL_SHORTCUTS
from solver.klondike._shortest.tidy import tidy_line
from solver.klondike.game import Game
from solver.klondike.moves import Move

_FIRST_STATES = 1_000
_FIRST_SHARE = 10  # the first look takes at most one in so many of the budget's states
_STATES_PER_REPORT = 50_000


class Climber:
    """Making one takes a first look, so that there is a line whatever becomes of the budget."""

    def __init__(self, game: Game, purse: Purse) -> None:
        self._game = game
        self._purse = purse
        self._climb = Climb(game, replace(purse.left(), states=None), ALL_SHORTCUTS)
        self.is_optimal = False
        limit = purse.budget.states
        self._advance(_FIRST_STATES if limit is None else min(_FIRST_STATES, limit // _FIRST_SHARE))

    @property
    def most(self) -> int:
        return self._climb.most

    def line(self) -> Line:
        return self._climb.line

    def solution(self) -> tuple[Move, ...]:
        """Moves that bring `most` cards home."""
        game = self._game
        line = line_of(game, moves_of(game, self.line()))
        moves = moves_of(game, tidy_line(game, line, self.most))
        if sum(game.after(moves).position.foundations) != self.most:
            raise AssertionError("the line does not bring its cards home")
        return moves

    def improve(self) -> Iterator[None]:
        """Yields after each gain, until `most` is proven or the budget is spent."""
        while not (self.is_optimal or self._climb.halt or self._purse.is_spent):
            before = self.most
            self._advance(_STATES_PER_REPORT)
            if self.most > before:
                yield

    def _advance(self, allowance: int) -> None:
        before = self._climb.states
        self.is_optimal = self._climb.advance(self._purse.left(allowance).states or 0)
        self._purse.states += self._climb.states - before

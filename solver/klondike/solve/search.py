"""The exact search, and one budget shared out among the many searches that an answer takes."""

import time
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from solver.budget import Budget
from solver.cards import Card
from solver.documents import Document
from solver.fields import Output
from solver.klondike._engine import Line
from solver.klondike._engine.core.enums import Halt, Shortcut
from solver.klondike._engine.exact.entry import search_game
from solver.klondike.game import Game
from solver.klondike.verdict import Verdict

__all__ = [
    "ALL_SHORTCUTS",
    "NO_SHORTCUTS",
    "Finding",
    "Halt",
    "SharedBudget",
    "Shortcut",
    "Stats",
    "search",
]

NO_SHORTCUTS = 0
ALL_SHORTCUTS = sum(Shortcut)
FIRST_ROUND = 60

_VERDICTS = (Verdict.UNWINNABLE, Verdict.WINNABLE, Verdict.UNKNOWN)  # by the kernel's Outcome
_HALTS = tuple(Halt)
_FIRST_ALLOWANCE = 500
_ALLOWANCE_GROWTH = 8


class Finding(NamedTuple):
    verdict: Verdict
    halt: Halt
    states: int
    line: Line | None
    """A win, if one was asked for and found, for `replay_win` to turn into moves."""


def search(
    game: Game,
    budget: Budget,
    *,
    unseen: Collection[Card] = (),
    want_line: bool = False,
    shortcuts: int = ALL_SHORTCUTS,
    first_round: int = FIRST_ROUND,
) -> Finding:
    """Decide a game in which every card is named. Equal state limits give equal findings.

    If `unseen` lists any of its hidden cards, to win is only to show one of those.
    The relaxed games join in after `first_round` states, which most deals never reach.
    """
    outcome, halt, states, line = search_game(
        game, unseen, budget, shortcuts, first_round, want_line
    )
    return Finding(_VERDICTS[outcome], _HALTS[halt], states, line)


@dataclass(frozen=True, slots=True)
class Stats:
    """The work that an answer took."""

    states: Annotated[int, Output("Positions searched.")]
    seconds: float

    def to_json(self) -> Document:
        return {"states": self.states, "seconds": round(self.seconds, 6)}


class SharedBudget:
    """What is left of a Budget. Its clock starts when it is made."""

    def __init__(self, budget: Budget | None) -> None:
        self.total = budget or Budget()
        self.states = 0
        self.halt = Halt.NONE
        """Why the last undecided search ended."""
        self._started = time.monotonic()
        self._decided: dict[Game, tuple[Verdict, int]] = {}

    def stats(self) -> Stats:
        return Stats(self.states, time.monotonic() - self._started)

    def left(self, allowance: int | None = None) -> Budget:
        """What remains, with at most `allowance` states."""
        states = self.total.states
        if states is not None:
            states = max(states - self.states, 0)
        if allowance is not None and (states is None or allowance < states):
            states = allowance
        seconds = self.total.seconds - (time.monotonic() - self._started)
        return Budget(seconds, states, self.total.memory_bytes, self.total.stop)

    @property
    def is_out_of_time(self) -> bool:
        """Also if it was told to stop."""
        return time.monotonic() - self._started >= self.total.seconds or self.total.stop.is_set()

    @property
    def is_spent(self) -> bool:
        limit = self.total.states
        return self.is_out_of_time or (limit is not None and self.states >= limit)

    @property
    def spent_limit(self) -> Halt:
        """Why an answer that took many searches is undecided."""
        if self.total.stop.is_set():
            return Halt.STOPPED
        if self.is_out_of_time:
            return Halt.TIME
        return Halt.STATES if self.is_spent else Halt.MEMORY

    def allowances(self) -> Iterator[int]:
        """Growing state limits, so that one hard search cannot starve the easy ones."""
        allowance = _FIRST_ALLOWANCE
        while not self.is_spent:
            yield allowance
            if self.halt is Halt.MEMORY:
                return
            allowance *= _ALLOWANCE_GROWTH

    def verdict(self, game: Game, allowance: int | None = None) -> Verdict:
        """What a search of at most `allowance` states finds. Earlier searches never change it."""
        if game in self._decided:
            verdict, states = self._decided[game]
            return verdict if allowance is None or states <= allowance else Verdict.UNKNOWN
        finding = self.search(game, allowance)
        if finding.verdict is not Verdict.UNKNOWN:
            self._decided[game] = finding.verdict, finding.states
        return finding.verdict

    def search(self, game: Game, allowance: int | None = None, want_line: bool = False) -> Finding:
        return self._count(search(game, self.left(allowance), want_line=want_line))

    def search_to_show(
        self, game: Game, unseen: Collection[Card], allowance: int | None, want_line: bool = True
    ) -> Finding:
        """A line that shows one of `unseen`. The verdict `unwinnable` says that none does."""
        return self._count(search(game, self.left(allowance), unseen=unseen, want_line=want_line))

    def _count(self, finding: Finding) -> Finding:
        self.states += finding.states
        if finding.verdict is Verdict.UNKNOWN:
            self.halt = finding.halt
        return finding

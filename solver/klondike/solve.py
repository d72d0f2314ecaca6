"""Is this game winnable, and how?"""

import time
from dataclasses import dataclass
from enum import StrEnum

from solver.budget import Budget
from solver.documents import Document
from solver.klondike._purse import Stats
from solver.klondike._realise import realise
from solver.klondike._reasons import explain
from solver.klondike._search import Halt, search
from solver.klondike.game import Game
from solver.klondike.moves import Move
from solver.klondike.verdict import Verdict


class Goal(StrEnum):
    """How much a solve should find out."""

    VERDICT = "verdict"
    SOLUTION = "solution"


@dataclass(frozen=True, slots=True)
class Answer:
    game: Game
    verdict: Verdict
    stats: Stats
    solution: tuple[Move, ...] | None = None
    """Real moves that have been replayed on the plain rules."""
    optimal: bool = False
    """True only when it is proven that no solution is shorter."""
    _halt: Halt = Halt.NONE

    @property
    def reason(self) -> str:
        return explain(self.game, self.verdict, self._halt)

    def to_json(self) -> Document:
        solution = None if self.solution is None else [move.to_json() for move in self.solution]
        return {
            "verdict": self.verdict.value,
            "reason": self.reason,
            "solution": solution,
            "optimal": self.optimal,
            **self.game.to_json(),
            "stats": self.stats.to_json(),
        }


def solve(game: Game, goal: Goal = Goal.SOLUTION, budget: Budget | None = None) -> Answer:
    """Raises UnseenCardError if any card is ??. A spent budget gives the verdict `unknown`."""
    game.require_all_seen()
    started = time.monotonic()
    finding = search(game, budget or Budget(), want_line=goal is not Goal.VERDICT)
    solution = None if finding.line is None else realise(game, finding.line)
    stats = Stats(finding.states, time.monotonic() - started)
    return Answer(game, finding.verdict, stats, solution, _halt=finding.halt)

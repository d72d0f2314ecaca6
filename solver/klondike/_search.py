"""The typed face of the exact search."""

from typing import NamedTuple

from solver.budget import Budget
from solver.klondike._kernel.entry import search_game
from solver.klondike._kernel.enums import Halt, Shortcut
from solver.klondike._lines import Line
from solver.klondike.game import Game
from solver.klondike.verdict import Verdict

__all__ = ["ALL_SHORTCUTS", "NO_SHORTCUTS", "Finding", "Halt", "Shortcut", "search"]

NO_SHORTCUTS = 0
ALL_SHORTCUTS = sum(Shortcut)

_VERDICTS = (Verdict.UNWINNABLE, Verdict.WINNABLE, Verdict.UNKNOWN)  # by the kernel's Outcome


class Finding(NamedTuple):
    verdict: Verdict
    halt: Halt
    states: int
    line: Line | None
    """A win, if one was asked for and found, for `realise` to turn into moves."""


def search(
    game: Game,
    budget: Budget,
    *,
    want_line: bool = False,
    shortcuts: int = ALL_SHORTCUTS,
    first_round: int = 60,
) -> Finding:
    """Decide a game that has no unseen cards. Equal state limits give equal findings.

    The relaxed games join in after `first_round` states, which most deals never reach.
    """
    outcome, halt, states, line = search_game(game, budget, shortcuts, first_round, want_line)
    return Finding(_VERDICTS[outcome], halt, states, line)

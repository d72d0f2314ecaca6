"""The typed face of the exact search."""

from enum import IntEnum, IntFlag
from typing import NamedTuple

from solver.budget import Budget
from solver.klondike._kernel.entry import search_game
from solver.klondike._lines import Line
from solver.klondike.game import Game
from solver.klondike.verdict import Verdict


class Shortcut(IntFlag):
    """The pruning rules, as in _kernel/state.pxd. Tests and `furthest` leave some out."""

    SAFE_MOVES = 1
    SAFE_TALON = 2
    EAGER_HOME = 4
    LAZY_HOME = 8
    LAZY_TALON = 16
    DOMINANCE = 32
    RELAXED_GAMES = 64
    FEW_PINS = 128
    FREE_TALON = 256


ALL_SHORTCUTS = ~Shortcut(0)


class Halt(IntEnum):
    """Why a search ended undecided, as in _kernel/meter.pxd."""

    NONE = 0
    TIME = 1
    STATES = 2
    MEMORY = 3
    STOPPED = 4


_HALTS = tuple(Halt)
_VERDICTS = (Verdict.UNWINNABLE, Verdict.WINNABLE, Verdict.UNKNOWN)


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
    shortcuts: Shortcut = ALL_SHORTCUTS,
    first_round: int = 60,
) -> Finding:
    """Decide a game that has no unseen cards. Equal state limits give equal findings.

    The relaxed games join in after `first_round` states, which most deals never reach.
    """
    outcome, halt, states, line = search_game(game, budget, shortcuts, first_round, want_line)
    return Finding(_VERDICTS[outcome], _HALTS[halt], states, line)

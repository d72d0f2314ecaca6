"""Sets the figures that fair hints state against what follows, and fits the curves that join them.

    python -m bench.calibration

prints CURVES for solver/klondike/hint/calibration.py. No deal is one that `bench.hints` plays.

Most of a game's result is the luck of the cards that turn up, so it would take many thousands of
games to check a chance to a point. But the hints' chance is the careful player's, plus what they
gain on that player between each unseen card and the next. Those gains hold little luck. They are
measured on fresh samples, and their sum is the "real" figure. `bench.hints` also counts plain wins.
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, cycle, groupby
from math import hypot
from statistics import fmean
from typing import NamedTuple

import numpy as np

from solver.budget import Budget
from solver.cards import PACK
from solver.klondike.formats.numbered import deal_numbered
from solver.klondike.game import Game
from solver.klondike.hint import Aim, Hint
from solver.klondike.hint.calibration import CURVES, Curve, curve_key, share_unseen
from solver.klondike.hint.candidates import Look
from solver.klondike.hint.sampling import Sampler
from solver.klondike.moves import DRAW
from solver.klondike.play import apply_all
from solver.klondike.rules import Rules
from solver.klondike.solve.search import SharedBudget
from solver.klondike.unseen.layouts import Layouts
from tests.support.referee import Referee

PATIENT = Budget(seconds=600, states=40_000_000)
"""About what the default 10 seconds search, but the same on a busy machine."""

FIRST_DEAL = 7_200_000
KINDS_OF_GAME = [
    *[(Rules(1), False, Aim.WIN)] * 4,
    *[(Rules(3), False, Aim.WIN)] * 4,
    (Rules(3), True, Aim.WIN),
    (Rules(3, None, False, False), False, Aim.WIN),
    (Rules(1, 3), True, Aim.WIN),
    *(
        (rules, stock_unseen, aim)
        for rules in (Rules(3, 3), Rules(3, 3), Rules(1, 1))
        for stock_unseen in (False, True)
        for aim in Aim
    ),
]
"""The rules, whether the stock is unseen, and the aim."""
SAMPLES = 200
NEWTON_STEPS = 20
SHRINKAGE = np.array([10, 300])
"""How firmly the lift and the tilt are held to zero, where the games say little."""


class Case(NamedTuple):
    """What a hint stated, and what following the hints really brought."""

    hint: Hint
    stated: float
    real: float


def cases_of(referee: Referee, aim: Aim) -> list[Case]:
    """A case for each hint of a finished game that had a card to guess and a move to give."""
    end = referee.game.position
    cases: list[Case] = []
    rng, gain_to_come = random.Random(repr(referee.deal.position.to_json())), 0.0
    for hints in reversed(_stretches(referee.hints)):
        before, real = _careful_results(hints, aim, rng.getrandbits(32))
        if hints[-1] is referee.hints[-1]:
            real = sum(end.foundations) if aim is Aim.CARDS else end.is_won
        real += gain_to_come
        cases[:0] = [Case(hint, hint.prospects.estimate, real) for hint in hints]
        gain_to_come = real - before
    return [case for case in cases if case.hint.steps and case.hint.game.has_unseen]


def _stretches(hints: Sequence[Hint]) -> list[list[Hint]]:
    """Split a game's hints wherever a card was shown."""
    return [list(alike) for _, alike in groupby(hints, lambda hint: Layouts(hint.game).cards)]


def _careful_results(hints: Sequence[Hint], aim: Aim, seed: int) -> list[float]:
    """The careful player's mean result if it takes over before these hints, and after them."""
    first, last = hints[0].game, hints[-1]
    end = apply_all(last.game.position, first.rules, last.steps)
    after = Look(last.steps, end) if last.steps[-1:] == (DRAW,) else end
    sampler = Sampler(first, SharedBudget(PATIENT), seed, SAMPLES, aim is Aim.CARDS)
    trials = sampler.try_out([first.position, after], SAMPLES)
    return [(trial.cards if aim is Aim.CARDS else trial.wins) / trial.games for trial in trials]


def report(games: Sequence[Sequence[Case]], aim: Aim) -> None:
    """Print the stated and the real figures, in the mean and in each fifth of the range."""
    most, form = (len(PACK), "{:.1f}") if aim is Aim.CARDS else (1, "{:.1%}")
    rows = {"first hints": [game[:1] for game in games], "all hints": games}
    for fifth in range(5):
        rows[f"from {form.format(most * fifth / 5)}"] = [
            [case for case in game if min(5 * case.stated // most, 4) == fifth] for game in games
        ]
    for name, row in rows.items():
        if cases := list(chain.from_iterable(row)):
            stated, real = fmean(c.stated for c in cases), fmean(c.real for c in cases)
            # One game's hints share its result, so the error is reckoned game by game.
            gaps = (sum(c.real - c.stated - (real - stated) for c in game) for game in row)
            error = 1.96 * hypot(*gaps) / len(cases)
            figures = f"stated {form}, real {form} +- {form}".format(stated, real, error)
            print(f"  {name}: {len(cases):,}, {figures}")


def fit(points: Iterable[tuple[float, float, float]]) -> Curve:
    """Fit a curve by logistic regression to (share stated, real share, share unseen)."""
    stated, real, unseen = np.array([point for point in points if 0 < point[0] < 1]).T
    odds = np.log(stated / (1 - stated))
    terms, curve = np.stack([unseen, unseen * odds]), np.zeros(2)
    for _ in range(NEWTON_STEPS):
        fitted = 1 / (1 + np.exp(-odds - curve @ terms))
        curvature = terms * fitted * (1 - fitted) @ terms.T + np.diag(SHRINKAGE)
        curve += np.linalg.solve(curvature, terms @ (real - fitted) - SHRINKAGE * curve)
    return Curve(*curve.round(2).tolist())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=460)
    games = parser.parse_args().games
    CURVES.update(dict.fromkeys(CURVES, Curve(0, 0)))
    points = defaultdict(list)
    for number, (rules, stock_unseen, aim) in zip(range(games), cycle(KINDS_OF_GAME)):
        deal = Game(deal_numbered("solvitaire", FIRST_DEAL + number), rules)
        referee = Referee(deal, stock_unseen)
        referee.follow_hints(budget=PATIENT, aim=aim)
        for hint, stated, real in cases_of(referee, aim):
            home = sum(hint.game.position.foundations)
            low, span = (home, len(PACK) - home) if aim is Aim.CARDS else (0, 1)
            point = (stated - low) / span, (real - low) / span, share_unseen(hint.game)
            points[curve_key(deal, aim)].append(point)
    for (family, is_one_pass), its_points in points.items():
        print(f"(Family.{family.name}, {is_one_pass}): {fit(its_points)},")


if __name__ == "__main__":
    main()

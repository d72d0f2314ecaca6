"""Fits a set of the Klondike searches' weights by CMA-ES, starting from the present ones.

    python -m bench.fit_weights search [--draw 3] [--passes]    for _engine/exact/weights.py
    python -m bench.fit_weights beam [--draw 3]                 for _engine/shortest/weights.py

It prints the new weights, and the cost of old and new on deals that it did not fit them to.
"""

import argparse
import math
import random
from collections.abc import Callable
from statistics import fmean
from typing import TypeAlias

import cma

from solver.budget import Budget
from solver.cards import PACK
from solver.klondike._engine.exact.entry import search_game
from solver.klondike._engine.exact.weights import WEIGHTS
from solver.klondike._engine.shortest.entry import search_beam
from solver.klondike._engine.shortest.weights import weights_for
from solver.klondike.formats.numbered import deal_numbered
from solver.klondike.game import Game
from solver.klondike.moves import length
from solver.klondike.rules import Rules
from solver.klondike.solve.replay import replay_win
from solver.klondike.solve.search import ALL_SHORTCUTS, FIRST_ROUND, search
from solver.klondike.solve.shortest import QUICK_WIDTH
from solver.klondike.verdict import Verdict

Weights: TypeAlias = dict[str, int]
Cost: TypeAlias = Callable[[Game, Weights], float]

BUDGET = Budget(seconds=600, states=50_000)
NO_WIN_MOVES = 250
"""The cost of a beam that finds no win."""
FIRST_NUMBER = 1_000_000
"""The first Solvitaire deal to fit to. The figures are measured on others."""


def search_cost(game: Game, weights: Weights) -> float:
    """The root of the states searched, so that a few hard deals do not decide the fit."""
    sets = dict.fromkeys(WEIGHTS, weights)
    return math.sqrt(search_game(game, (), BUDGET, ALL_SHORTCUTS, FIRST_ROUND, False, sets)[2])


def beam_cost(game: Game, weights: Weights) -> float:
    line, *_ = search_beam(game, None, len(PACK), weights, QUICK_WIDTH, 0, BUDGET)
    return NO_WIN_MOVES if line is None else length(replay_win(game, line))


def winnable_games(rng: random.Random, count: int, draws: list[int], limited: bool) -> list[Game]:
    games: list[Game] = []
    while len(games) < count:
        runs, returns = (True, True) if rng.random() < 0.7 else rng.choices((True, False), k=2)
        rules = Rules(rng.choice(draws), rng.randint(1, 3) if limited else None, runs, returns)
        game = Game(deal_numbered("solvitaire", FIRST_NUMBER + rng.randrange(FIRST_NUMBER)), rules)
        if search(game, BUDGET).verdict is Verdict.WINNABLE:
            games.append(game)
    return games


def mean_cost(cost: Cost, games: list[Game], weights: Weights) -> float:
    return fmean(cost(game, weights) for game in games)


def fit(cost: Cost, start: Weights, sample: Callable[[], list[Game]], generations: int) -> Weights:
    def rounded(values: list[float]) -> Weights:
        return dict(zip(start, map(round, map(float, values)), strict=True))

    strategy = cma.CMAEvolutionStrategy(list(start.values()), 5, {"seed": 1, "verbose": -9})
    for _ in range(generations):
        games, trials = sample(), strategy.ask()
        strategy.tell(trials, [mean_cost(cost, games, rounded(trial)) for trial in trials])
    return rounded(strategy.result.xfavorite)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", choices=["search", "beam"])
    parser.add_argument("--draw", type=int, help="default: 1, or 1 and 3 with --passes")
    parser.add_argument("--passes", action="store_true", help="limit them, to 1, 2 or 3")
    parser.add_argument("--deals", type=int, default=300, help="fresh ones, in each generation")
    parser.add_argument("--generations", type=int, default=100)
    args = parser.parse_args()
    cost: Cost
    draws = [args.draw] if args.draw else [1, 3] if args.passes else [1]
    if args.weights == "search":
        kind = "limited" if args.passes else "free" if draws == [1] else "unlimited"
        cost, old = search_cost, WEIGHTS[kind]
    else:
        cost, old = beam_cost, weights_for(Rules(draws[0]))
    rng = random.Random(0)

    def sample() -> list[Game]:
        return winnable_games(rng, args.deals, draws, args.passes)

    new = fit(cost, old, sample, args.generations)
    unseen = [game for _ in range(10) for game in sample()]
    print(new)
    print(f"cost {mean_cost(cost, unseen, old):.2f} before, {mean_cost(cost, unseen, new):.2f} now")


if __name__ == "__main__":
    main()

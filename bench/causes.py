"""Counts the losses whose cause can be checked by eye: python -m bench.causes

A cause can be checked by eye if it rests on no search and has at most 15 sentences, each of which
follows from where the cards lie. The shares are of the deals that the search proves lost.
"""

import argparse
import math
import random
import statistics
import time
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from solver.budget import Budget
from solver.cards import PACK
from solver.klondike.game import Game
from solver.klondike.position import Position
from solver.klondike.rules import PRESETS, Rules
from solver.klondike.solve.cause import CauseCode, explain_loss
from solver.klondike.solve.cause.chain import find_chain
from solver.klondike.solve.search import SharedBudget, search
from solver.klondike.verdict import Verdict

_STATES = 1_000_000
_SHORT = 6


def lost_deals(rules: Rules, rng: random.Random) -> Iterator[Game]:
    while True:
        game = Game(Position.deal(rng.sample(PACK, len(PACK))), rules)
        if search(game, Budget(states=_STATES)).verdict is Verdict.UNWINNABLE:
            yield game


def measure(games: list[Game]) -> str:
    counts: Counter[str] = Counter()
    seconds = []
    for game in games:
        started = time.process_time()
        cause = explain_loss(game, SharedBudget(None))
        seconds.append(time.process_time() - started)
        counts[cause.code] += 1
        counts["by eye"] += cause.by_eye
        counts[f"in {_SHORT} sentences"] += cause.by_eye and cause.text.count(".") <= _SHORT
        counts["at any length"] += cause.by_eye or find_chain(game, math.inf) is not None

    def shares(*names: str) -> str:
        return ", ".join(f"{name} {counts[name] / len(games):.1%}" for name in names)

    return (
        f"{shares('by eye', f'in {_SHORT} sentences', 'at any length')}\n  {shares(*CauseCode)}\n"
        f"  median {statistics.median(seconds) * 1000:.0f} ms, worst {max(seconds) * 1000:.0f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--losses", type=int, default=1000, help="for each set of rules")
    parser.add_argument("--seed", type=int, default=1, help="chooses the shuffles")
    options = parser.parse_args()
    for preset in ("windows", "vegas", "table"):
        for draw in (1, 3):
            deals = lost_deals(PRESETS[preset].at_draw(draw), random.Random(options.seed))
            games = list(islice(deals, options.losses))
            print(f"{PRESETS[preset].title}, draw {draw}: {measure(games)}", flush=True)


if __name__ == "__main__":
    main()

"""Plays whole games on fair hints, and checks each move on the plain rules.

python -m bench.fair_play --draw 3 --games 1000 [--stock-unseen]
"""

import argparse
import sys
import time
from collections import defaultdict
from statistics import fmean, quantiles
from typing import NamedTuple

from solver.cards import PACK, UNSEEN, Card
from solver.klondike.formats.numbered import deal_numbered
from solver.klondike.game import Game
from solver.klondike.hint import DEFAULT_SAMPLES, hint
from solver.klondike.rules import Rules
from solver.statistics import Rate

BANDS = 5


class Record(NamedTuple):
    won: bool
    chances: list[float]
    seconds: list[float]
    """Of CPU time, for each hint."""


def play(game: Game, stock_unseen: bool, samples: int) -> Record:
    seen = set() if stock_unseen else set(PACK)
    chances, seconds = [], []
    while True:
        shown = Game(game.position._replace(stock=cover(game.position.stock, seen)), game.rules)
        started = time.process_time()
        advice = hint(shown, peek=False, samples=samples)
        seconds.append(time.process_time() - started)
        assert advice.win_chance is not None
        chances.append(advice.win_chance.share)
        if not advice.steps:
            return Record(game.position.is_won, chances, seconds)
        for move in advice.steps:
            game = game.after([move])
            seen.update(game.position.waste)


def cover(cards: tuple[Card, ...], seen: set[Card]) -> tuple[Card, ...]:
    return tuple(card if card in seen else UNSEEN for card in cards)


def percentages(outcomes: list[bool]) -> str:
    rate = Rate(sum(outcomes), len(outcomes))
    low, high = rate.interval
    return f"{rate.share:.1%} ({low:.1%} to {high:.1%})"


def report(records: list[Record]) -> None:
    hints = [seconds * 1000 for record in records for seconds in record.seconds]
    games = [sum(record.seconds) for record in records]
    print(f"won {percentages([record.won for record in records])} of {len(records)}")
    print(f"first hint's win_chance: mean {fmean(record.chances[0] for record in records):.1%}")
    print(f"CPU s a game: mean {fmean(games):.2f}, most {max(games):.2f}")
    slow = quantiles(hints, n=100)[-1]
    print(f"CPU ms a hint: mean {fmean(hints):.1f}, 99% under {slow:.0f}, most {max(hints):.0f}")


def calibrate(records: list[Record], index: int) -> None:
    """One hint from each game that has so many, so that the outcomes are independent."""
    bands = defaultdict(list)
    for record in records:
        for chance in record.chances[index : index + 1]:
            bands[min(int(chance * BANDS), BANDS - 1)].append((chance, record.won))
    print(f"hint {index + 1}: games, mean win_chance, really won")
    for _, band in sorted(bands.items()):
        stated = fmean(chance for chance, _ in band)
        print(f"{len(band):8}  {stated:6.1%}  {percentages([won for _, won in band])}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draw", type=int, default=1)
    parser.add_argument("--passes", type=int)
    parser.add_argument("--table-game", action="store_true", help="no partial runs or returns")
    parser.add_argument("--stock-unseen", action="store_true")
    parser.add_argument("--samples", type=int, default=DEFAULT_SAMPLES)
    parser.add_argument("--first", type=int, default=2_000_001, help="a Solvitaire number")
    parser.add_argument("--games", type=int, default=1000)
    args = parser.parse_args()
    rules = Rules(args.draw, args.passes, not args.table_game, not args.table_game)
    records = []
    for number in range(args.first, args.first + args.games):
        game = Game(deal_numbered("solvitaire", number), rules)
        records.append(play(game, args.stock_unseen, args.samples))
        if len(records) % 100 == 0:
            print(f"{sum(record.won for record in records)} of {len(records)}", file=sys.stderr)
    report(records)
    for index in (0, 14):
        calibrate(records, index)


if __name__ == "__main__":
    main()

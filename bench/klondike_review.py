"""Times reviews of long, careless games: python -m bench.klondike_review"""

import argparse
import random
import time

from bench import timing
from solver.klondike.formats.numbered import deal_numbered
from solver.klondike.game import Game
from solver.klondike.moves import Move, Pile, Play
from solver.klondike.review import review
from solver.klondike.rules import Rules

_MOVES = 150
_RULE_SETS = {
    "Draw 1": Rules(1),
    "Draw 3": Rules(3),
    "Table game, draw 3": Rules(3, partial_runs=False, foundation_to_tableau=False),
    "Draw 3, 3 passes": Rules(3, passes=3),
}


def careless_game(game: Game, rng: random.Random) -> list[Move]:
    """Plays random legal moves, preferring the foundations, until there are enough or none."""
    moves: list[Move] = []
    while len(moves) < _MOVES and (legal := game.legal_moves()):
        moves += rng.choices(legal, [_weight(move) for move in legal])
        game = game.after(moves[-1:])
    return moves


def _weight(move: Move) -> float:
    if not isinstance(move, Play):
        return 1
    return 0.1 if move.source is Pile.FOUNDATION else 5 if move.target is Pile.FOUNDATION else 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500)
    count = parser.parse_args().games
    print(timing.HEADER)
    for name, rules in _RULE_SETS.items():
        seconds, blunders = [], 0
        for number in range(1, count + 1):
            game = Game(deal_numbered("solvitaire", number), rules)
            moves = careless_game(game, random.Random(number))
            start = time.process_time()
            blunders += review(game, moves).losing_move is not None
            seconds.append(time.process_time() - start)
        quick = sum(taken < 2 for taken in seconds) / count
        print(timing.row(name, seconds), f"{quick:.1%} under 2 s; {blunders} with a losing move")


if __name__ == "__main__":
    main()

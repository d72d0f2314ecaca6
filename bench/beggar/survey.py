"""Times a Beggar survey for each pack and instruction set: python -m bench.beggar.survey

The contenders take turns on one core, so that a change in the load touches them all alike.
"""

import argparse
import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from bench.timing import children_seconds, keep_to_one_core
from solver.beggar._engine.kernel import INSTRUCTION_SETS
from solver.beggar.hands import Pack
from solver.beggar.survey.result import survey_result
from solver.beggar.survey.tally import survey_chunk

GAMES = {"avx512": 8_000_000, "avx2": 4_000_000, "portable": 1_500_000, "peer": 250_000}
"""The games in one turn, which takes each contender a few tenths of a second."""


def time_survey(pack: Pack, instructions: str, games: int, seed: int) -> float:
    start = time.process_time()
    survey_result(seed, survey_chunk(seed, 0, games, pack=pack, instructions=instructions), pack)
    return time.process_time() - start


def time_peer(executable: Path, games: int, _seed: int) -> float:
    start = children_seconds()
    command = [str(executable.resolve()), "longest", "--games", str(games)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return children_seconds() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", type=Path, help="LeoDog896/beggar-my-neighbour's executable")
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the games in a turn")
    args = parser.parse_args()
    games = {name: round(args.scale * count) for name, count in GAMES.items()}
    keep_to_one_core()

    timers: dict[tuple[Pack, str], Callable[[int], float]] = {
        (pack, name): partial(time_survey, pack, name, games[name])
        for pack in Pack
        for name in INSTRUCTION_SETS
    }
    if args.peer:
        timers[Pack.STANDARD, "peer"] = partial(time_peer, args.peer, games["peer"])
    rounds = [{key: timer(seed) for key, timer in timers.items()} for seed in range(args.rounds)]

    rates = {key: games[key[1]] * len(rounds) / sum(r[key] for r in rounds) for key in timers}
    for (pack, name), rate in rates.items():
        peer = rates.get((pack, "peer"))
        ratio = f"{rate / peer:6.1f} times the peer" if peer else ""
        print(f"{pack:<9}{name:<9}{rate / 1e6:6.2f} million games a CPU second {ratio}")


if __name__ == "__main__":
    main()

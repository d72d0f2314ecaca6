"""Times a Beggar survey on one core, on each instruction set: python -m bench.beggar_survey

The contenders take turns, so that a change in the machine's load touches them all alike.
"""

import argparse
import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from bench.timing import children_seconds, keep_to_one_core
from solver.beggar.survey import INSTRUCTION_SETS, survey_chunk, survey_result

# A turn's games, which take each contender a few tenths of a second.
GAMES = {"avx512": 8_000_000, "avx2": 4_000_000, "portable": 1_500_000, "peer": 250_000}


def time_survey(instructions: str, seed: int) -> float:
    start = time.process_time()
    survey_result(seed, survey_chunk(seed, 0, GAMES[instructions], instructions=instructions))
    return time.process_time() - start


def time_peer(executable: Path, _seed: int) -> float:
    start = children_seconds()
    command = [str(executable.resolve()), "longest", "--games", str(GAMES["peer"])]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return children_seconds() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", type=Path, help="LeoDog896/beggar-my-neighbour's executable")
    parser.add_argument("--rounds", type=int, default=10)
    args = parser.parse_args()
    keep_to_one_core()

    timers: dict[str, Callable[[int], float]] = {
        name: partial(time_survey, name) for name in INSTRUCTION_SETS
    }
    if args.peer:
        timers["peer"] = partial(time_peer, args.peer)
    rounds = [{name: timer(seed) for name, timer in timers.items()} for seed in range(args.rounds)]

    rates = {name: GAMES[name] * len(rounds) / sum(r[name] for r in rounds) for name in timers}
    for name, rate in rates.items():
        ratio = f"{rate / rates['peer']:6.1f} times the peer" if args.peer else ""
        print(f"{name:<9}{rate / 1e6:6.2f} million games a CPU second {ratio}")


if __name__ == "__main__":
    main()

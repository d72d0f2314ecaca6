"""Measures the goals `solution`, `shortest` and `furthest`: python -m bench.solutions --help"""

import argparse
import json
import subprocess
import time
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from bench.timing import HEADER, row
from solver.budget import Budget
from solver.klondike.formats import read_game, write_position
from solver.klondike.game import Game
from solver.klondike.moves import length
from solver.klondike.solve import Goal, SolveResult, solve
from solver.klondike.verdict import Verdict

PYKSOLVE = """
import sys, time
from pyksolve.solver import Solitaire
game = Solitaire()
digits = sys.stdin.read()
game.load_solitaire(digits)
game.reset_game(int(sys.argv[1]))
assert game.get_solitaire() == digits
start = time.process_time()
result = game.solve_minimal()
seconds = time.process_time() - start
moves = game.moves_made_normalized_count - 21  # it counts turning up each card
print(moves if game.foundation_count == 52 else 0, result.name, seconds)
"""


class Case(NamedTuple):
    game: Game
    known: int | None
    """The best length, or the most cards home, that someone else has found."""


def numbered_cases(first: int, rules: dict[str, object], verdict: Verdict) -> Iterator[Case]:
    for number in count(first):
        game = read_game(f"solvitaire:{number}", rules=rules).game
        if solve(game, Goal.VERDICT).verdict is verdict:
            yield Case(game, None)


def listed_cases(path: Path) -> Iterator[Case]:
    for case in map(json.loads, path.read_text().splitlines()):
        yield Case(read_game(case["deal"], rules=case.get("rules")).game, case["known"])


def timed(game: Game, goal: Goal, budget: Budget) -> tuple[SolveResult, float]:
    start = time.process_time()
    return solve(game, goal, budget), time.process_time() - start


def length_of(answer: SolveResult) -> int:
    if answer.solution is None:
        raise SystemExit(f"no solution: {answer.reason}")
    return length(answer.solution)


def report_times(name: str, seconds: list[float]) -> None:
    print(HEADER, row(name, seconds), sep="\n")


def report_lengths(name: str, lengths: list[int], cases: list[Case]) -> None:
    known = sum(case.known or 0 for case in cases)
    beside = f", {sum(lengths) / known - 1:+.2%} on the known {known}" if known else ""
    print(f"{name}: {sum(lengths)} moves, mean {mean(lengths):.1f}, most {max(lengths)}{beside}")


def measure_solution(cases: list[Case], _: Budget) -> None:
    def least_seconds(game: Game, goal: Goal) -> float:
        """The best of three times, since a hard verdict's noise would swamp the difference."""
        return min(timed(game, goal, Budget())[1] for _ in range(3))

    games = [case.game for case in cases]
    report_lengths("solution", [length_of(solve(game)) for game in games], cases)
    extra = [least_seconds(g, Goal.SOLUTION) - least_seconds(g, Goal.VERDICT) for g in games]
    report_times("beyond the verdict", extra)


def measure_shortest(cases: list[Case], budget: Budget) -> None:
    runs = [timed(case.game, Goal.SHORTEST, budget) for case in cases]
    print("lengths:", *(f"{length_of(answer)}{'*' * answer.optimal}" for answer, _ in runs))
    report_lengths("shortest", [length_of(answer) for answer, _ in runs], cases)
    print(f"proven (*): {sum(answer.optimal for answer, _ in runs)} of {len(runs)}")
    report_times("shortest", [seconds for _, seconds in runs])


def measure_furthest(cases: list[Case], budget: Budget) -> None:
    runs = [timed(case.game, Goal.FURTHEST, budget) for case in cases]
    found = [answer.max_foundation_cards or 0 for answer, _ in runs]
    print(f"furthest: mean {mean(found):.1f} cards")
    print(f"proven: {sum(answer.optimal for answer, _ in runs)} of {len(runs)}")
    if cases[0].known is not None:
        matches = sum(most == case.known for most, case in zip(found, cases, strict=True))
        print(f"as known: {matches} of {len(runs)}")
    report_times("furthest", [seconds for _, seconds in runs])


def measure_pyksolve(cases: list[Case], python: Path) -> None:
    """Times pyksolve, which knows no rule but the draw. A length of 0 means no win."""
    for game, known in cases:
        command = [str(python), "-c", PYKSOLVE, str(game.rules.draw)]
        deal = write_position(game.position, "digits")
        moves, result, seconds = subprocess.check_output(command, input=deal, text=True).split()
        print(f"pyksolve: {moves} moves (known: {known}), {result}, {float(seconds):.1f} CPU s")


MEASURES = {
    "solution": measure_solution,
    "shortest": measure_shortest,
    "furthest": measure_furthest,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("goal", choices=MEASURES)
    parser.add_argument("--deals", type=int, default=100, help="winnable, or lost for `furthest`")
    parser.add_argument("--first", type=int, default=1, help="a Solvitaire deal number")
    parser.add_argument("--rules", type=json.loads, default={}, help="as in a request")
    parser.add_argument("--cases", type=Path, help="instead, JSON lines of deal, rules and known")
    parser.add_argument("--seconds", type=float, default=3)
    parser.add_argument("--pyksolve", type=Path, help="a Python that has pyksolve, to time it too")
    args = parser.parse_args()

    verdict = Verdict.UNWINNABLE if args.goal == "furthest" else Verdict.WINNABLE
    numbered = islice(numbered_cases(args.first, args.rules, verdict), args.deals)
    cases = list(listed_cases(args.cases) if args.cases else numbered)
    MEASURES[args.goal](cases, Budget(args.seconds))
    if args.pyksolve:
        measure_pyksolve(cases, args.pyksolve)


if __name__ == "__main__":
    main()

"""Compares a Beggar hunt with a survey of the same deals: python -m bench.beggar_hunt"""

import argparse
import time

from solver.beggar.hunt import CHUNK_GAMES, hunt_chunk
from solver.beggar.survey import empty_survey, merge_surveys, survey_chunk, survey_result

LONG_CARDS = 3_500
"""Long enough that a chunk never finds more than the ten games that it keeps."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chunks", type=int, default=24)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    survey, hunted = empty_survey(), list[int]()
    survey_seconds = hunt_seconds = 0.0
    for index in range(args.chunks):
        start = time.process_time()
        survey = merge_surveys(survey, survey_chunk(args.seed, index, args.chunks * CHUNK_GAMES))
        middle = time.process_time()
        hunted += hunt_chunk(args.seed, index)["finds"]["longest"].values()
        survey_seconds += middle - start
        hunt_seconds += time.process_time() - middle

    result = survey_result(args.seed, survey)
    for name in ("games", "mean_cards", "mean_tricks", "median_cards", "first_player_share"):
        print(f"{name}: {result[name]:,}")
    surveyed = sum(survey["lengths"][LONG_CARDS:])
    report("survey", survey_seconds, surveyed, result["longest"][0]["cards"])
    report("hunt", hunt_seconds, sum(cards >= LONG_CARDS for cards in hunted), max(hunted))


def report(name: str, seconds: float, long_games: int, longest: int) -> None:
    print(f"{name}: {seconds:.1f} CPU s, {long_games} of {LONG_CARDS}+ cards, longest {longest}")


if __name__ == "__main__":
    main()

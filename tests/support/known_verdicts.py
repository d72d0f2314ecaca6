"""Openings and mid-game positions under mixed rules, as decided by a solver with no shortcuts."""

import csv
import json
from pathlib import Path
from typing import NamedTuple

from solver.klondike.formats import read_game
from solver.klondike.game import Game

_RULES = ("draw", "passes", "partial_runs", "foundation_to_tableau")


class Known(NamedTuple):
    game: Game
    verdict: str
    needs: str
    """The rule option without which the win is lost, or -."""


def known_verdicts():
    with (Path(__file__).parents[1] / "data" / "verdicts.tsv").open() as file:
        return [
            Known(
                read_game(row["position"], rules={r: json.loads(row[r]) for r in _RULES}).game,
                row["verdict"],
                row["needs"],
            )
            for row in csv.DictReader(file, delimiter="\t")
        ]

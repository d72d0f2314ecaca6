"""Openings and mid-game positions under mixed rules, as decided by a solver with no shortcuts."""

import csv
import json
from pathlib import Path
from typing import NamedTuple

from solver.klondike.formats import read_game
from solver.klondike.game import Game
from solver.klondike.rules import RULE_NAMES


class Known(NamedTuple):
    game: Game
    verdict: str
    needs: str
    """The rule option without which the win is lost, or -."""


def known_verdicts():
    with (Path(__file__).parents[1] / "data" / "verdicts.tsv").open() as file:
        return [
            Known(
                read_game(row["position"], rules={r: json.loads(row[r]) for r in RULE_NAMES}).game,
                row["verdict"],
                row["needs"],
            )
            for row in csv.DictReader(file, delimiter="\t")
        ]

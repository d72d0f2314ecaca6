"""The item for each deal of a batch. One bad deal costs only its own item."""

import json
from collections.abc import Mapping

from solver.budget import Budget
from solver.documents import Document
from solver.errors import InputError
from solver.klondike.formats import write_position
from solver.klondike.formats.files import Entry
from solver.klondike.game import Game
from solver.klondike.solve import Goal, solve

_ECHOED_CHARACTERS = 1000


def decide(game: Game, budget: Budget) -> tuple[str, int]:
    """The verdict, and the positions that were searched for it."""
    answer = solve(game, Goal.VERDICT, budget)
    return answer.verdict.value, answer.stats.states


def decide_entry(
    entry: Entry,
    budget: Budget,
    *,
    rules: Mapping[str, object],
    format: str | None = None,
    max_moves: int | None = None,
) -> Document:
    """The item for a listed deal: its verdict and what that is about, or else its error."""
    item: Document = {"deal": _echo(entry.deal), "verdict": None, "states": None, "error": None}
    try:
        reading = entry.read(rules=rules, format=format, max_moves=max_moves)
        item["verdict"], item["states"] = decide(reading.game, budget)
    except InputError as error:
        return {**item, "error": error.to_json()}
    return {
        **item,
        "deal": reading.name or item["deal"],
        "position": write_position(reading.game.position, "text"),
        "rules": reading.game.rules.to_json(),
    }


def _echo(deal: object) -> str | None:
    if deal is None:
        return None
    text = deal if isinstance(deal, str) else json.dumps(deal)
    return text if len(text) <= _ECHOED_CHARACTERS else f"{text[:_ECHOED_CHARACTERS]}..."

"""Verdicts for many deals, and what they add up to. One bad deal costs only its own item."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from solver._spelling import quote
from solver.budget import Budget
from solver.documents import Document
from solver.errors import InputError, NotationError
from solver.klondike.formats import write_position
from solver.klondike.formats.files import Entry
from solver.klondike.game import Game
from solver.klondike.solve import Goal, solve
from solver.klondike.verdict import Verdict
from solver.statistics import interval_to_json, wilson_interval

_LISTED_KEYS = ("deal", "moves", "rules", "format")
_MOST_LEVELS = 8
_ECHOED_CHARACTERS = 1000
_ERRORS = "errors"


def listed_entries(deals: Iterable[object]) -> Iterator[Entry]:
    """Each is a deal, or an object with `deal` and its own `moves`, `rules` or `format`."""
    for number, listed in enumerate(deals, 1):
        if not (isinstance(listed, dict) and "deal" in listed):
            yield Entry(number, listed)
        elif error := _fault_of(listed):
            yield Entry(number, listed["deal"], error=error)
        else:
            yield Entry(number, **{**listed, "rules": listed.get("rules") or {}})


def _fault_of(listed: Document) -> InputError | None:
    if unknown := [key for key in listed if key not in _LISTED_KEYS]:
        fields = ", ".join(_LISTED_KEYS)
        return InputError(f"{quote(unknown[0])} is not a field; the fields are {fields}")
    if not isinstance(listed.get("rules"), dict | None):
        return InputError("must be a JSON object", "rules")
    return None


def pack_entry(entry: Entry) -> list[object]:
    """An entry as JSON, shallow enough to be stored or pickled."""
    if not _is_shallow([entry.deal, entry.moves, entry.rules], _MOST_LEVELS):
        entry = Entry(entry.line, error=NotationError("is nested too deeply", "deal"))
    if not isinstance(entry.format, str | None):
        entry = replace(entry, format=None, error=NotationError("must be text", "format"))
    error = entry.error and [entry.error.cause, entry.error.field]
    return [entry.line, entry.deal, entry.moves, dict(entry.rules), entry.format, error]


def unpack_entry(packed: list[Any]) -> Entry:
    line, deal, moves, rules, format, error = packed
    return Entry(line, deal, moves, rules, format, error and InputError(*error))


def _is_shallow(value: object, levels: int) -> bool:
    if not isinstance(value, list | dict):
        return True
    parts = value.values() if isinstance(value, dict) else value
    return levels > 0 and all(_is_shallow(part, levels - 1) for part in parts)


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


def tally_of(verdict: str | None, states: int | None) -> dict[str, int]:
    """One deal's part in the totals. A bad deal has no verdict. Tallies add up key by key."""
    return {verdict or _ERRORS: 1, "states": states or 0}


def add_tallies(one: Mapping[str, int], other: Mapping[str, int]) -> dict[str, int]:
    return {**one, **{key: one.get(key, 0) + count for key, count in other.items()}}


def totals(tally: Mapping[str, int]) -> Document:
    """An undecided deal counts as lost at the interval's low end, and as won at its high end."""
    counts = Counter(tally)
    verdicts = {verdict.value: counts[verdict] for verdict in Verdict}
    searched, won = sum(verdicts.values()), counts[Verdict.WINNABLE]
    low, _ = wilson_interval(won, searched)
    _, high = wilson_interval(won + counts[Verdict.UNKNOWN], searched)
    return {
        "deals": searched + counts[_ERRORS],
        **verdicts,
        _ERRORS: counts[_ERRORS],
        "win_rate": won / searched if searched else None,
        "interval": interval_to_json(low, high),
        "states": counts["states"],
    }

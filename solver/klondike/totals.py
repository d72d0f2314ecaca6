"""What the verdicts of many deals add up to."""

from collections import Counter
from collections.abc import Mapping

from solver.documents import Document
from solver.klondike.verdict import Verdict
from solver.statistics import interval_to_json, wilson_interval

_ERRORS = "errors"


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

"""Tables of CPU times."""

import statistics
from collections.abc import Sequence

HEADER = "| | Mean | Median | 99th percentile | Worst |\n|---|---|---|---|---|"


def row(name: str, seconds: Sequence[float]) -> str:
    ordered = sorted(seconds)
    tail = ordered[len(ordered) * 99 // 100]
    figures = statistics.fmean(ordered), statistics.median(ordered), tail, ordered[-1]
    return f"| {name} | {' | '.join(map(_duration, figures))} |"


def _duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{1000 * seconds:.3g} ms"

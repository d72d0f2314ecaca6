"""Measures CPU times, and prints tables of them."""

import os
import resource
import statistics
from collections.abc import Sequence

HEADER = "| | Mean | Median | 99th percentile | Worst |\n|---|---|---|---|---|"


def keep_to_one_core() -> None:
    """Pins this process and its children to one core, since a peer may start a thread on each."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def children_seconds() -> float:
    """The CPU time of the child processes that have ended."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def row(name: str, seconds: Sequence[float]) -> str:
    """One row of the table that HEADER begins."""
    ordered = sorted(seconds)
    tail = ordered[len(ordered) * 99 // 100]
    figures = statistics.fmean(ordered), statistics.median(ordered), tail, ordered[-1]
    return f"| {name} | {' | '.join(map(_duration, figures))} |"


def _duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{1000 * seconds:.3g} ms"

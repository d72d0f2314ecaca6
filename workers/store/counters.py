"""Counts that all processes on all machines add to, in one hash in Redis.

A field of the hash is a JSON list: the counter's name, then the values of its labels. A histogram
adds one more: `sum`, or the upper bound of the one bucket that a time fell into.
"""

import json
import threading
from collections import defaultdict
from contextlib import suppress
from typing import cast

from redis import Redis, RedisError
from redis.client import Pipeline

from solver.documents import Document
from solver.klondike.verdict import Verdict
from workers.jobs import Status
from workers.process import run_periodically

BUCKETS = ("0.005", "0.01", "0.025", "0.05", "0.1", "0.25", "1", "2.5", "10", "60", "600", "+Inf")
SUM = "sum"

_KEY = "dealwise:counters"
_FLUSH_SECONDS = 1.0

Series = tuple[str, ...]


class Counters:
    """Counts go into the transaction `within` or, without one, are buffered until a flush."""

    def __init__(self, connection: Redis, keep_seconds: int) -> None:
        self._redis = connection
        self._keep_seconds = keep_seconds
        self._buffer: defaultdict[Series, float] = defaultdict(float)
        self._lock = threading.Lock()

    def count(self, *series: str, within: Pipeline | None = None) -> None:
        self._add({series: 1}, within)

    def time(self, *series: str, seconds: float) -> None:
        self._add(_timing(series, seconds), None)

    def count_ending(
        self, kind: str, status: Status, seconds: float, result: Document, within: Pipeline
    ) -> None:
        amounts = {("jobs", kind, status): 1, **_timing(("job_seconds", kind), seconds)}
        for verdict in Verdict:
            # A batch gives a number for each verdict, and other jobs one verdict or none.
            if amount := result.get(verdict, int(result.get("verdict") == verdict)):
                amounts["verdicts", kind, verdict] = amount
        self._add(amounts, within)

    def read(self) -> dict[Series, float]:
        self.flush()
        stored = cast("dict[bytes, bytes]", self._redis.hgetall(_KEY))
        return {tuple(json.loads(field)): float(value) for field, value in stored.items()}

    def flush(self) -> None:
        """Write the buffered counts. If Redis fails, they stay buffered."""
        with self._lock:
            amounts, self._buffer = self._buffer, defaultdict(float)
        if not amounts:
            return
        with suppress(RedisError), self._redis.pipeline() as pipeline:
            self._add(amounts, pipeline)
            pipeline.execute()
            return
        self._add(amounts, None)

    def keep_flushing(self) -> None:
        """Flush every second, on a new thread, until the process ends."""
        run_periodically(self.flush, _FLUSH_SECONDS, "flushing the counters")

    def _add(self, amounts: dict[Series, float], within: Pipeline | None) -> None:
        if within is None:
            with self._lock:
                for series, amount in amounts.items():
                    self._buffer[series] += amount
            return
        for series, amount in amounts.items():
            within.hincrbyfloat(_KEY, json.dumps(series), amount)
        within.expire(_KEY, self._keep_seconds)


def _timing(series: Series, seconds: float) -> dict[Series, float]:
    bucket = next(bound for bound in BUCKETS if seconds <= float(bound))
    return {(*series, bucket): 1, (*series, SUM): max(seconds, 0)}

"""`GET /metrics`, for Prometheus. All is read from Redis, so any API process gives the whole."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

import rq
from flask import Blueprint, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from prometheus_client.registry import Collector
from redis import RedisError

from service.api.state import current_store
from workers.counters import BUCKETS, SUM, Series
from workers.redis_health import memory_bytes
from workers.store import Store

_COUNTERS = {
    "jobs": ("Jobs that have ended.", ["kind", "status"]),
    "verdicts": ("Verdicts that jobs have given.", ["kind", "verdict"]),
    "requests": ("Requests that were answered.", ["route", "status"]),
    "reruns": ("Tasks that were put back in their queue.", ["cause"]),
    "restarts": ("Processes that died and were started again.", ["program"]),
}
_HISTOGRAMS = {
    "job_seconds": ("From a job's submission to its end.", ["kind"]),
    "request_seconds": ("From a request to its reply, with any wait it asked for.", ["route"]),
}

blueprint = Blueprint("metrics", __name__)


@blueprint.get("/metrics")
def metrics() -> Response:
    text = generate_latest(_StoreCollector(current_store()))
    return Response(text, content_type=CONTENT_TYPE_PLAIN_0_0_4)


@dataclass(frozen=True)
class _StoreCollector(Collector):
    store: Store

    def collect(self) -> list[Metric]:
        try:
            counts = self.store.counters.read()
            found = [*_gauges(self.store), *_counters(counts), *_histograms(counts)]
        except RedisError:
            found = []
        is_up = GaugeMetricFamily("dealwise_redis_up", "Whether Redis answers.", bool(found))
        return [is_up, *found]


def _gauges(store: Store) -> Iterator[Metric]:
    depth, age, workers = (
        GaugeMetricFamily(f"dealwise_{name}", text, labels=["queue"])
        for name, text in (
            ("queue_depth", "Tasks that wait for a worker."),
            ("queue_age_seconds", "How long the next task has waited."),
            ("workers", "Workers that are alive."),
        )
    )
    for name, queue in store.queues.items():
        depth.add_metric([name], queue.count)
        age.add_metric([name], _age(queue))
        workers.add_metric([name], store.count_workers(name))
    yield from (depth, age, workers)
    used, limit = memory_bytes(store.redis)
    yield GaugeMetricFamily("dealwise_redis_used_bytes", "Memory that Redis uses.", used)
    yield GaugeMetricFamily("dealwise_redis_limit_bytes", "Its limit, or 0 for none.", limit)


def _age(queue: rq.Queue) -> float:
    waits = [time.time() - task.created_at.timestamp() for task in queue.get_jobs(0, 1)]
    return max([0, *waits])


def _counters(counts: dict[Series, float]) -> Iterator[Metric]:
    for name, (text, labels) in _COUNTERS.items():
        family = CounterMetricFamily(f"dealwise_{name}", text, labels=labels)
        for series in sorted(series for series in counts if series[0] == name):
            family.add_metric(series[1:], counts[series])
        yield family


def _histograms(counts: dict[Series, float]) -> Iterator[Metric]:
    for name, (text, labels) in _HISTOGRAMS.items():
        family = HistogramMetricFamily(f"dealwise_{name}", text, labels=labels)
        for series in sorted({series[:-1] for series in counts if series[0] == name}):
            totals = accumulate(counts.get((*series, bound), 0) for bound in BUCKETS)
            buckets = list(zip(BUCKETS, totals, strict=True))
            family.add_metric(series[1:], buckets, counts[*series, SUM])
        yield family

"""What an operator sees of the API: request ids, the access log, and `GET /metrics`.

The metrics are read from the store, so any API process gives those of the whole service.
"""

import logging
import re
import secrets
import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, product

from flask import Blueprint, Flask, Response, g, request, request_finished, request_started
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from prometheus_client.registry import Collector

from service.api.state import current_state, current_store
from workers.jobs import QueueName, Rerun, Status
from workers.kinds import BULK_KINDS, KINDS
from workers.logs import log_context
from workers.store import Store, StoreError
from workers.store.admission import require_accepting
from workers.store.counters import BUCKETS, SUM, Series
from workers.store.health import Refusal, queue_status, refusal_in

_REQUEST_ID_HEADER = "X-Request-Id"

_USABLE_ID = re.compile(r"[\w.:=-]{1,128}", re.ASCII)
_JOB_ADDRESS = re.compile(r"/v1/jobs/([0-9a-f]{32})\b")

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

logger = logging.getLogger(__name__)
blueprint = Blueprint("metrics", __name__)


def record_requests(app: Flask) -> None:
    """Log and count each request. Flask's signals also see one that a hook has refused."""
    request_started.connect(_begin, app)
    request_finished.connect(_finish, app)
    app.teardown_request(_clear_log_context)


def _begin(_: Flask) -> None:
    given = request.headers.get(_REQUEST_ID_HEADER, "")
    g.request_id = given if _USABLE_ID.fullmatch(given) else secrets.token_hex(8)
    g.began_at = time.monotonic()
    log_context.set({"request_id": g.request_id, **_job_at(request.path)})


def _finish(_: Flask, response: Response) -> None:
    response.headers[_REQUEST_ID_HEADER] = g.request_id
    seconds, status = time.monotonic() - g.began_at, response.status_code
    # The label is the rule and not the path, with which a client could make endless series.
    route = request.url_rule.rule if request.url_rule else "none"
    counters = current_store().counters
    counters.count("requests", route, str(status))
    counters.time("request_seconds", route, seconds=seconds)
    is_routine = status < 400 and not route.startswith("/v1/")  # Probes and the page's files.
    fields = {"method": request.method, "path": request.path, "status": status}
    logger.log(
        logging.DEBUG if is_routine else logging.INFO,
        "%s %r %d",
        *fields.values(),
        extra={**fields, "seconds": round(seconds, 4), **_job_at(response.location or "")},
    )


def _clear_log_context(_: BaseException | None) -> None:
    log_context.set({})


def _job_at(address: str) -> dict[str, str]:
    found = _JOB_ADDRESS.search(address)
    return {"job_id": found[1]} if found else {}


@blueprint.get("/metrics")
def metrics() -> Response:
    text = generate_latest(_StoreCollector(current_store()))
    return Response(text, content_type=CONTENT_TYPE_PLAIN_0_0_4)


@dataclass(frozen=True)
class _StoreCollector(Collector):
    store: Store

    def collect(self) -> list[Metric]:
        try:
            counts = _zeros() | self.store.counters.read()
            found = [*_gauges(self.store), *_counters(counts), *_histograms(counts)]
        except StoreError:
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
    for queue in QueueName:
        status = queue_status(store, queue)
        depth.add_metric([queue], status.depth)
        age.add_metric([queue], status.age_seconds)
        workers.add_metric([queue], status.workers)
    yield from (depth, age, workers)
    used, limit = store.records.usage()
    yield GaugeMetricFamily("dealwise_redis_used_bytes", "Memory that Redis uses.", used)
    yield GaugeMetricFamily("dealwise_redis_limit_bytes", "Its limit, or 0 for none.", limit)
    reserved = sum(entry.size for entry in store.reservations.all())
    yield GaugeMetricFamily("dealwise_redis_reserved_bytes", "For unfinished jobs.", reserved)
    yield _refusals(store)


def _refusals(store: Store) -> Metric:
    found = None
    try:
        current_state().server.require_disk()
        require_accepting(store)
    except StoreError as error:
        if (found := refusal_in(error)) is None:
            raise
    family = GaugeMetricFamily("dealwise_redis_refusing", "Why it takes no job.", labels=["cause"])
    for refusal in Refusal:
        family.add_metric([refusal], refusal is found)
    return family


def _zeros() -> dict[Series, float]:
    """The series that alerts watch. Prometheus sees no increase in one that begins at 1."""
    endings = (Status.SUCCEEDED, Status.FAILED, Status.CANCELED)
    jobs, reruns = product(["jobs"], KINDS | BULK_KINDS, endings), product(["reruns"], Rerun)
    return dict.fromkeys([*jobs, *reruns], 0)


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

"""An id for each request, and a line in the log when it is answered."""

import logging
import re
import secrets
import time

from flask import Flask, Response, g, request, request_finished, request_started

from service.api.state import current_store
from workers.logs import log_context, log_fields

REQUEST_ID_HEADER = "X-Request-Id"

_USABLE_ID = re.compile(r"[\w.:=-]{1,128}", re.ASCII)
_JOB_ADDRESS = re.compile(r"/v1/jobs/([0-9a-f]{32})\b")

logger = logging.getLogger(__name__)


def record_requests(app: Flask) -> None:
    """Signals come before and after every hook, so a request that a hook refuses is seen too."""
    request_started.connect(_begin, app)
    request_finished.connect(_finish, app)
    app.teardown_request(_forget)


def request_id(given: str) -> str:
    return given if _USABLE_ID.fullmatch(given) else secrets.token_hex(8)


def _begin(_: Flask) -> None:
    g.request_id = request_id(request.headers.get(REQUEST_ID_HEADER, ""))
    g.began_at = time.monotonic()
    log_context.set({"request_id": g.request_id, **_job_at(request.path)})


def _finish(_: Flask, response: Response) -> None:
    response.headers[REQUEST_ID_HEADER] = g.request_id
    seconds, status = time.monotonic() - g.began_at, response.status_code
    # Never the path itself, with which a client could make any number of series.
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
        extra=log_fields(**fields, seconds=round(seconds, 4), **_job_at(response.location or "")),
    )


def _forget(_: BaseException | None) -> None:
    log_context.set({})


def _job_at(address: str) -> dict[str, str]:
    found = _JOB_ADDRESS.search(address)
    return {"job_id": found[1]} if found else {}

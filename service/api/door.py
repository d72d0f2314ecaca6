"""Turning submissions away from a full queue before Flask sees them, at a fraction of the cost.

Such refusals are counted but not logged, and do not use up a client's rate.
"""

from collections.abc import Iterable, Mapping
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask

from service.api.admission import full_queue
from service.api.logs import REQUEST_ID_HEADER, request_id
from service.api.problems import from_http_error
from service.api.state import current_state
from workers.kinds import QueueName

_PASSES = ("HTTP_IDEMPOTENCY_KEY", "HTTP_ORIGIN")
"""A retry may find its first job, and a page needs the headers of CORS to read a refusal."""


class Door:
    def __init__(self, app: Flask, queues: Mapping[str, QueueName]) -> None:
        """`queues` gives the queue for each path at which jobs are submitted."""
        self._inside = app.wsgi_app
        self._queues = queues
        with app.app_context():
            self._state = current_state()
            self._refusals = {queue: from_http_error(full_queue(queue)) for queue in QueueName}

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        queue = self._queues.get(path := environ["PATH_INFO"])
        if queue is None or _has_a_pass(environ) or self._state.crowding.lets_in(queue):
            return self._inside(environ, start_response)
        refusal, given_id = self._refusals[queue], environ.get("HTTP_X_REQUEST_ID", "")
        self._state.store.counters.count("requests", path, str(refusal.status_code))
        headers = [*refusal.headers, (REQUEST_ID_HEADER, request_id(given_id))]
        start_response(refusal.status, headers)
        return [refusal.data]


def _has_a_pass(environ: WSGIEnvironment) -> bool:
    return environ["REQUEST_METHOD"] != "POST" or any(name in environ for name in _PASSES)

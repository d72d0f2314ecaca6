"""Holding a reply until its job ends: `Prefer: wait=N` (RFC 7240), or `?wait=N`."""

import re
import select
import socket
import time
from contextlib import suppress

from flask import Response, after_this_request, request
from redis import RedisError

from service.api.problems import RETRY_AFTER_SECONDS
from service.api.state import current_state
from workers.jobs import Job

MAX_WAIT_SECONDS = 60

_PREFERENCE = re.compile(r'(?:^|,)\s*wait\s*=\s*"?([0-9]+(?:\.[0-9]+)?)"?\s*(?:[,;]|$)', re.I)


def seconds_to_wait(from_query: float | None) -> float:
    """The query wins. A preference that cannot be read is ignored, as the RFC requires."""
    if from_query is not None:
        return min(from_query, MAX_WAIT_SECONDS)
    preference = _PREFERENCE.search(request.headers.get("Prefer", ""))
    return min(float(preference[1]), MAX_WAIT_SECONDS) if preference else 0


def wait_for(job: Job, seconds: float) -> Job:
    """The job once it has ended or the time is up, or at once if too many are waiting already.

    It raises no RedisError: the job is accepted, and its owner must get its id.
    """
    state = current_state()
    if job.has_ended or not seconds:
        return job
    if not state.waiters.acquire(blocking=False):
        after_this_request(_ask_to_pause)
        return job
    deadline = time.monotonic() + seconds
    try:
        with suppress(RedisError):
            while not (job.has_ended or state.server.is_closing()):
                left = deadline - time.monotonic()
                if left <= 0 or not (latest := state.store.wait(job.id, left)):
                    break
                job = latest
                if not job.has_ended and _has_hung_up():
                    break
        return job
    finally:
        state.waiters.release()


def _has_hung_up() -> bool:
    if (client := request.environ.get("gunicorn.socket")) is None:
        return False
    poll = select.poll()
    poll.register(client, select.POLLIN)
    try:
        return bool(poll.poll(0)) and not client.recv(1, socket.MSG_PEEK)
    except OSError:
        return True


def _ask_to_pause(response: Response) -> Response:
    response.headers["Retry-After"] = str(RETRY_AFTER_SECONDS)
    return response

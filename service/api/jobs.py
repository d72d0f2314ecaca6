"""Jobs over HTTP: submitting one, holding the reply until it ends, and showing it."""

import hashlib
import json
import re
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from flask import Response, after_this_request, jsonify, request
from werkzeug.exceptions import NotFound
from werkzeug.http import unquote_header_value

from service.api.body import body_digest
from service.api.offload import end_heavy_work
from service.api.problems import RETRY_AFTER_SECONDS
from service.api.security import key_digest, limited_client
from service.api.state import current_state, current_store
from solver.documents import Document
from solver.errors import InputError
from workers.bulk.items import item_columns
from workers.jobs import Job
from workers.kinds import BulkKind, Kind
from workers.store import StoreError
from workers.store.admission import KeyReusedError, admit, admit_once, require_room

JOBS_PATH = "/v1/jobs"
KEY_HEADER = "Idempotency-Key"
KEY_PATTERN = r'^(?:[!-~]{1,255}|"(?:[ !#-\[\]-~]|\\["\\]){1,255}")$'
"""Bare or, as in the IETF's draft, a quoted string."""
MAX_WAIT_SECONDS = 60
NO_SUCH_JOB = "there is no such job; it may have expired"

_PREFERENCE = re.compile(r'(?:^|,)\s*wait\s*=\s*"?([0-9]+(?:\.[0-9]+)?)"?\s*(?:[,;]|$)', re.I)


class Submission(NamedTuple):
    kind: Kind | BulkKind
    payload: Document


def submit_job(usual: Kind | BulkKind, read: Callable[[], Submission]) -> Job:
    """The new job, or the one that an earlier request with the same `Idempotency-Key` made.

    `read` gives its kind and its payload. `usual` is the kind that the route is named like.
    """
    current_state().server.require_disk()
    store, client, key = current_store(), limited_client(), request.headers.get(KEY_HEADER)
    if key is None:
        if isinstance(usual, BulkKind):
            require_room(store, usual, client)
        return admit(store, *read(), client)
    if not re.fullmatch(KEY_PATTERN, key):
        raise InputError(
            "must be 1 to 255 ASCII characters, in quotes if any is a space", KEY_HEADER
        )
    key = unquote_header_value(key)
    kind, payload = read()  # The fingerprint needs the body to have been read.
    try:
        return admit_once(store, kind, payload, client, _hash([key_digest(), key]), _fingerprint())
    except KeyReusedError:
        raise InputError("was already used for a different request", KEY_HEADER) from None


def _fingerprint() -> str:
    """A hash of the request as it was sent. Its payload would not do: `random` varies."""
    options = sorted(pair for pair in request.args.items() if pair[0] != "wait")
    return _hash([request.path, options, body_digest()])


def _hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()


def seconds_to_wait(from_query: float | None) -> float:
    """From `?wait=N`, or else `Prefer: wait=N`, which RFC 7240 says to ignore if it is bad."""
    if from_query is not None:
        return min(from_query, MAX_WAIT_SECONDS)
    preference = _PREFERENCE.search(request.headers.get("Prefer", ""))
    return min(float(preference[1]), MAX_WAIT_SECONDS) if preference else 0


def wait_for(job: Job, seconds: float) -> Job:
    """The job once it has ended or the time is up, or at once if too many are waiting already.

    It raises no StoreError: the job is accepted, and its owner must get its id.
    """
    end_heavy_work()
    state = current_state()
    if job.has_ended or not seconds:
        return job
    if not state.waiters.acquire(blocking=False):
        after_this_request(_add_retry_after)
        return job
    deadline = time.monotonic() + seconds
    try:
        with suppress(StoreError):
            while not (job.has_ended or state.server.is_closing()):
                left = deadline - time.monotonic()
                if left <= 0 or not (latest := state.store.wait(job.id, left)):
                    break
                job = latest
                if not job.has_ended and state.server.has_disconnected(request.environ):
                    break
        return job
    finally:
        state.waiters.release()


def _add_retry_after(response: Response) -> Response:
    response.headers["Retry-After"] = str(RETRY_AFTER_SECONDS)
    return response


def found(job: Job | None) -> Job:
    if job is None:
        raise NotFound(NO_SUCH_JOB)
    return job


def own_job(job_id: str) -> Job:
    """The caller's job with this id. Raises NotFound."""
    return found(current_store().get(job_id))


def job_address(job: Job) -> str:
    return f"{request.script_root}{JOBS_PATH}/{job.id}"


def show_job(job: Job) -> Response:
    address = job_address(job)
    links = {"self": address, "cancel": f"{address}/cancel"}
    if item_columns(job):
        links["items"] = f"{address}/items"
    response = jsonify(**job.to_json(), links=links)
    response.cache_control.no_store = True
    return response

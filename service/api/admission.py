"""Letting a job in: only while its queue has room, and only once for one `Idempotency-Key`."""

import hashlib
import json
import re
from collections.abc import Callable
from typing import cast

from flask import request
from redis.client import Pipeline
from werkzeug.exceptions import ServiceUnavailable

from service.api.access import key_digest
from service.api.body import body_digest
from service.api.problems import busy
from service.api.state import current_settings, current_state, current_store
from solver.documents import Document
from solver.errors import InputError
from workers.jobs import Job
from workers.kinds import Kind, QueueName
from workers.kinds.work import BulkKind

KEY_HEADER = "Idempotency-Key"
KEY_PATTERN = "^[!-~]{1,255}$"


def admit(kind: Kind | BulkKind, read_payload: Callable[[], Document]) -> Job:
    """The new job, or the one that an earlier request with the same key made."""
    key = request.headers.get(KEY_HEADER)
    if key is None:
        _check_room(kind.queue)  # First, so that a refusal costs little.
        return current_store().submit(kind, read_payload())
    if not re.fullmatch(KEY_PATTERN, key):
        raise InputError("must be 1 to 255 ASCII characters, with no space", KEY_HEADER)
    return _submit_once(kind, read_payload(), key)


def full_queue(queue: QueueName) -> ServiceUnavailable:
    return busy(f"the {queue} queue is full, with {current_settings().max_queued_jobs:,} waiting")


def _check_room(queue: QueueName) -> None:
    state = current_state()
    length = state.store.queues[queue].count
    state.crowding.saw(queue, length)
    if length >= state.store.settings.max_queued_jobs:
        raise full_queue(queue)


def _submit_once(kind: Kind | BulkKind, payload: Document, key: str) -> Job:
    """The record of the key is written with the job, in one transaction, and expires no later."""
    store, fingerprint = current_store(), _fingerprint()
    record = f"dealwise:retry:{_hash([key_digest(), key])}"

    def find_or_submit(pipeline: Pipeline) -> Job:
        job_id, _, first = cast("bytes", pipeline.get(record) or b"").decode().partition(" ")
        if job_id and (job := store.get(job_id)):
            if first != fingerprint:
                raise InputError("was already used for a different request", KEY_HEADER)
            return job
        _check_room(kind.queue)
        pipeline.multi()
        job = store.submit(kind, payload, within=pipeline)
        pipeline.set(record, f"{job.id} {fingerprint}", ex=store.settings.keep_seconds)
        return job

    job = store.redis.transaction(find_or_submit, record, value_from_callable=True)  # type: ignore[arg-type]
    return cast("Job", job)


def _fingerprint() -> str:
    """Of the request as it was sent, since `random` gives another payload each time."""
    options = sorted(pair for pair in request.args.items() if pair[0] != "wait")
    return _hash([request.path, options, body_digest()])


def _hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()

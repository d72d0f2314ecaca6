"""Letting a job in: only while its queue has room, and only once for one `Idempotency-Key`."""

import hashlib
import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from flask import request
from redis import WatchError

from service.api.access import key_digest
from service.api.body import body_digest
from service.api.problems import Unavailable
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
        store, payload = current_store(), read_payload()
        store.room.require(kind.queue)  # Other uploads may have taken it meanwhile.
        return store.submit(kind, payload)
    if not re.fullmatch(KEY_PATTERN, key):
        raise InputError("must be 1 to 255 ASCII characters, with no space", KEY_HEADER)
    return _submit_once(kind, read_payload(), key)


def full_queue(queue: QueueName) -> Unavailable:
    most = current_settings().max_queued_jobs
    return Unavailable("busy", f"the {queue} queue is full, with {most:,} waiting")


def _check_room(queue: QueueName) -> None:
    state = current_state()
    length = state.store.queues[queue].count
    state.crowding.saw(queue, length)
    if length >= state.store.settings.max_queued_jobs:
        raise full_queue(queue)
    state.store.room.require(queue)


def _submit_once(kind: Kind | BulkKind, payload: Document, key: str) -> Job:
    """The record of the key is written with the job, in one transaction, and expires no later."""
    store, fingerprint = current_store(), _fingerprint()
    record = f"dealwise:retry:{_hash([key_digest(), key])}"
    while True:
        # Not under WATCH: requests that each held one connection would wait in vain for a second.
        noted = cast("bytes | None", store.redis.get(record))
        job_id, _, first = (noted or b"").decode().partition(" ")
        if job_id and (job := store.get(job_id)):
            if first != fingerprint:
                raise InputError("was already used for a different request", KEY_HEADER)
            return job
        _check_room(kind.queue)
        with suppress(WatchError), store.redis.pipeline() as pipeline:
            pipeline.watch(record)  # type: ignore[no-untyped-call]
            if pipeline.get(record) == noted:
                pipeline.multi()
                job = store.submit(kind, payload, within=pipeline)
                pipeline.set(record, f"{job.id} {fingerprint}", ex=store.settings.keep_seconds)
                pipeline.execute()
                return job


def _fingerprint() -> str:
    """Of the request as it was sent, since `random` gives another payload each time."""
    options = sorted(pair for pair in request.args.items() if pair[0] != "wait")
    return _hash([request.path, options, body_digest()])


def _hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()

"""Letting a job in: only while its queue has room, and only once for one `Idempotency-Key`."""

import hashlib
import json
import re
from collections.abc import Callable
from typing import cast

from flask import request
from redis.client import Pipeline

from service.api.access import key_digest
from service.api.problems import busy
from service.api.state import current_store
from solver.documents import Document
from solver.errors import InputError
from workers.jobs import Job
from workers.kinds import Kind
from workers.kinds.work import BulkKind

KEY_HEADER = "Idempotency-Key"
KEY_PATTERN = "^[!-~]{1,255}$"


def admit(kind: Kind | BulkKind, read_payload: Callable[[], Document]) -> Job:
    """The new job, or the one that an earlier request with the same key made."""
    key = request.headers.get(KEY_HEADER)
    if key is None:
        _check_room(kind)  # First, so that a refusal costs little.
        return current_store().submit(kind, read_payload())
    if not re.fullmatch(KEY_PATTERN, key):
        raise InputError("must be 1 to 255 ASCII characters, with no space", KEY_HEADER)
    return _submit_once(kind, read_payload(), key)


def _check_room(kind: Kind | BulkKind) -> None:
    store = current_store()
    if store.queues[kind.queue].count >= (most := store.settings.max_queued_jobs):
        raise busy(f"the {kind.queue} queue is full, with {most:,} waiting")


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
        _check_room(kind)
        pipeline.multi()
        job = store.submit(kind, payload, within=pipeline)
        pipeline.set(record, f"{job.id} {fingerprint}", ex=store.settings.keep_seconds)
        return job

    job = store.redis.transaction(find_or_submit, record, value_from_callable=True)  # type: ignore[arg-type]
    return cast("Job", job)


def _fingerprint() -> str:
    """Of the request as it was sent, since `random` gives another payload each time."""
    body = request.get_data()
    if file := request.files.get("file"):  # A form's boundary changes with each try.
        file.stream.seek(0)
        body = file.stream.read()
    options = sorted(pair for pair in request.args.items() if pair[0] != "wait")
    return _hash([request.path, options, hashlib.sha256(body).hexdigest()])


def _hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()

"""Jobs in Redis.

A job is one hash, `dealwise:job:<id>`, which expires `keep_seconds` after its last change:

    version      FORMAT_VERSION when it was written
    kind         the name of a job kind
    payload      JSON: what that kind needs to run; deleted if it fails or is cancelled
    created_at
    started_at   present while it runs, and afterwards
    progress     JSON, present once it has reported any
    ending       zlib of JSON without spaces: status, ended_at, and lastly result or error

The ending is written with HSETNX, so that of a result, a second result and a cancellation the
first stands, with no lock. The list `dealwise:ended:<id>` then gets one item, to wake waiters.
A bulk job has more fields: see workers/bulk.

RQ's own jobs are called tasks here. A task only names the job to work on, and is deleted when done.
"""

import json
import secrets
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any, Self, cast

import redis
import rq
from redis.client import Pipeline
from rq.serializers import JSONSerializer

from solver.documents import Document
from solver.errors import InputError
from workers.chores import repeat
from workers.counters import Counters
from workers.jobs import Failure, Job, Status, encode
from workers.kinds import Kind, QueueName
from workers.kinds.work import BulkKind
from workers.redis_health import Room
from workers.redis_pool import connection_pool
from workers.settings import Settings

FORMAT_VERSION = 1
TRIES = 3
"""How often a task is started before its job is given up."""
LONGEST_BLOCK_SECONDS = 1
"""No command blocks for longer, so that the socket's timeout can be short."""
LEDGER, INPUTS = "ledger", "inputs"
"""The fields of a bulk job that the store must know, to free a job that will not go on."""

_ANSWER_SECONDS = 3
_SHORTEST_BLOCK_SECONDS = 0.01  # Redis rounds down to milliseconds, and takes 0 as "for ever".
_CONNECTIONS_THAT_NEVER_WAIT = 32
_SWEEP_SECONDS = 5
_SHOWN_FIELDS = ("kind", "created_at", "started_at", "progress", "ending")
_RUN_JOB = "workers.tasks.run_job"


class Store:
    """Safe to share between threads. Any method may raise redis.RedisError."""

    def __init__(self, connection: redis.Redis, settings: Settings) -> None:
        self.redis = connection
        self.settings = settings
        self.counters = Counters(connection, settings.keep_seconds)
        self.room = Room(connection)
        self.queues = {
            name: rq.Queue(f"dealwise-{name}", connection=connection, serializer=JSONSerializer)
            for name in QueueName
        }

    @classmethod
    def connect(cls, settings: Settings) -> Self:
        """The store at REDIS_URL. Nothing is sent until it is used."""
        connections = settings.max_waiters + _CONNECTIONS_THAT_NEVER_WAIT
        pool = connection_pool(settings.redis_url, connections, _ANSWER_SECONDS)
        return cls(redis.Redis.from_pool(pool), settings)

    @classmethod
    def in_memory(cls, settings: Settings) -> Self:
        """A store that only this process sees, and that ends with it."""
        import fakeredis  # Slow to import, and only needed here.

        connection = fakeredis.FakeRedis(max_connections=sys.maxsize)
        # It forgets a key that has expired only when it is asked about it, or counts them all.
        repeat(connection.dbsize, _SWEEP_SECONDS, "forgetting old jobs")
        return cls(connection, settings)

    def submit(
        self, kind: Kind | BulkKind, payload: Document, within: Pipeline | None = None
    ) -> Job:
        """Record a job and queue its task, both or neither."""
        job = Job(secrets.token_hex(16), kind.name, Status.QUEUED, _now())
        with self._changing(job.id, within) as pipeline:
            pipeline.hset(
                job_key(job.id),
                mapping={
                    "version": FORMAT_VERSION,
                    "kind": job.kind,
                    "payload": encode(payload),
                    "created_at": job.created_at,
                },
            )
            self.enqueue(pipeline, kind.queue, _RUN_JOB, job.id, task_id=job.id)
        return job

    def enqueue(
        self,
        pipeline: Pipeline,
        queue: QueueName,
        function: str,
        job_id: str,
        *arguments: object,
        task_id: str | None = None,
    ) -> None:
        """Queue the task `function(job_id, *arguments)`, which must be safe to run twice."""
        self.queues[queue].enqueue_call(
            function,
            args=(job_id, *arguments),
            job_id=task_id,
            description=function,
            timeout=-1,  # RQ cannot interrupt a kernel, so each watches its own budget.
            ttl=self.settings.keep_seconds,
            result_ttl=0,
            failure_ttl=self.settings.keep_seconds,
            retry=rq.Retry(TRIES - 1, enqueue_at_front=True),
            pipeline=pipeline,
        )
        pipeline.expire(self.queues[queue].key, self.settings.keep_seconds)

    def get(self, job_id: str) -> Job | None:
        """None if there never was such a job, or it has expired."""
        return _job(job_id, cast("list[Any]", self.redis.hmget(job_key(job_id), _SHOWN_FIELDS)))

    def wait(self, job_id: str, seconds: float) -> Job | None:
        """As `get`, once the job has ended, or after `seconds` or LONGEST_BLOCK_SECONDS."""
        timeout = max(_SHORTEST_BLOCK_SECONDS, min(seconds, LONGEST_BLOCK_SECONDS))
        with self.redis.pipeline(transaction=False) as pipeline:
            # Moving the item onto its own list leaves it there for every other waiter.
            pipeline.blmove(_bell(job_id), _bell(job_id), timeout)  # type: ignore[arg-type]
            pipeline.hmget(job_key(job_id), _SHOWN_FIELDS)
            return _job(job_id, pipeline.execute()[-1])

    def is_open(self, job_id: str) -> bool:
        """Whether the job exists and has not ended."""
        with self.redis.pipeline(transaction=False) as pipeline:  # A full Redis refuses MULTI.
            pipeline.hexists(job_key(job_id), "kind")
            pipeline.hexists(job_key(job_id), "ending")
            exists, has_ended = pipeline.execute()
        return bool(exists and not has_ended)

    def start(self, job_id: str) -> tuple[str, Document] | None:
        """Mark a job as running, and return its kind and payload; None if it is no longer wanted.

        Raises InputError if it was stored by a later release.
        """
        wanted = ("version", "kind", "payload", "ending")
        version, kind, payload, ending = cast(
            "list[Any]", self.redis.hmget(job_key(job_id), wanted)
        )
        if kind is None or ending is not None:
            return None
        check_version(version)
        with self._changing(job_id) as pipeline:
            pipeline.hsetnx(job_key(job_id), "started_at", _now())
        return kind.decode(), json.loads(payload)

    def report(
        self, job_id: str, progress: Document | None, within: Pipeline | None = None
    ) -> None:
        """Keep a running job from expiring, and publish its progress if there is any."""
        with self._changing(job_id, within) as pipeline:
            if progress is not None:
                pipeline.hset(job_key(job_id), "progress", encode(progress))

    def mark_queued(self, job_id: str, pipeline: Pipeline) -> None:
        """Show that a job which had started is waiting for a worker again."""
        pipeline.hdel(job_key(job_id), "started_at", "progress")

    def succeed(self, job_id: str, result: Document, within: Pipeline | None = None) -> None:
        """Raises TypeError or ValueError if the result is not JSON."""
        self._end(job_id, Status.SUCCEEDED, within, result=result)

    def fail(self, job_id: str, failure: Failure, detail: str) -> None:
        self._end(job_id, Status.FAILED, error={"code": failure.value, "detail": detail})
        self._drop_input(job_id)

    def cancel(self, job_id: str) -> Job | None:
        """End a job that has not ended yet. Its worker notices, and stops."""
        if self.is_open(job_id):
            self._end(job_id, Status.CANCELED)
            for queue in self.queues.values():
                queue.remove(job_id)
            self._drop_input(job_id)
        return self.get(job_id)

    def count_workers(self, queue: QueueName) -> int:
        """Those that have given a sign of life in the last few seconds."""
        keys = rq.Worker.all_keys(queue=self.queues[queue])
        return self.redis.exists(*keys) if keys else 0

    def _end(
        self, job_id: str, status: Status, within: Pipeline | None = None, **outcome: Document
    ) -> None:
        ending = encode({"status": status.value, "ended_at": _now(), **outcome})
        job = self.get(job_id)
        with self._changing(job_id, within) as pipeline:
            if job and not job.has_ended:
                self.counters.count_ending(job, status, outcome.get("result", {}), pipeline)
            pipeline.hsetnx(job_key(job_id), "ending", zlib.compress(ending, level=1))
            pipeline.delete(_bell(job_id))
            pipeline.rpush(_bell(job_id), 1)
            pipeline.expire(_bell(job_id), self.settings.keep_seconds)

    def _drop_input(self, job_id: str) -> None:
        """It may be a file of many megabytes. But a bulk job's items are read through its plan."""
        names = [name.decode() for name in cast("list[bytes]", self.redis.hkeys(job_key(job_id)))]
        spent = f"{INPUTS}:" if LEDGER in names else "payload"
        if dropped := [name for name in names if name.startswith(spent)]:
            self.redis.hdel(job_key(job_id), *dropped)

    @contextmanager
    def _changing(self, job_id: str, within: Pipeline | None = None) -> Iterator[Pipeline]:
        """A transaction that ends by setting the job's expiry, so that no write can escape it.

        It may be part of a larger one, `within`, which its owner executes.
        """
        if within is not None:
            yield within
            within.expire(job_key(job_id), self.settings.keep_seconds)
            return
        with self.redis.pipeline() as pipeline:
            pipeline.multi()  # Or else RQ would, and that fails once there are commands.
            yield pipeline
            pipeline.expire(job_key(job_id), self.settings.keep_seconds)
            pipeline.execute()


def check_version(version: bytes) -> None:
    """Raises InputError if a job was stored by a later release."""
    if int(version) > FORMAT_VERSION:
        raise InputError(f"the job is stored in format {int(version)}; upgrade the workers")


def job_key(job_id: str) -> str:
    return f"dealwise:job:{job_id}"


def _job(job_id: str, shown_fields: list[Any]) -> Job | None:
    kind, created_at, started_at, progress, ending = shown_fields
    if kind is None:
        return None
    ended, result_json = _read_ending(ending) if ending else ({}, None)
    return Job(
        id=job_id,
        kind=kind.decode(),
        status=Status(ended.get("status", Status.RUNNING if started_at else Status.QUEUED)),
        created_at=created_at.decode(),
        started_at=started_at and started_at.decode(),
        ended_at=ended.get("ended_at"),
        progress=progress and json.loads(progress),
        result_json=result_json,
        error=ended.get("error"),
    )


def _read_ending(ending: bytes) -> tuple[Document, bytes | None]:
    """All but the result, and the result unparsed. Within JSON's strings, quotes are escaped."""
    rest, _, result = zlib.decompress(ending).removesuffix(b"}").partition(b',"result":')
    return json.loads(rest + b"}"), result or None


def _bell(job_id: str) -> str:
    return f"dealwise:ended:{job_id}"


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")

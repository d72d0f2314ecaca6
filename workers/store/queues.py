"""RQ's queues, the count of their live workers, and each client's backlog.

A task first waits in its client's backlog. `Backlog.dispatch` passes it on to RQ only while the
client has fewer tasks there than the queue has workers, so that no client can hold them all.
"""

import json
import secrets
import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, Self, cast

import rq
from redis import Redis
from redis.client import Pipeline
from rq.serializers import JSONSerializer
from rq.suspension import is_suspended

from workers.jobs import QueueName

LEASE_SECONDS = 5
"""A worker that has been silent for this long is taken for dead."""

_HEAD_START = 1e10
"""A backlog is sorted by the time when each task came, less this for a hint."""
_FAILURE_SECONDS = 3600
"""How long RQ lists a task whose worker died."""
_WITHDRAWN_SECONDS = 60
"""RQ's record of a withdrawn task stays this long, as a worker may just have taken it."""


class Task(NamedTuple):
    """What one worker does at a time: a whole job, or a chunk of a bulk job's steps."""

    job_id: str
    chunk: range | None = None

    @classmethod
    def from_id(cls, task_id: bytes) -> Self:
        job_id, *bounds = task_id.decode().split("-")
        return cls(job_id, range(*map(int, bounds)) if bounds else None)

    @property
    def arguments(self) -> tuple[Any, ...]:
        return (self.job_id, self.chunk.start, self.chunk.stop) if self.chunk else (self.job_id,)

    @property
    def id(self) -> str:
        return "-".join(map(str, self.arguments))

    @property
    def lease_key(self) -> str:
        """The key that a worker keeps from expiring for as long as it runs the task."""
        return f"dealwise:lease:{self.id}"


class Dispatched(NamedTuple):
    """A task that RQ has. It gets a new id there each time, as RQ deletes the one that it ran."""

    rq_id: str
    is_hint: bool


class Queue:
    """One of RQ's queues. Unlike RQ's own, its count of workers drops within seconds of a death."""

    def __init__(self, name: QueueName, connection: Redis) -> None:
        self.name, self.redis = name, connection
        self.rq = rq.Queue(f"dealwise-{name}", connection=connection, serializer=JSONSerializer)
        self._workers_key = f"dealwise:workers:{name}"

    def mark_alive(self, workers: Iterable[str]) -> None:
        """Count these workers, and stop counting any that have been silent for too long."""
        seconds, microseconds = self.redis.time()  # The workers' own clocks may disagree.
        now = seconds + microseconds / 1e6
        with self.redis.pipeline() as pipeline:
            pipeline.zadd(self._workers_key, dict.fromkeys(workers, now))
            pipeline.zremrangebyscore(self._workers_key, 0, now - LEASE_SECONDS)
            pipeline.expire(self._workers_key, LEASE_SECONDS)
            pipeline.sadd(rq.Queue.redis_queues_keys, self.rq.key)  # For `rq info` to list it.
            pipeline.execute()

    def mark_gone(self, worker: str) -> None:
        self.redis.zrem(self._workers_key, worker)

    def forget_workers(self) -> None:
        self.redis.delete(self._workers_key)

    def count_workers(self) -> int:
        return self.redis.zcard(self._workers_key)

    def client_limit(self) -> int:
        """How many tasks, besides hints, one client may have waiting in RQ or running."""
        return max(1, self.count_workers() - self.name.workers_for(0))


@dataclass(frozen=True, slots=True)
class Backlog:
    """The tasks of one client for one queue: those that wait, in order, and those that RQ has."""

    queue: Queue
    client: str

    def add(
        self, task: Task, pipeline: Pipeline, *, since: float = 0, is_hint: bool = False
    ) -> None:
        """Make a task wait, as if it had come at the time `since`, or else now."""
        position = (since or time.time()) - (_HEAD_START if is_hint else 0)
        pipeline.zadd(self._waiting_key, {task.id: position}, nx=True)

    def remove(self, task: Task, pipeline: Pipeline) -> None:
        pipeline.zrem(self._waiting_key, task.id)
        pipeline.hdel(self._dispatched_key, task.id)

    def release(self, task: Task) -> None:
        """Remove a task that is done or no longer needed, and its lease."""
        with self.queue.redis.pipeline() as pipeline:
            self.remove(task, pipeline)
            pipeline.delete(task.lease_key)
            pipeline.execute()

    def waiting(self, most: int = 0) -> list[Task]:
        """The first `most` tasks that wait, or all."""
        task_ids = cast("list[bytes]", self.queue.redis.zrange(self._waiting_key, 0, most - 1))
        return list(map(Task.from_id, task_ids))

    def dispatched(self) -> dict[Task, Dispatched]:
        return _read_dispatched(self.queue.redis.hgetall(self._dispatched_key))

    def audit(self) -> tuple[set[Task], set[Task]]:
        """All of the tasks, and those among them that neither wait anywhere nor have a lease."""
        redis = self.queue.redis
        # They are read in the order in which a task moves, so that few are missed on their way.
        waiting, dispatched, in_queue = self.waiting(), self.dispatched(), self.queue.rq.job_ids
        taken = (task for task, entry in dispatched.items() if entry.rq_id not in in_queue)
        return {*waiting, *dispatched}, {task for task in taken if not redis.exists(task.lease_key)}

    def dispatch(self) -> None:
        """Pass waiting tasks on to RQ, up to the client's limit.

        Hints go first, and may also take the worker that the interactive queue has for them.
        """
        redis = self.queue.redis
        # An idle worker of RQ would take one more task before it noticed `rq suspend`.
        if not redis.exists(self._waiting_key) or is_suspended(redis):
            return
        limit = self.queue.client_limit()
        limit_with_hints = self.queue.name.workers_for(limit) - 1

        def attempt(pipeline: Pipeline) -> None:
            dispatched = _read_dispatched(pipeline.hgetall(self._dispatched_key))
            are_hints = [entry.is_hint for entry in dispatched.values()]
            waiting: Any = pipeline.zrange(self._waiting_key, 0, limit_with_hints, withscores=True)
            pipeline.multi()
            for task_id, position in waiting:
                is_hint = position < 0
                has_its_share = not is_hint and are_hints.count(False) >= limit
                if has_its_share or len(are_hints) >= limit_with_hints:
                    break
                pipeline.zrem(self._waiting_key, task_id)
                self._enqueue(Task.from_id(task_id), is_hint, pipeline, at_front=False)
                are_hints.append(is_hint)

        self.queue.rq.get_redis_server_version()  # RQ would ask while a connection is held.
        redis.transaction(attempt, self._dispatched_key)

    def requeue(self, task: Task, pipeline: Pipeline, *, since: float, is_hint: bool) -> None:
        """Put a task at the front of RQ's queue if RQ has had it, and otherwise make it wait."""
        if task in self.dispatched():
            self._enqueue(task, is_hint, pipeline, at_front=True)
        else:
            self.add(task, pipeline, since=since, is_hint=is_hint)

    def withdraw(self, job_id: str, pipeline: Pipeline) -> None:
        """Remove all of a job's tasks, from RQ's queue too."""
        for task in self.waiting():
            if task.job_id == job_id:
                self.remove(task, pipeline)
        for task, entry in self.dispatched().items():
            if task.job_id == job_id:
                self.remove(task, pipeline)
                self.queue.rq.remove(entry.rq_id, pipeline)
                pipeline.expire(rq.job.Job.key_for(entry.rq_id), _WITHDRAWN_SECONDS)

    def _enqueue(self, task: Task, is_hint: bool, pipeline: Pipeline, *, at_front: bool) -> None:
        function = "workers.tasks.run_chunk" if task.chunk else "workers.tasks.run_job"
        entry = Dispatched(secrets.token_hex(8), is_hint)
        pipeline.hset(self._dispatched_key, task.id, json.dumps(entry))
        self.queue.rq.enqueue_call(
            function,
            args=task.arguments,
            kwargs={"client": self.client},
            job_id=entry.rq_id,
            description=function,
            timeout=-1,  # RQ cannot interrupt a kernel, so each watches its own budget.
            result_ttl=0,
            failure_ttl=_FAILURE_SECONDS,
            at_front=at_front,
            pipeline=pipeline,
        )

    @property
    def _waiting_key(self) -> str:
        return f"dealwise:waiting:{self.queue.name}:{self.client}"

    @property
    def _dispatched_key(self) -> str:
        return f"dealwise:dispatched:{self.queue.name}:{self.client}"


def _read_dispatched(stored: Any) -> dict[Task, Dispatched]:
    return {Task.from_id(key): Dispatched(*json.loads(text)) for key, text in stored.items()}

"""The state of the store: its queues, its configuration and its outages."""

import time
from collections.abc import Iterator
from contextlib import suppress
from enum import StrEnum
from typing import NamedTuple

import redis
from redis.exceptions import ResponseError
from rq import suspension

from solver.errors import InputError
from workers.jobs import QueueName
from workers.store.connection import ignored_options, server_info
from workers.store.store import Store

_UNUSED_KEYS = ("dealwise:probe:a", "dealwise:probe:b")
"""They never exist, and a cluster would keep them in different slots."""


class Refusal(StrEnum):
    """Why a Redis that answers takes no job."""

    READ_ONLY = "read-only"
    FULL = "full"
    OUT_OF_DISK = "out-of-disk"


_REFUSALS = {
    "READONLY": Refusal.READ_ONLY,
    "NOREPLICAS": Refusal.READ_ONLY,
    "OOM": Refusal.FULL,
    "MISCONF": Refusal.OUT_OF_DISK,
}
_EXPLANATIONS = {
    Refusal.READ_ONLY: "the job store is read-only",
    Refusal.FULL: "the job store is full until jobs end, expire or are deleted",
    Refusal.OUT_OF_DISK: "the job store cannot write to its disk until some of it is freed",
    None: "the job store does not answer",
}


class QueueStatus(NamedTuple):
    depth: int
    """The tasks that wait, in RQ or in a backlog."""
    age_seconds: float
    """How long the next task in RQ has waited for a worker."""
    workers: int


def queue_status(store: Store, name: QueueName) -> QueueStatus:
    queue = store.queues[name]
    clients = {entry.client for entry in store.reservations.all() if entry.queue == name}
    depth = queue.rq.count + sum(len(store.backlog(name, each).waiting()) for each in clients)
    tasks = queue.rq.get_jobs(0, 1)
    ages = [time.time() - (task.enqueued_at or task.created_at).timestamp() for task in tasks]
    return QueueStatus(depth, max([0, *ages]), queue.count_workers())


def is_ready(store: Store) -> bool:
    """Whether Redis answers, and has loaded its data. Leaves no connection open."""
    with suppress(redis.RedisError), store.redis:
        store.redis.dbsize()
        return True
    return False


def is_suspended(store: Store) -> bool:
    """Whether `rq suspend` has told the workers to take no more tasks."""
    return bool(suspension.is_suspended(store.redis))


def require_suitable(store: Store) -> None:
    """Raises InputError for a Redis that could never run a job. It needs no right to INFO."""
    try:
        store.redis.blmove(*_UNUSED_KEYS, timeout=0.01)  # type: ignore[arg-type]
    except ResponseError as error:
        if error.status_code in ("CROSSSLOT", "CLUSTERDOWN", "MOVED") or "cluster" in str(error):
            cause = "this Redis is in cluster mode, which RQ cannot use; run it as one primary"
        elif "unknown command" in str(error) and "blmove" in str(error).lower():
            cause = "this Redis has no BLMOVE command; use Redis 6.2 or later, or Valkey"
        elif error.status_code == "NOPERM":
            cause = f"the user's ACL is too narrow: {error}"
        else:
            raise
        raise InputError(cause, "REDIS_URL") from None


def require_writable(store: Store) -> None:
    """Raises the error that a write would get, but changes nothing."""
    store.redis.set(_UNUSED_KEYS[0], 0, xx=True)


def require_written(store: Store, job_id: str) -> None:
    """Raises StoreError unless a job that was just submitted is in Redis's file, if it has one.

    Redis answers a write even if appending it to the file has failed. But it tries before it
    answers, and refuses PING from then until it succeeds.
    """
    store.redis.ping()
    if store.records.read(job_id, "kind") == [None]:
        raise redis.ConnectionError("Redis was restarted or replaced, and has lost a new job")


def risks(store: Store) -> Iterator[str]:
    """What is doubtful in REDIS_URL, and the ways in which the server may lose jobs."""
    for name in ignored_options(store.settings.redis_url):
        yield f"the option {name} of REDIS_URL is ignored, as dealwise sets its own"
    memory = server_info(store.redis, "memory")
    if memory.get("maxmemory") and memory.get("maxmemory_policy") != "noeviction":
        yield "Redis will drop jobs when it is full; set `maxmemory-policy noeviction`"
    if server_info(store.redis, "persistence").get("aof_enabled") == 0:
        yield "Redis will lose jobs when it restarts; set `appendonly yes`"
    with suppress(ResponseError):  # Hosted servers, and most ACLs, deny CONFIG.
        if store.redis.config_get("appendfsync").get("appendfsync") == "everysec":
            yield "Redis may lose its last second's jobs in a crash; set `appendfsync always`"


def refusal_in(error: BaseException) -> Refusal | None:
    if not isinstance(error, ResponseError):
        return None
    # redis-py moves the codes that it knows out of the message, unless EXECABORT comes first.
    words = [error.status_code or "", *str(error).rpartition("caused error: ")[2].split()]
    return next(filter(None, map(_REFUSALS.get, words)), None)


def explain(error: BaseException) -> str:
    """Say why the store failed, without its address or its own words."""
    return _EXPLANATIONS[refusal_in(error)]


def is_outage(error: BaseException) -> bool:
    """Whether Redis is away or takes no writes, which is no fault of the command."""
    away = (redis.ConnectionError, redis.TimeoutError, redis.exceptions.MasterDownError)
    return isinstance(error, away) or refusal_in(error) is not None

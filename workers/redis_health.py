"""Whether a Redis can be trusted with jobs, and has room for more."""

import time
from collections.abc import Iterator
from typing import Any

import redis
from redis.exceptions import OutOfMemoryError, ReadOnlyError, ResponseError

from workers.kinds import QueueName

_FULL_SHARES = {QueueName.INTERACTIVE: 0.8, QueueName.BULK: 0.6}
"""Of `maxmemory`. Batches are large, and must not shut out hints; the rest is for results."""
_RECHECK_SECONDS = 0.1


class Room:
    """A Redis at its limit refuses workers too, so new jobs are refused well before that."""

    def __init__(self, connection: redis.Redis) -> None:
        self._redis = connection
        self._share_used = 0.0
        self._recheck_at = 0.0

    def require(self, queue: QueueName) -> None:
        """Raises OutOfMemoryError if there is none for a new job on that queue."""
        if time.monotonic() >= self._recheck_at:
            self._recheck_at = time.monotonic() + _RECHECK_SECONDS  # First, so that only one asks.
            used, limit = memory_bytes(self._redis)
            self._share_used = used / limit if limit else 0
        if self._share_used > (most := _FULL_SHARES[queue]):
            raise OutOfMemoryError(f"over {most:.0%} of maxmemory is in use")


def memory_bytes(connection: redis.Redis) -> tuple[int, int]:
    """What is in use, and the limit. Each is 0 if there is none, or the server does not tell."""
    memory = _info(connection, "memory")
    return memory.get("used_memory", 0), memory.get("maxmemory", 0)


def risks(connection: redis.Redis) -> Iterator[str]:
    """The ways in which the server's configuration may lose jobs."""
    connection.ping()  # _info would take a database that does not exist for a missing command.
    memory = _info(connection, "memory")
    if memory.get("maxmemory") and memory.get("maxmemory_policy") != "noeviction":
        yield "Redis will drop jobs when it is full; set `maxmemory-policy noeviction`"
    if _info(connection, "persistence").get("aof_enabled") == 0:
        yield "Redis will lose jobs when it restarts; set `appendonly yes`"


def is_outage(error: BaseException) -> bool:
    """Whether Redis is away, out of memory or out of disk, which is no fault of the command."""
    passing = (redis.ConnectionError, redis.TimeoutError, OutOfMemoryError, ReadOnlyError)
    return isinstance(error, passing) or (
        isinstance(error, ResponseError) and any(word in str(error) for word in ("MISCONF", "OOM"))
    )


def _info(connection: redis.Redis, section: str) -> dict[str, Any]:
    try:
        return connection.info(section)
    except ResponseError:  # Hosted and in-memory stores may lack the command.
        return {}

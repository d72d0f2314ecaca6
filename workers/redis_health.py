"""Whether a Redis can be trusted with jobs, and has room for more."""

import time
from collections.abc import Iterator
from typing import Any

import redis
from redis.exceptions import OutOfMemoryError, ReadOnlyError, ResponseError

_FULL_SHARE = 0.8
"""Of `maxmemory`. The rest is for the results of jobs that are already accepted."""
_RECHECK_SECONDS = 0.1


class Room:
    """A Redis at its limit refuses workers too, so new jobs are refused well before that."""

    def __init__(self, connection: redis.Redis) -> None:
        self._redis = connection
        self._is_full = False
        self._recheck_at = 0.0

    def require(self) -> None:
        """Raises OutOfMemoryError if there is none for a new job."""
        if time.monotonic() >= self._recheck_at:
            self._recheck_at = time.monotonic() + _RECHECK_SECONDS  # First, so that only one asks.
            used, limit = memory_bytes(self._redis)
            self._is_full = 0 < limit * _FULL_SHARE < used
        if self._is_full:
            raise OutOfMemoryError(f"over {_FULL_SHARE:.0%} of maxmemory is in use")


def memory_bytes(connection: redis.Redis) -> tuple[int, int]:
    """What is in use, and the limit. Each is 0 if there is none, or the server does not tell."""
    memory = _info(connection, "memory")
    return memory.get("used_memory", 0), memory.get("maxmemory", 0)


def risks(connection: redis.Redis) -> Iterator[str]:
    """The ways in which the server's configuration may lose jobs."""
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

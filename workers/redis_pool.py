"""Connecting to the Redis at REDIS_URL."""

from typing import Any

import hiredis
import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from solver.errors import InputError

_CONNECT_SECONDS = 1
_TURN_SECONDS = 10
"""The longest wait for a free connection. A burst of thousands takes seconds to get through."""


def connection_pool(url: str | None, connections: int, seconds: float) -> redis.ConnectionPool:
    """A command waits `seconds` for its answer. Nothing is sent yet. Raises InputError."""
    if url is None:
        raise InputError("must name the Redis to use, as in redis://localhost", "REDIS_URL")
    try:
        pool = _Pool.from_url(
            url,
            max_connections=connections,
            timeout=_TURN_SECONDS,
            socket_timeout=seconds,
            socket_connect_timeout=_CONNECT_SECONDS,
            retry=Retry(NoBackoff(), 0),  # A quick refusal serves better than a late answer.
            command_packer=_Packer(),
        )
        pool.connection_class(**pool.connection_kwargs)  # Only to check the URL's options.
    except (ValueError, TypeError) as error:
        cause = str(error).rpartition("__init__() got an ")[2].replace("keyword argument", "option")
        raise InputError(cause, "REDIS_URL") from None
    return pool


class _Packer:
    """redis-py's own goes through every argument twice in Python, before hiredis does."""

    def pack(self, name: str, *arguments: Any) -> list[bytes]:
        command: Any = (*name.split(), *arguments)  # Its stub allows only a tuple of one.
        return [hiredis.pack_command(command)]


class _Pool(redis.BlockingConnectionPool):
    def get_connection(self, *arguments: Any, **options: Any) -> Any:
        """If Redis has no room for another client, those that we are not using make way.

        Or else the one that failed would be tried for ever, as it is the last to have been used.
        """
        try:
            return super().get_connection(*arguments, **options)  # type: ignore[no-untyped-call]
        except redis.ConnectionError:
            self.disconnect(inuse_connections=False)
            raise

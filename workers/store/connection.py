"""Connecting to the Redis at REDIS_URL. No message from here shows any part of its password."""

import time
from typing import Any, TypeAlias
from urllib.parse import urlsplit

import redis
from redis.backoff import NoBackoff
from redis.connection import AbstractConnection, parse_url
from redis.retry import Retry

from solver.errors import InputError

StoreError: TypeAlias = redis.RedisError
StoreFullError: TypeAlias = redis.OutOfMemoryError

BASE_CONNECTIONS = 32
"""The size of a store's pool, besides one connection for each request that may wait for a job."""
POOL_WAIT_SECONDS = 10
"""The longest wait for a free connection. A burst of thousands takes seconds to get through."""

_ANSWER_SECONDS = 3
_CONNECT_SECONDS = 1
_OVERRULED_OPTIONS = (
    *("socket_timeout", "timeout", "max_connections", "retry_on_timeout", "retry_on_error"),
    *("decode_responses", "encoding", "encoding_errors", "legacy_responses"),
)
"""Ignored rather than refused, as the URL may be shared with programs that need them."""
_OBEYED_OPTIONS = (
    *("host", "port", "path", "db", "username", "password", "protocol", "health_check_interval"),
    *("socket_connect_timeout", "socket_keepalive", "socket_read_size"),
    *("client_name", "lib_name", "lib_version"),
)
_MALFORMED = (
    "must be written like redis://:password@host:6379/0, "
    "with any / ? # @ & [ ] in the password percent-encoded"
)


def connect(url: str | None, waiters: int = 0) -> redis.Redis:
    """A client that up to `waiters` blocking commands may share. Raises InputError."""
    return redis.Redis.from_pool(connection_pool(url, BASE_CONNECTIONS + waiters, _ANSWER_SECONDS))


def server_info(connection: redis.Redis, section: str) -> dict[str, Any]:
    """A section of INFO. It is empty if a hosted server lacks the command, or an ACL denies it."""
    try:
        return connection.info(section)
    except redis.ResponseError:
        return {}


def connection_pool(url: str | None, connections: int, seconds: float) -> redis.ConnectionPool:
    """A pool whose commands wait `seconds` for their answer. It sends nothing yet.

    Raises InputError for a bad URL.
    """
    options = {"socket_connect_timeout": _CONNECT_SECONDS, **_read_url(url)}
    base = options.pop("connection_class", redis.Connection)
    options = {name: value for name, value in options.items() if name not in _OVERRULED_OPTIONS}
    for name in options:
        if name not in _OBEYED_OPTIONS and not name.startswith("ssl_"):
            # What follows an & in a password looks like an option.
            is_secret = "password=" in str(url)
            raise InputError(
                _MALFORMED if is_secret else f"unexpected option {name!r}", "REDIS_URL"
            )
    try:
        base(**options)  # Only to check them.
    except (ValueError, TypeError, redis.RedisError) as error:
        cause = str(error).rpartition("__init__() got an ")[2].replace("keyword argument", "option")
        raise InputError(cause, "REDIS_URL") from None
    return _Pool(  # type: ignore[no-untyped-call]
        connection_class=type(base.__name__, (_Connection, base), {}),
        max_connections=connections,
        timeout=POOL_WAIT_SECONDS,
        socket_timeout=seconds,
        retry=Retry(NoBackoff(), 0),  # A quick refusal serves better than a late answer.
        **options,
    )


def ignored_options(url: str | None) -> list[str]:
    return [name for name in _read_url(url) if name in _OVERRULED_OPTIONS]


def _read_url(url: str | None) -> dict[str, Any]:
    if url is None:
        raise InputError("must name the Redis to use, as in redis://localhost", "REDIS_URL")
    try:
        options: dict[str, Any] = parse_url(url)  # type: ignore[no-untyped-call]
    except ValueError as error:
        names_only_an_option = str(error).startswith("Invalid value for")
        raise InputError(str(error) if names_only_an_option else _MALFORMED, "REDIS_URL") from None
    # A / ? or # ends the host's part, so the start of a password with one would pass for the host.
    parts = urlsplit(url)
    is_plain_path = parts.scheme == "unix" and parts.netloc[-1:] in ("", "@")
    names = [pair.partition("=")[0] for pair in parts.query.split("&")]
    if "@" in "".join([parts.fragment, *names, "" if is_plain_path else parts.path]):
        raise InputError(_MALFORMED, "REDIS_URL")
    if "@" in parts.query and not {"password", "username", "client_name"}.intersection(names):
        raise InputError(_MALFORMED, "REDIS_URL")
    return options


class _Connection(AbstractConnection):
    """A connection that is opened afresh once any other has been told READONLY.

    After a failover the address leads to the new primary, but open connections lead to the old.
    """

    _read_only_at = 0.0
    _opened_at = 0.0

    def connect(self) -> None:
        if self._opened_at <= _Connection._read_only_at:
            self.disconnect()  # type: ignore[no-untyped-call]
            self._opened_at = time.monotonic()
        super().connect()  # type: ignore[no-untyped-call]

    def read_response(self, *arguments: Any, **options: Any) -> Any:
        try:
            return super().read_response(*arguments, **options)
        except redis.ResponseError as error:
            if isinstance(error, redis.ReadOnlyError):
                _Connection._read_only_at = time.monotonic()
            # Redis repeats the arguments of a command that it lacks, which may be HELLO or AUTH.
            error.args = (str(error).partition(", with args")[0],)
            raise


class _Pool(redis.BlockingConnectionPool):
    def get_connection(self, *arguments: Any, **options: Any) -> Any:
        """Close the idle connections when one fails, in case Redis is at its `maxclients`.

        The pool hands out the connection that was used last, so it would retry that one for ever.
        """
        try:
            return super().get_connection(*arguments, **options)  # type: ignore[no-untyped-call]
        except redis.ConnectionError:
            self.disconnect(inuse_connections=False)
            raise

"""Starting the service, whole or in halves, and keeping it running until a signal comes."""

import logging
import socket
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace

from redis import RedisError

from solver.budget import StopFlag
from solver.errors import InputError
from workers.kinds import QueueName
from workers.logs import configure_logging
from workers.private_redis import PrivateRedis, find_server, private_redis
from workers.settings import Settings
from workers.store import Store
from workers.supervisor import Program, Supervisor, stop_on_signals, worker_programs

_BACKLOG = 2048
_INSTALL_REDIS = "brew install redis" if sys.platform == "darwin" else "apt install redis-server"

logger = logging.getLogger(__name__)


def serve_all(settings: Settings) -> None:
    """The API, the workers and, unless REDIS_URL names one, a store."""
    if settings.redis_url:
        Store.connect(settings)
    with _listen(settings) as listener, ExitStack() as claims, _supervised() as (supervisor, stop):
        if settings.redis_url is None and (server := find_server()):
            redis = claims.enter_context(private_redis(server, settings.data_dir))
            settings = replace(settings, redis_url=redis.url)
            supervisor.start([redis.program])
            _await_redis(redis, Store.connect(settings), supervisor, stop)
            logger.info("jobs are kept by %s in %s", server, redis.log.parent)
        elif settings.redis_url is None:
            logger.warning(
                "no redis-server or valkey-server is on the PATH, so jobs are kept in memory and "
                "lost on exit; to keep them: %s",
                _INSTALL_REDIS,
            )
        workers = worker_programs(settings) if settings.redis_url else []
        supervisor.start([_api_program(settings, listener), *workers])
        _announce(listener)


def serve_api(settings: Settings) -> None:
    Store.connect(settings)  # Only to refuse a bad REDIS_URL here, rather than in every child.
    with _listen(settings) as listener, _supervised() as (supervisor, _):
        supervisor.start([_api_program(settings, listener)])
        _announce(listener)


def serve_workers(settings: Settings, queues: Iterable[QueueName]) -> None:
    Store.connect(settings)
    with _supervised() as (supervisor, _):
        programs = worker_programs(settings, queues)
        supervisor.start(programs)
        logger.info("started %s", ", ".join(program.name for program in programs))


@contextmanager
def _supervised() -> Iterator[tuple[Supervisor, StopFlag]]:
    """What the block starts is then kept running until a signal comes."""
    configure_logging()
    stopping = stop_on_signals()
    with Supervisor() as supervisor:
        yield supervisor, stopping
        supervisor.run(stopping)
        logger.info("stopping")


def _listen(settings: Settings) -> socket.socket:
    """The supervisor holds the port, so that clients queue up while the API is restarted."""
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        return socket.create_server((settings.host, settings.port), family=family, backlog=_BACKLOG)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise InputError(f"cannot listen on {settings.host}:{settings.port}: {cause}") from None


def _api_program(settings: Settings, listener: socket.socket) -> Program:
    port = listener.fileno()
    return Program.python("API", settings, "service.server", str(port), descriptors=[port])


def _announce(listener: socket.socket) -> None:
    host, port, *_ = listener.getsockname()
    address = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    logger.info("listening on %s (the routes are at %s/docs)", address, address)


def _await_redis(redis: PrivateRedis, store: Store, supervisor: Supervisor, stop: StopFlag) -> None:
    """There is no time limit, as it may have a long file of jobs to read."""
    while not stop.is_set():
        with suppress(RedisError), store.redis:
            store.redis.dbsize()
            return
        if supervisor.has_dead_child():
            raise InputError(f"Redis did not start; see {redis.log}", "--data-dir")
        time.sleep(0.02)

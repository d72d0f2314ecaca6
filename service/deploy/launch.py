"""Starting the service, or its API or workers alone, and running it until a signal comes."""

import logging
import socket
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial

from service.deploy.data_dir import claim_data_dir
from service.deploy.private_redis import PrivateRedis, find_server, private_redis
from service.deploy.supervisor import Program, Supervisor, worker_programs
from service.settings import Settings
from solver.budget import StopFlag
from solver.errors import InputError
from workers.kinds import QueueName
from workers.logs import configure_logging
from workers.process import stop_on_signals
from workers.store import Store, StoreError
from workers.store.health import is_ready, require_suitable, risks

_BACKLOG = 2048
_INSTALL_REDIS = "brew install redis" if sys.platform == "darwin" else "apt install redis-server"

logger = logging.getLogger(__name__)


def serve_all(settings: Settings) -> None:
    """The API, the workers and, unless REDIS_URL names one, a store."""
    if settings.redis_url:
        Store.connect(settings)
    with (
        _listen(settings) as listener,
        ExitStack() as resources,
        _supervised(settings) as (supervisor, stop),
    ):
        if settings.redis_url is None and (server := find_server()):
            data_dir = resources.enter_context(claim_data_dir(settings))
            redis = resources.enter_context(private_redis(server, data_dir, settings))
            settings = replace(settings, redis_url=redis.url)
            supervisor.start([redis.program])
            _await_redis(redis, Store.connect(settings), supervisor, stop)
            _check_redis(Store.connect(settings))
            _count_restarts(supervisor, Store.connect(settings))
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
    with _listen(settings) as listener, _supervised(settings) as (supervisor, _):
        supervisor.start([_api_program(settings, listener)])
        _announce(listener)


def serve_workers(settings: Settings, only: QueueName | None) -> None:
    Store.connect(settings)
    with _supervised(settings) as (supervisor, _):
        programs = worker_programs(settings, only)
        supervisor.start(programs)
        logger.info("started %s", ", ".join(program.name for program in programs))


@contextmanager
def _supervised(settings: Settings) -> Iterator[tuple[Supervisor, StopFlag]]:
    """A supervisor that, after the block, keeps its programs running until a signal comes."""
    configure_logging(settings.log_level)
    settings.check_environment()
    stopping = stop_on_signals()
    with Supervisor() as supervisor:
        if settings.redis_url:
            store = Store.connect(settings)
            _check_redis(store)
            _count_restarts(supervisor, store)
        yield supervisor, stopping
        supervisor.run(stopping)
        logger.info("stopping")


def _check_redis(store: Store) -> None:
    """Raises InputError if it will never do. One that is only away may yet come."""
    try:
        require_suitable(store)
        for risk in risks(store):
            logger.warning(risk)
    except StoreError as error:
        logger.warning("Redis cannot be used yet: %s", error)


def _count_restarts(supervisor: Supervisor, store: Store) -> None:
    supervisor.on_restart = partial(store.counters.count, "restarts")
    store.counters.keep_flushing()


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
    return Program.python("API", settings, "service.deploy.server", str(port), descriptors=[port])


def _announce(listener: socket.socket) -> None:
    host, port, *_ = listener.getsockname()
    address = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    logger.info("listening on %s (the routes are at %s/docs)", address, address)


def _await_redis(redis: PrivateRedis, store: Store, supervisor: Supervisor, stop: StopFlag) -> None:
    """Wait for Redis to start, with no time limit: it may have a long file of jobs to read."""
    while not (stop.is_set() or is_ready(store)):
        if supervisor.has_dead_child():
            raise redis.start_failure()
        time.sleep(0.02)

"""Starting the service, or its API or workers alone, and running it until a signal comes."""

import logging
import socket
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from service.deploy import append_only
from service.deploy.data_dir import claim_data_dir
from service.deploy.private_redis import PrivateRedis, find_server, has_redis_files, private_redis
from service.deploy.supervisor import Program, Supervisor, worker_programs
from service.settings import Settings
from solver.budget import StopFlag
from solver.errors import InputError, counted
from workers.jobs import QueueName
from workers.logs import configure_logging
from workers.process import stop_on_signals
from workers.store import Store, StoreError
from workers.store.health import is_ready, require_suitable, risks
from workers.store.sqlite import FILE_NAME, open_file
from workers.sweep import take_over

_BACKLOG = 2048
_INSTALL_REDIS = "brew install redis" if sys.platform == "darwin" else "apt install redis-server"

logger = logging.getLogger(__name__)


def serve_all(settings: Settings) -> None:
    """Run the API, the workers and, unless REDIS_URL names one, a store."""
    if settings.redis_url:
        Store.connect(settings)  # Only to refuse a bad REDIS_URL here, rather than in every child.
    with (
        _listen(settings) as listener,
        ExitStack() as resources,
        _supervised(settings) as (supervisor, stop),
    ):
        locks = []
        if settings.redis_url is None:
            data_dir = resources.enter_context(claim_data_dir(settings))
            if server := find_server():
                redis = resources.enter_context(private_redis(server, data_dir, settings))
                settings = replace(settings, redis_url=redis.url)
                _start_redis(redis, Store.connect(settings), supervisor, stop)
                logger.info("jobs are kept by %s in %s", server, data_dir.path)
            else:
                _check_embedded(data_dir.path)
                locks.append(data_dir.lock)  # The API writes the file, and may outlive us.
        workers = worker_programs(settings, QueueName) if settings.redis_url else []
        supervisor.start([_api_program(settings, listener, *locks), *workers])
        _announce(listener)


def serve_api(settings: Settings) -> None:
    Store.connect(settings)
    with _listen(settings) as listener, _supervised(settings) as (supervisor, _):
        supervisor.start([_api_program(settings, listener)])
        _announce(listener)


def serve_workers(settings: Settings, queues: Iterable[QueueName]) -> None:
    Store.connect(settings)
    with _supervised(settings) as (supervisor, _):
        programs = worker_programs(settings, queues)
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


def _api_program(settings: Settings, listener: socket.socket, *locks: int) -> Program:
    port, module = listener.fileno(), "service.deploy.server"
    return Program.python("API", settings, module, str(port), descriptors=[port, *locks])


def _announce(listener: socket.socket) -> None:
    host, port, *_ = listener.getsockname()
    address = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    logger.info("listening on %s (the routes are at %s/docs)", address, address)


def _start_redis(redis: PrivateRedis, store: Store, supervisor: Supervisor, stop: StopFlag) -> None:
    """Start the private Redis, and wait with no time limit: it may have a long file to read."""
    supervisor.start([redis.program])
    while not is_ready(store):
        if stop.is_set():
            sys.exit()
        if supervisor.has_dead_child():
            raise redis.start_failure()
        time.sleep(0.02)
    _check_redis(store)
    _count_restarts(supervisor, store)
    with suppress(StoreError):  # Those of a `serve` that was just killed would still be counted.
        for queue in store.queues.values():
            queue.forget_workers()
    if (file := redis.log.with_name(FILE_NAME)).exists():
        _take_over(store, file)


def _take_over(store: Store, file: Path) -> None:
    """Move the embedded store's jobs into Redis. The file goes only once they are on the disk."""
    try:
        count = take_over(store, file)
        store.redis.ping()  # Redis refuses this if it has failed to write.
        append_only.sync(file.parent)
    except (StoreError, OSError) as error:
        cause = (
            f"Redis cannot take over the jobs in {file}: {error}; "
            "free some disk, or raise DEALWISE_STORE_MEMORY_BYTES"
        )
        raise InputError(cause, "--data-dir") from None
    file.unlink()
    logger.info("Redis has taken over %s from %s", counted(count, "job"), file)


def _check_embedded(data_dir: Path) -> None:
    """Raises InputError unless the API will be able to keep jobs in the data directory's file."""
    if has_redis_files(data_dir):
        cause = (
            f"{data_dir} holds jobs that Redis wrote, but no redis-server or valkey-server is on "
            f"the PATH; install one ({_INSTALL_REDIS}), or use another directory"
        )
        raise InputError(cause, "--data-dir")
    open_file(data_dir / FILE_NAME).close()
    logger.info("jobs are kept in %s, as no Redis is on the PATH", data_dir / FILE_NAME)

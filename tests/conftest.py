"""Fixtures that run the real parts: Redis, workers and the whole service."""

import itertools
import signal
from contextlib import ExitStack, contextmanager

import hypothesis
import pytest

from service.api.app import create_app
from service.settings import Settings
from tests.support.client import Client
from tests.support.processes import Service, require_program, running_redis
from workers.jobs import QueueName
from workers.store import Store
from workers.worker import Worker, upkeep

# Everywhere as in CI: the same examples in each run, and no limit on their time.
hypothesis.settings.load_profile("ci")
# A shell's background job ignores Ctrl-C, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@contextmanager
def _workers(store):
    threads = {}

    def add(queue=QueueName.INTERACTIVE):
        worker = Worker(store, queue)
        stack.enter_context(upkeep(store, [worker]))
        threads[worker] = worker.start_thread(idle_seconds=1)
        return worker

    with ExitStack() as stack:
        try:
            yield add
        finally:
            for worker in threads:
                worker.stop()
            for thread in threads.values():
                thread.join()


@pytest.fixture
def redis_server():
    """An empty Redis for this test alone."""
    with running_redis() as server:
        yield server


@pytest.fixture
def store(request, tmp_path_factory):
    """A store with no workers: in `redis_server` or, for the parameter `sqlite`, in a file."""
    if getattr(request, "param", "redis") == "sqlite":
        return Store.embedded(Settings(), tmp_path_factory.mktemp("store") / "jobs.sqlite3")
    return Store.connect(Settings(redis_url=request.getfixturevalue("redis_server").url))


@pytest.fixture
def add_worker(store):
    """Starts a worker for `store` in this process, and returns it."""
    with _workers(store) as add:
        yield add


@pytest.fixture
def idle_client(store):
    """The API on `store`: jobs stay queued until `add_worker` is called."""
    return Client(create_app(store, store.settings))


@pytest.fixture(scope="session")
def client():
    """The API on a real Redis, with a worker for each queue. Tests share it."""
    with running_redis() as server:
        store = Store.connect(Settings(redis_url=server.url))
        with _workers(store) as add:
            for queue in QueueName:
                add(queue)
            yield Client(create_app(store, store.settings))


@pytest.fixture
def launch(tmp_path):
    """Starts `dealwise ARGUMENTS` with more environment variables, and stops it after the test."""
    logs = (tmp_path / f"{number}.log" for number in itertools.count())
    with ExitStack() as stack:

        def start(*arguments, **variables):
            service = Service(next(logs), *arguments, **variables)
            stack.callback(service.stop)
            return service

        yield start


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    """`dealwise serve` as a user runs it, ready at `served.url`. Tests share it."""
    require_program("redis-server")
    directory = tmp_path_factory.mktemp("served")
    arguments = ("serve", "--port", 0, "--workers", 1, "--data-dir", directory)
    service = Service(directory / "serve.log", *arguments)
    try:
        yield service.wait_until_ready()
    finally:
        service.stop()

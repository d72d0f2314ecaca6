"""Fixtures that run the real parts: Redis, workers and the whole service."""

import itertools
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from service.api.app import create_app
from solver.budget import StopFlag
from tests.support.client import Client
from tests.support.processes import RedisServer, Service, require_program
from workers.kinds import QueueName
from workers.settings import Settings
from workers.store import Store
from workers.worker import start_worker


@contextmanager
def _redis_server():
    # A socket's path must be short, which pytest's own directories are not.
    with tempfile.TemporaryDirectory() as directory:
        server = RedisServer(Path(directory))
        try:
            yield server
        finally:
            server.stop()


@contextmanager
def _working(store, queue):
    stopping = StopFlag()
    thread = start_worker(store, queue, stopping)
    try:
        yield stopping
    finally:
        stopping.set()
        thread.join()


@pytest.fixture
def redis_server():
    """An empty Redis for this test alone."""
    with _redis_server() as server:
        yield server


@pytest.fixture
def store(redis_server):
    """A store in `redis_server`, with no workers."""
    return Store.connect(Settings(redis_url=redis_server.url))


@pytest.fixture
def add_worker(store):
    """Starts a worker for `store` in this process, and returns the flag that stops it."""
    with ExitStack() as stack:
        yield lambda queue=QueueName.INTERACTIVE: stack.enter_context(_working(store, queue))


@pytest.fixture
def idle_client(store):
    """The API on `store`: jobs stay queued until `add_worker` is called."""
    return Client(create_app(store))


@pytest.fixture(scope="session")
def client():
    """The API on a real Redis, with a worker for each queue. Tests share it."""
    with _redis_server() as server, ExitStack() as stack:
        store = Store.connect(Settings(redis_url=server.url))
        for queue in QueueName:
            stack.enter_context(_working(store, queue))
        yield Client(create_app(store))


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

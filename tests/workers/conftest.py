import subprocess
import sys

import pytest
from click.testing import CliRunner
from rq.cli import main as rq_main

from tests.support.kinds import HOLD, TEST_KINDS, submit
from tests.support.processes import environment, until
from workers.jobs import QueueName
from workers.kinds import KINDS


class Held:
    """A job that runs until it is released."""

    def __init__(self, store, directory, kind, queue, client):
        self._log, self._release = directory / "held.log", directory / "release"
        self._log.touch()
        payload = {"log": str(self._log), "release": str(self._release)}
        self.id = submit(store, kind, payload, queue, client).id

    @property
    def events(self):
        return self._log.read_text().split()

    def wait_for(self, *events):
        until(lambda: self.events == list(events))

    def release(self):
        self._release.touch()


@pytest.fixture(autouse=True)
def _test_kinds(monkeypatch):
    for name, kind in TEST_KINDS.items():
        monkeypatch.setitem(KINDS, name, kind)


@pytest.fixture
def hold(store, tmp_path_factory):
    """Submits a Held job."""

    def submit_held(queue=QueueName.INTERACTIVE, client="", kind=HOLD):
        return Held(store, tmp_path_factory.mktemp("held"), kind, queue, client)

    return submit_held


@pytest.fixture
def rq_command(redis_server):
    """Runs one of RQ's own commands, as it is installed, and returns its output."""

    def run(name, *arguments):
        result = CliRunner().invoke(rq_main, [name, "--url", redis_server.url, *arguments])
        assert result.exit_code == 0, result.exception
        return result.output

    return run


@pytest.fixture
def ended(store):
    """Waits for a job to end, and returns it."""

    def wait(job):
        until(lambda: store.wait(job.id, 1).has_ended)
        return store.get(job.id)

    return wait


@pytest.fixture
def worker_process(redis_server):
    """Starts a worker that knows the test kinds, in a process of its own."""
    processes = []

    def start(queue="interactive"):
        command = [sys.executable, "-m", "tests.support.kinds", queue]
        processes.append(subprocess.Popen(command, env=environment(REDIS_URL=redis_server.url)))
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
        process.wait()

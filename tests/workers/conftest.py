import subprocess
import sys

import pytest

from tests.support.kinds import HOLD, TEST_KINDS
from tests.support.processes import environment, until
from workers.kinds import KINDS


class Held:
    """A job that runs until it is released."""

    def __init__(self, store, directory, kind):
        self._log, self._release = directory / "held.log", directory / "release"
        self._log.touch()
        self.id = store.submit(kind, {"log": str(self._log), "release": str(self._release)}).id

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
def hold(store, tmp_path):
    return lambda kind=HOLD: Held(store, tmp_path, kind)


@pytest.fixture
def ended(store):
    """Waits for a job to end, and returns it."""

    def wait(job):
        until(lambda: store.wait(job.id, 1).has_ended)
        return store.get(job.id)

    return wait


@pytest.fixture
def worker_process(redis_server):
    processes = []

    def start():
        command = [sys.executable, "-m", "tests.support.kinds", "interactive"]
        processes.append(subprocess.Popen(command, env=environment(REDIS_URL=redis_server.url)))
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
        process.wait()

"""Real servers for tests, each in a process that the test starts and ends."""

import os
import re
import resource
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
import redis
import requests

ROOT = Path(__file__).resolve().parents[2]
DEALWISE = [sys.executable, "-m", "service"]


def require_program(name):
    """The path of a program. Without it the test is skipped or, with CI=true, fails."""
    if path := shutil.which(name):
        return path
    if os.environ.get("CI") == "true":
        pytest.fail(f"{name} is not on the PATH")
    pytest.skip(f"{name} is not on the PATH")


def until(condition, seconds=30):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s: {condition}"
        time.sleep(0.02)
    return value


def environment(**variables):
    """Ours, less any settings of the developer's own, plus `variables`."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("DEALWISE_", "REDIS_URL"))}
    return {**kept, "PYTHONPATH": str(ROOT), **variables}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def full_disk(pid):
    """A process that ignores SIGXFSZ, as Python's children may, can add to no file. Linux only."""
    limits = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        with suppress(ProcessLookupError):
            resource.prlimit(pid, resource.RLIMIT_FSIZE, limits)


on_both_stores = pytest.mark.parametrize("store", ["redis", "sqlite"], indirect=True)
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux")


class RedisServer:
    """It keeps its data in `directory`, so that it can be stopped and started again."""

    def __init__(self, directory, port=0, options=()):
        self._directory, self._port, self._options = directory, str(port), options
        self.socket = directory / "r.sock"
        self.url = f"redis://127.0.0.1:{port}" if port else f"unix://{self.socket}"
        self.client = redis.Redis.from_url(self.url)
        self.start()

    def start(self):
        options = ["--bind", "127.0.0.1", "--port", self._port, "--unixsocket", "r.sock"]
        options += ["--appendonly", "yes", "--save", "", *self._options]
        self.process = subprocess.Popen(
            [require_program("redis-server"), *options],
            cwd=self._directory,
            stdout=subprocess.DEVNULL,
            restore_signals=False,  # See full_disk.
        )
        until(self._answers)

    def stop(self):
        self.process.terminate()
        self.process.wait()

    @contextmanager
    def frozen(self):
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    def _answers(self):
        with suppress(redis.RedisError):
            return self.client.dbsize() >= 0


@contextmanager
def running_redis(port=0, options=()):
    # A socket's path must be short, which pytest's own directories are not.
    with tempfile.TemporaryDirectory() as directory:
        server = RedisServer(Path(directory), port, options)
        try:
            yield server
        finally:
            server.process.kill()
            server.process.wait()


class RedisPair:
    """A primary and its replica. `url` is a link to the primary, as a name in DNS would be."""

    def __init__(self, primary, replica):
        self.primary, self.replica = primary, replica
        self._link = primary.socket.with_name("link")
        self._link.symlink_to(primary.socket)
        self.url = f"unix://{self._link}"
        replica.client.replicaof("127.0.0.1", primary.client.config_get("port")["port"])

    def fail_over(self):
        """The two change places, and the old primary keeps its connections."""
        until(lambda: self.primary.client.info().get("slave0", {}).get("state") == "online")
        self.primary.client.execute_command("FAILOVER")
        until(lambda: self.primary.client.info()["master_failover_state"] == "no-failover")
        self.primary, self.replica = self.replica, self.primary
        assert self.primary.client.info()["role"] == "master"
        self._link.with_name("next").symlink_to(self.primary.socket)
        self._link.with_name("next").replace(self._link)


@contextmanager
def running_pair():
    options = ["--repl-diskless-sync-delay", "0", "--appendfsync", "no"]
    with running_redis(free_port(), options) as one, running_redis(free_port(), options) as other:
        yield RedisPair(one, other)


class Service:
    """`dealwise serve`, `api` or `worker`, with its output in the file `log`."""

    def __init__(self, log, *arguments, **variables):
        self._log = log
        with log.open("w") as output:
            self.process = subprocess.Popen(
                [*DEALWISE, *map(str, arguments)],
                env=environment(**variables),
                stdout=output,
                stderr=output,
            )

    @property
    def output(self):
        return self._log.read_text()

    @property
    def url(self):
        return until(self._announced)[1]

    def get(self, path, **options):
        return requests.get(self.url + path, timeout=70, **options)

    def post(self, path, body=None, **options):
        return requests.post(self.url + path, json=body, timeout=70, **options)

    def wait_until_ready(self):
        until(lambda: self.get("/readyz").ok)
        return self

    def stop(self, number=signal.SIGTERM):
        """Returns the exit status."""
        self.process.send_signal(number)
        return self.process.wait(30)

    def _announced(self):
        assert self.process.poll() is None, self.output
        return re.search(r"listening on (http://\S+:\d+)", self.output)

"""Real servers for tests, each in a process that the test starts and ends."""

import os
import re
import shutil
import signal
import subprocess
import sys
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


class RedisServer:
    """It keeps its data in `directory`, so that it can be stopped and started again."""

    def __init__(self, directory, port=0):
        self._directory, self._port = directory, str(port)
        self.url = f"redis://127.0.0.1:{port}" if port else f"unix://{directory}/r.sock"
        self.client = redis.Redis.from_url(self.url)
        self.start()

    def start(self):
        options = ["--bind", "127.0.0.1", "--port", self._port, "--unixsocket", "r.sock"]
        options += ["--appendonly", "yes", "--save", ""]
        self.process = subprocess.Popen(
            [require_program("redis-server"), *options],
            cwd=self._directory,
            stdout=subprocess.DEVNULL,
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

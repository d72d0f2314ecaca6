"""The service in its parts, joined over TCP on this machine, for bulk.py to measure."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection
from typing import Any

import psutil
from redis import RedisError

from bench.service.serving import DEALWISE, HOST, ROOT
from service.deploy.private_redis import find_server
from service.settings import Settings
from solver.documents import Document
from workers.jobs import QueueName
from workers.process import end_with_parent
from workers.store import Store

_START_SECONDS = 30


class Rig:
    """A Redis with an append-only file, and an API. It starts with no workers."""

    def __init__(self, stack: ExitStack) -> None:
        if (server := find_server()) is None:
            sys.exit("this benchmark needs redis-server or valkey-server on the PATH")
        self._stack = stack
        redis_port, self._api_port = _free_ports()
        self._url = f"redis://{HOST}:{redis_port}"
        self.store = Store.connect(Settings(redis_url=self._url))
        self.workers: list[psutil.Process] = []
        directory = stack.enter_context(tempfile.TemporaryDirectory())
        options = ["--bind", HOST, "--port", redis_port, "--dir", directory, "--save", ""]
        self.redis = self._start(server, *options, "--appendonly", "yes")
        _until(self.store.redis.ping)
        self.api = self._start(*DEALWISE, "api", "--host", HOST, "--port", self._api_port)
        _until(lambda: self.request("GET", "/healthz"))

    def add_worker(self) -> None:
        """Let a job run one more chunk at once. The first call also starts the spare worker."""
        for _ in range(1 if self.workers else QueueName.BULK.workers_for(1)):
            self.workers.append(self._start(sys.executable, "-m", "workers", QueueName.BULK))
        _until(lambda: self.store.queues[QueueName.BULK].count_workers() == len(self.workers))

    def request(self, method: str, path: str, body: object = None) -> Any:
        with closing(HTTPConnection(HOST, self._api_port)) as connection:
            text = None if body is None else json.dumps(body)
            connection.request(method, path, text, {"Content-Type": "application/json"})
            return json.load(connection.getresponse())

    def run(self, kind: str, body: Document) -> Document:
        """The job, once it has succeeded."""
        job: Document = self.request("POST", f"/v1/{kind}?wait=60", body)
        while job["status"] in ("queued", "running"):
            job = self.request("GET", f"/v1/jobs/{job['id']}?wait=60")
        if job["status"] != "succeeded":
            sys.exit(f"{kind} did not succeed: {job}")
        return job

    def _start(self, *command: object) -> psutil.Process:
        process = subprocess.Popen(
            list(map(str, command)),
            cwd=ROOT,
            env={**os.environ, "REDIS_URL": self._url},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            preexec_fn=end_with_parent,
        )
        self._stack.callback(process.wait)
        self._stack.callback(process.terminate)
        return psutil.Process(process.pid)


@contextmanager
def running_rig() -> Iterator[Rig]:
    with ExitStack() as stack:
        yield Rig(stack)


def cpu_seconds(*processes: psutil.Process) -> float:
    """Of these processes and all that they have started."""
    family = [member for one in processes for member in (one, *one.children(recursive=True))]
    return float(sum(sum(member.cpu_times()[:2]) for member in family))


def _free_ports() -> tuple[int, int]:
    with socket.create_server((HOST, 0)) as one, socket.create_server((HOST, 0)) as other:
        return one.getsockname()[1], other.getsockname()[1]


def _until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + _START_SECONDS
    while time.monotonic() < deadline:
        with suppress(OSError, RedisError):
            if condition():
                return
        time.sleep(0.05)
    sys.exit("a part of the service did not start")

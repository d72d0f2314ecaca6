"""`dealwise serve` on loopback, for the benchmarks that measure it as a whole."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

import psutil

from workers.process import end_with_parent

DEALWISE = [sys.executable, "-m", "service"]
ROOT = Path(__file__).resolve().parents[2]
HOST = "127.0.0.1"

_PARTS = {"service.deploy.server": "API", "interactive": "workers", "redis-server": "Redis"}


@dataclass(frozen=True, slots=True)
class Served:
    port: int
    supervisor: psutil.Process

    def parts(self) -> dict[str, list[psutil.Process]]:
        """The processes that a solve goes through."""
        found: dict[str, list[psutil.Process]] = {name: [] for name in _PARTS.values()}
        for process in self.supervisor.children(recursive=True):
            command = " ".join(process.cmdline()).replace("valkey", "redis")
            for sign, name in _PARTS.items():
                if sign in command:
                    found[name].append(process)
        return found


@contextmanager
def serving(store: str = "private", **settings: object) -> Iterator[Served]:
    """The service, ready for work. `workers=1` sets DEALWISE_WORKERS.

    The `store` is `private`, `embedded`, or the URL of a Redis.
    """
    if store == "private" and not (shutil.which("redis-server") or shutil.which("valkey-server")):
        sys.exit("this benchmark needs redis-server or valkey-server on the PATH")
    variables = {f"DEALWISE_{name.upper()}": str(value) for name, value in settings.items()}
    with tempfile.TemporaryDirectory() as data_dir, Path(data_dir, "log").open("w") as log:
        command = [*DEALWISE, "serve", "--host", HOST, "--port", "0", "--data-dir", data_dir]
        environment = {**os.environ, "REDIS_URL": store if "://" in store else "", **variables}
        if store == "embedded":
            environment["PATH"] = ""
        with subprocess.Popen(
            command, cwd=ROOT, env=environment, stderr=log, preexec_fn=end_with_parent
        ) as service:
            try:
                yield Served(_ready_port(service, Path(log.name)), psutil.Process(service.pid))
            finally:
                service.terminate()


def _ready_port(service: subprocess.Popen[bytes], log: Path) -> int:
    while service.poll() is None:
        if found := re.search(r"listening on http://[\d.]+:(\d+)", log.read_text()):
            with closing(HTTPConnection(HOST, int(found[1]))) as connection:
                connection.request("GET", "/readyz")
                if connection.getresponse().status == 200:
                    return int(found[1])
        time.sleep(0.1)
    sys.exit(log.read_text())

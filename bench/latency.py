"""Times easy jobs from POST to result, through `dealwise serve` and its private Redis.

    python bench/latency.py [--requests N]

One client sends one request at a time, each on a new connection and with `Prefer: wait`.
"""

import argparse
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

_WARM_UP_REQUESTS = 20
_CASES: dict[str, tuple[str, Callable[[int], object]]] = {
    "solution, draw 1": ("klondike/solve", lambda n: {"deal": f"solvitaire:{n}"}),
    "solution, draw 3": (
        "klondike/solve",
        lambda n: {"deal": f"solvitaire:{n}", "rules": {"draw": 3}},
    ),
    "verdict, draw 1": ("klondike/solve", lambda n: {"deal": f"solvitaire:{n}", "goal": "verdict"}),
    "hint, draw 1": ("klondike/hint", lambda n: {"deal": f"solvitaire:{n}"}),
    "Beggar deck": (
        "beggar/simulate",
        lambda n: {"deck": "JQKA---------" * 4, "cut_at": n % 51 + 1},
    ),
}


@contextmanager
def _serve() -> Iterator[int]:
    """Runs the service with one worker for each queue, and gives its port."""
    with tempfile.TemporaryDirectory() as data_dir:
        options = ["--host", "127.0.0.1", "--port", "0", "--workers", "1", "--data-dir", data_dir]
        with subprocess.Popen(
            [sys.executable, "-m", "service", "serve", *options],
            cwd=Path(__file__).resolve().parents[1],
            env={**os.environ, "REDIS_URL": ""},
            stderr=subprocess.PIPE,
            text=True,
        ) as service:
            try:
                lines = (
                    re.search(r"listening on \S+:(\d+)", line) for line in service.stderr or ()
                )
                yield int(next(filter(None, lines))[1])
            finally:
                service.terminate()
                service.communicate()


def _milliseconds(port: int, kind: str, request: object) -> float:
    headers = {"Content-Type": "application/json", "Prefer": "wait=60"}
    start = time.perf_counter()
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("POST", f"/v1/{kind}", json.dumps(request), headers)
        job = json.load(connection.getresponse())
    if job["status"] != "succeeded":
        sys.exit(f"{kind} did not succeed: {job}")
    return 1000 * (time.perf_counter() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--requests", type=int, default=500, help="for each case (default 500)")
    count = parser.parse_args().requests
    if not (shutil.which("redis-server") or shutil.which("valkey-server")):
        sys.exit("this benchmark needs redis-server or valkey-server on the PATH")
    print("| Job | Median, ms | 95th percentile, ms |\n|---|---|---|")
    with _serve() as port:
        for name, (kind, request) in _CASES.items():
            numbers = range(1, 1 + _WARM_UP_REQUESTS + count)
            times = [_milliseconds(port, kind, request(n)) for n in numbers][_WARM_UP_REQUESTS:]
            tail = statistics.quantiles(times, n=20)[-1]
            print(f"| {name} | {statistics.median(times):.1f} | {tail:.1f} |", flush=True)
    print(f"\n{count} requests each; load average {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()

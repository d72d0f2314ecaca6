"""Times easy jobs from POST to result, through `dealwise serve`.

    python -m bench.service.latency [--requests N] [--store private|unsynced|embedded]

One client sends one request at a time, each on a new connection and with `Prefer: wait`. The store
`unsynced` is a Redis at REDIS_URL that writes its file as the private one does, but for which no
reply waits for the disk. The difference between the two is the cost of the sync.
"""

import argparse
import json
import os
import statistics
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from http.client import HTTPConnection

from bench.service.serving import HOST, serving
from tests.support.processes import running_redis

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


def _milliseconds(port: int, kind: str, request: object) -> float:
    headers = {"Content-Type": "application/json", "Prefer": "wait=60"}
    start = time.perf_counter()
    with closing(HTTPConnection(HOST, port)) as connection:
        connection.request("POST", f"/v1/{kind}", json.dumps(request), headers)
        job = json.load(connection.getresponse())
    if job["status"] != "succeeded":
        sys.exit(f"{kind} did not succeed: {job}")
    return 1000 * (time.perf_counter() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--requests", type=int, default=500, help="for each case (default 500)")
    parser.add_argument("--store", choices=["private", "unsynced", "embedded"], default="private")
    arguments = parser.parse_args()
    count, store = arguments.requests, arguments.store
    print("| Job | Median, ms | 95th percentile, ms |\n|---|---|---|")
    with ExitStack() as stack:
        if store == "unsynced":
            store = stack.enter_context(running_redis(options=["--appendfsync", "no"])).url
        served = stack.enter_context(serving(store, workers=1))
        for name, (kind, request) in _CASES.items():
            numbers = range(1, 1 + _WARM_UP_REQUESTS + count)
            times = [_milliseconds(served.port, kind, request(n)) for n in numbers]
            del times[:_WARM_UP_REQUESTS]
            tail = statistics.quantiles(times, n=20)[-1]
            print(f"| {name} | {statistics.median(times):.1f} | {tail:.1f} |", flush=True)
    print(f"\n{count} requests each; load average {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()

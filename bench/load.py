"""Puts `dealwise serve`, started here on loopback, under load.

python -m bench.load throughput|overload|waiters|refusals|memory [--seconds N] [--rate N]
"""

import argparse
import asyncio
import itertools
import json
import os
import resource
import statistics
import time
from collections import Counter
from collections.abc import Iterable, Iterator

from bench.serving import Served, serving
from bench.traffic import Reply, crowd, exchange, get, post
from solver.budget import Budget
from solver.cards import PACK, names
from solver.klondike.formats import read_game
from solver.klondike.solve import Goal, solve

_SOLVE, _BATCH, _POSITION = (f"/v1/klondike/{name}" for name in ("solve", "batch", "position"))
_EASY_STATES = 2000
_CLIENTS, _OVERLOAD_CLIENTS, _WAITERS = 8, 128, 100
_MEMORY_CAP_BYTES = 512 << 20
_REPEATS = 5
_FILL_SECONDS = 5


def _easy_solves(query: str, goal: str) -> list[bytes]:
    """Those of the first 300 Solvitaire deals that are won within a few states, at draw 1."""
    deals = [f"solvitaire:{number}" for number in range(1, 301)]
    budget = Budget(states=_EASY_STATES)
    verdicts = {name: solve(read_game(name).game, Goal.VERDICT, budget).verdict for name in deals}
    easy = [name for name in deals if verdicts[name] == "winnable"]
    print(f"{len(easy)} of {len(deals)} deals are easy")
    return [post(_SOLVE + query, {"deal": name, "goal": goal}) for name in easy]


def _for(seconds: float, requests: Iterable[bytes]) -> Iterator[bytes]:
    deadline = time.monotonic() + seconds
    return itertools.takewhile(lambda _: time.monotonic() < deadline, itertools.cycle(requests))


def _show(label: str, replies: list[Reply], seconds: float) -> None:
    for status in sorted({reply.status for reply in replies}):
        times = sorted(reply.milliseconds for reply in replies if reply.status == status)
        print(
            f"{label}, status {status}: {len(times):,} ({len(times) / seconds:.0f} a second); "
            f"median {statistics.median(times):.1f} ms, "
            f"99th percentile {times[len(times) * 99 // 100]:.1f} ms, longest {times[-1]:.1f} ms"
        )


def _cpu_seconds(served: Served) -> Counter[str]:
    spent = {name: sum(sum(p.cpu_times()[:2]) for p in ps) for name, ps in served.parts().items()}
    return Counter({**spent, "clients": time.process_time()})


def _show_cpu(spent: Counter[str], requests: int) -> None:
    parts = ", ".join(f"{name} {1000 * seconds / requests:.2f}" for name, seconds in spent.items())
    print(f"CPU ms a request: {1000 * spent.total() / requests:.2f} ({parts})")


def _megabytes(served: Served) -> dict[str, float]:
    return {n: sum(p.memory_info().rss for p in ps) / 1e6 for n, ps in served.parts().items()}


async def throughput(options: argparse.Namespace) -> None:
    """Each client waits for its result, and then asks again."""
    requests, seconds = _easy_solves("?wait=60", options.goal), options.seconds or 30
    with serving() as served:
        await crowd(served.port, _for(2, requests), _CLIENTS)
        before = _cpu_seconds(served)
        replies = await crowd(served.port, _for(seconds, requests), _CLIENTS, options.rate)
        _show("solves", replies, seconds)
        print(sum(b"succeeded" in reply.body for reply in replies), "succeeded")
        _show_cpu(_cpu_seconds(served) - before, len(replies))


async def overload(options: argparse.Namespace) -> None:
    """The clients do not wait for results, so the queue fills."""
    requests, seconds = _easy_solves("", options.goal), options.seconds or 20
    with serving() as served:
        processes, rate = served.process_ids(), options.rate or 2000
        filling = await crowd(served.port, _for(_FILL_SECONDS, requests), _OVERLOAD_CLIENTS, rate)
        _show("while the queue fills", filling, _FILL_SECONDS)
        before = _cpu_seconds(served)
        replies, probes = await asyncio.gather(
            crowd(served.port, _for(seconds, requests), _OVERLOAD_CLIENTS, rate),
            exchange(served.port, _for(seconds, [get("/healthz")]), 0.05),
        )
        _show("solves", replies, seconds)
        _show("/healthz", probes, seconds)
        _show_cpu(_cpu_seconds(served) - before, len(replies))
        await asyncio.sleep(2)
        [last] = await exchange(served.port, iter([post(f"{_SOLVE}?wait=15", {"deal": "kpat:2"})]))
        restarted = len(processes - served.process_ids())
        print(f"{restarted} processes died; a solve 2 s later got {last.status}")


async def waiters(options: argparse.Namespace) -> None:
    """They wait for a survey that is too long to end, and that keeps the bulk workers busy."""
    seconds = options.seconds or 5
    with serving() as served:
        survey = post("/v1/beggar/survey", {"games": 10**11})
        [accepted] = await exchange(served.port, iter([survey]))
        job_id = accepted.body.split(b'"')[3].decode()
        for count in (0, _WAITERS):
            wait = get(f"/v1/jobs/{job_id}?wait={seconds + 4}")
            held = asyncio.ensure_future(crowd(served.port, iter([wait] * count), count))
            await asyncio.sleep(3)  # Until all have arrived.
            probes = await exchange(served.port, _for(seconds, [get("/healthz")]), 0.01)
            _show(f"/healthz with {count} waiting", probes, seconds)
            _show("waiters", await held, seconds)


def _bad_requests() -> dict[str, bytes]:
    deep, many = b"[" * 30_000, 100_001
    whole_deals = json.dumps({"deals": [" ".join(names(PACK))] * (many - 1)}).encode()
    return {
        "a solve of 1 MB": post(_SOLVE, b" " * 10**6),
        "a batch of 40 MB": post(_BATCH, b" " * 40 * 10**6),
        "30,000 levels of nesting": post(_SOLVE, deep + b"]" * len(deep)),
        "a batch of 30 MB of `[`": post(_BATCH, deep * 1000),
        "a batch of 30 MB of `[],`": post(_BATCH, b'{"deals":[' + b"[]," * 10**7 + b"[]]}"),
        "a batch of 30 MB that is not JSON": post(_BATCH, b"x" * 30 * 10**6),
        "JSON that is cut short": post(_SOLVE, json.dumps({"deal": ["AS"] * 9000}).encode()[:-2]),
        "a number of 60,000 digits": post(_SOLVE, b'{"deal":' + b"9" * 60_000 + b"}"),
        "a deal of 60,000 letters": post(_SOLVE, {"deal": "AS " * 20_000}),
        "5,000 unknown fields": post(_SOLVE, dict.fromkeys(map(str, range(5000)), 0)),
        "60,000 moves as text": post(_POSITION, {"deal": "kpat:1", "moves": "@" * 60_000}),
        "a deck of 60,000 cards": post("/v1/beggar/simulate", {"deck": "J-" * 30_000}),
        "100,000 whole deals, cut short": post(_BATCH, whole_deals[:-1]),
        "100,001 listed deals": post(_BATCH, {"deals": ["kpat:1"] * many}),
        "a file of 100,001 deals": post(_BATCH, b"kpat:1\n" * many, "text/plain"),
    }


async def refusals(_: argparse.Namespace) -> None:
    """The API's data is capped. Linux only."""
    with serving(workers=1) as served:
        processes = served.process_ids()
        for process in served.parts()["API"]:
            process.rlimit(resource.RLIMIT_DATA, (_MEMORY_CAP_BYTES, _MEMORY_CAP_BYTES))
        print("| Request | Status | Median, ms | API's CPU, ms |\n|---|---|---|---|")
        for name, request in _bad_requests().items():
            before = _cpu_seconds(served)
            replies = [(await exchange(served.port, iter([request])))[0] for _ in range(_REPEATS)]
            cpu = 1000 * (_cpu_seconds(served) - before)["API"] / _REPEATS
            median = statistics.median(reply.milliseconds for reply in replies)
            statuses = ", ".join({str(reply.status) for reply in replies})
            print(f"| {name} | {statuses} | {median:.0f} | {cpu:.0f} |")
        print(f"{len(processes - served.process_ids())} processes died")


async def memory(options: argparse.Namespace) -> None:
    """Results are kept for a minute, so that Redis gets to where as many expire as arrive."""
    requests, seconds = _easy_solves("?wait=60", options.goal), options.seconds or 600
    with serving(keep_seconds=60) as served:
        print("| Seconds | Solves | API, MB | Workers, MB | Redis, MB |\n|---|---|---|---|---|")
        solves = 0
        for tenth in range(1, 11):
            traffic = _for(seconds / 10, requests)
            replies = await crowd(served.port, traffic, _CLIENTS, options.rate or 100)
            solves += sum(reply.status == 200 for reply in replies)
            sizes = " | ".join(f"{size:.1f}" for size in _megabytes(served).values())
            print(f"| {seconds * tenth / 10:.0f} | {solves:,} | {sizes} |", flush=True)


def main() -> None:
    measurements = {m.__name__: m for m in (throughput, overload, waiters, refusals, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measurement", choices=measurements)
    parser.add_argument("--seconds", type=float)
    parser.add_argument("--rate", type=float, help="requests a second")
    parser.add_argument("--goal", default="solution")
    options = parser.parse_args()
    print(f"load average {os.getloadavg()[0]:.1f} at the start")
    asyncio.run(measurements[options.measurement](options))


if __name__ == "__main__":
    main()

"""Puts `dealwise serve`, started here on loopback, under load.

python -m bench.service.load waiters|memory|idle [--seconds N] [--rate N]
"""

import argparse
import asyncio
import itertools
import os
import statistics
import time
from collections.abc import Iterable, Iterator

from bench.service.bulk_rig import cpu_seconds
from bench.service.serving import Served, serving
from bench.service.traffic import Reply, exchange, get, many_clients, post
from solver.budget import Budget
from solver.klondike.formats import read_game
from solver.klondike.solve import Goal, solve

_SOLVE = "/v1/klondike/solve?wait=60"
_EASY_STATES = 2000
_CLIENTS, _WAITERS = 8, 100


def _easy_solves(goal: str) -> list[bytes]:
    """Those of the first 300 Solvitaire deals that are won within a few states, at draw 1."""
    deals = [f"solvitaire:{number}" for number in range(1, 301)]
    budget = Budget(states=_EASY_STATES)
    verdicts = {name: solve(read_game(name).game, Goal.VERDICT, budget).verdict for name in deals}
    easy = [name for name in deals if verdicts[name] == "winnable"]
    print(f"{len(easy)} of {len(deals)} deals are easy")
    return [post(_SOLVE, {"deal": name, "goal": goal}) for name in easy]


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


def _megabytes(served: Served) -> dict[str, float]:
    return {n: sum(p.memory_info().rss for p in ps) / 1e6 for n, ps in served.parts().items()}


async def waiters(options: argparse.Namespace) -> None:
    """Time `/healthz` while clients wait for a survey that keeps the bulk workers busy."""
    seconds = options.seconds or 5
    with serving() as served:
        survey = post("/v1/beggar/survey", {"games": 10**11})
        [accepted] = await exchange(served.port, iter([survey]))
        job_id = accepted.body.split(b'"')[3].decode()
        for count in (0, _WAITERS):
            wait = get(f"/v1/jobs/{job_id}?wait={seconds + 4}")
            held = asyncio.ensure_future(many_clients(served.port, iter([wait] * count), count))
            await asyncio.sleep(3)  # Until all have arrived.
            probes = await exchange(served.port, _for(seconds, [get("/healthz")]), 0.01)
            _show(f"/healthz with {count} waiting", probes, seconds)
            _show("waiters", await held, seconds)


async def memory(options: argparse.Namespace) -> None:
    """Results are kept for a minute, so that Redis gets to where as many expire as arrive."""
    requests, seconds = _easy_solves(options.goal), options.seconds or 600
    with serving(keep_seconds=60) as served:
        print("| Seconds | Solves | API, MB | Workers, MB | Redis, MB |\n|---|---|---|---|---|")
        solves = 0
        for tenth in range(1, 11):
            traffic = _for(seconds / 10, requests)
            replies = await many_clients(served.port, traffic, _CLIENTS, options.rate or 100)
            solves += sum(reply.status == 200 for reply in replies)
            sizes = " | ".join(f"{size:.1f}" for size in _megabytes(served).values())
            print(f"| {seconds * tenth / 10:.0f} | {solves:,} | {sizes} |", flush=True)


async def idle(options: argparse.Namespace) -> None:
    """What each store takes with `--workers 1` and no jobs. A shared page counts once."""
    seconds = options.seconds or 20
    for store in ("private", "embedded"):
        with serving(store, workers=1) as served:
            await asyncio.sleep(seconds / 4)  # Until every worker has started.
            family = [served.supervisor, *served.supervisor.children(recursive=True)]
            before = cpu_seconds(served.supervisor)
            await asyncio.sleep(seconds)
            share = (cpu_seconds(served.supervisor) - before) / seconds
            megabytes = sum(member.memory_full_info().pss for member in family) / 1e6
        print(f"{store}: {len(family)} processes, {megabytes:.0f} MB, {share:.1%} of a core")


def main() -> None:
    measurements = {m.__name__: m for m in (waiters, memory, idle)}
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

"""Measures bulk jobs through the service: python -m bench.service.bulk MEASURE [--deals N]

cost     CPU for one batch through the service, beside the command line's
speedup  two workers beside one; it needs two idle cores
scale    time, worker memory and Redis bytes for N deals, and for ten times as many
redis    what a chunk costs Redis, and how long it holds its job's ledger
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from typing import cast

from bench.service.bulk_rig import Rig, cpu_seconds, running_rig
from bench.service.serving import DEALWISE, ROOT
from bench.timing import children_seconds
from solver.documents import Document
from solver.requests import Context
from workers.bulk.job import BulkJob, ChunkResult, read_ledger
from workers.kinds import BULK_KINDS
from workers.store.records import job_key

_BATCH, _SURVEY = "klondike/batch", "beggar/survey"
_ROUNDS = 3
_COMMITS = 200
_LIMITS = {"states": 1_000_000, "seconds": 60}
"""A limit on states keeps the work the same in every run, however busy the machine."""


def _batch(deals: int) -> Document:
    return {"range": {"source": "solvitaire", "first": 1, "count": deals}, "limits": _LIMITS}


def _one_of_each_kind(deals: int) -> dict[str, Document]:
    return {_BATCH: _batch(deals), _SURVEY: {"games": 200_000_000, "seed": 1}}


def _command_line(deals: int) -> tuple[Document, float]:
    """Its result and its CPU seconds."""
    limits = [f"--{name}={value}" for name, value in _LIMITS.items()]
    command = [*DEALWISE, "batch", f"solvitaire:1-{deals}", *limits, "--workers=1", "--json"]
    before = children_seconds()
    output = subprocess.check_output(command, cwd=ROOT)
    return json.loads(output), children_seconds() - before


def _cost(rig: Rig, deals: int) -> Iterator[str]:
    rig.add_worker()
    parts, local, served = (rig.redis, rig.api, *rig.workers), 0.0, 0.0
    for _ in range(_ROUNDS):
        result, seconds = _command_line(deals)
        local += seconds - _command_line(1)[1]
        before = cpu_seconds(*parts)
        if rig.run(_BATCH, _batch(deals))["result"] != result:
            sys.exit("the service and the command line disagree")
        served += cpu_seconds(*parts) - before
    yield f"{_ROUNDS} rounds each of {deals:,} deals"
    yield f"command line, less its start: {local:.2f} CPU s"
    yield f"worker, API and Redis: {served:.2f} CPU s, which is {served / local:.3f} times as much"


def _timed(rig: Rig, kind: str, body: Document) -> tuple[Document, float]:
    began = time.perf_counter()
    return rig.run(kind, body), time.perf_counter() - began


def _speedup(rig: Rig, deals: int) -> Iterator[str]:
    jobs, runs = _one_of_each_kind(deals), []
    for _ in range(2):
        rig.add_worker()
        runs.append([_timed(rig, kind, body) for kind, body in jobs.items()])
    for kind, (first, one), (second, two) in zip(jobs, *runs, strict=True):
        if first["result"] != second["result"]:
            sys.exit(f"the result of {kind} depends on the workers")
        size = "{total:,} {unit}".format_map(first["progress"])
        yield f"{size}: one worker {one:.2f} s, two {two:.2f} s, {one / two:.2f} times as fast"


def _scale(rig: Rig, deals: int) -> Iterator[str]:
    rig.add_worker()
    for count in (deals, 10 * deals):
        before, samples = cpu_seconds(*rig.workers), []
        with ThreadPoolExecutor(1) as pool:
            running = pool.submit(_timed, rig, _BATCH, _batch(count))
            while wait([running], 0.05).not_done:
                samples.append(max(each.memory_info().rss for each in rig.workers) / 2**20)
        job, seconds = running.result()
        stored = cast("int", rig.store.redis.memory_usage(job_key(job["id"]), samples=0))
        last = statistics.median(samples[-len(samples) // 10 :])
        yield (
            f"{count:,} deals: {seconds:.1f} s, {cpu_seconds(*rig.workers) - before:.1f} CPU s; "
            f"worker {last:.1f} MiB over the last tenth, {max(samples):.1f} at most; "
            f"Redis {stored / count:.2f} bytes a deal"
        )


def _redis(rig: Rig, deals: int) -> Iterator[str]:
    def counters() -> tuple[float, ...]:
        info = rig.store.redis.info("all")
        cpu = info["used_cpu_sys"] + info["used_cpu_user"]
        return info["total_commands_processed"], 1000 * cpu, info["cmdstat_watch"]["calls"]

    jobs = _one_of_each_kind(deals)
    commits = {kind: _milliseconds_of_a_commit(rig, kind) for kind in jobs}
    rig.add_worker()
    for kind, body in jobs.items():
        before = counters()
        _, seconds = _timed(rig, kind, body)
        commands, cpu, chunks = (b - a for a, b in zip(before, counters(), strict=True))
        yield (
            f"{kind}: {chunks:.0f} chunks of {seconds / chunks:.2f} s, each with "
            f"{commands / chunks:.0f} commands, {cpu / chunks:.1f} ms of Redis's CPU "
            f"and a commit of {commits[kind]:.1f} ms"
        )


def _milliseconds_of_a_commit(rig: Rig, kind: str) -> float:
    """One step's tally is entered again and again, as if it were each chunk's."""
    plan: Document = (
        {**_batch(10**7), "rules": {}} if kind == _BATCH else {"games": 10**12, "seed": 1}
    )
    work, times = BULK_KINDS[kind].request.parse(plan), list[float]()
    job = BulkJob(rig.store, rig.store.submit(BULK_KINDS[kind], plan).id, work)
    job.begin(())
    tally = work.step(0, None, Context()).tally
    while len(times) < _COMMITS and (ledger := read_ledger(rig.store, job.id)):
        began = time.perf_counter()
        job.commit(ChunkResult(range(*ledger.queued[0]), 1, 1.0, tally, {}))
        times.append(1000 * (time.perf_counter() - began))
    rig.store.redis.flushdb()
    return statistics.median(times)


_MEASURES = {
    "cost": (_cost, 20_000),
    "speedup": (_speedup, 60_000),
    "scale": (_scale, 100_000),
    "redis": (_redis, 60_000),
}
"""Each with its usual number of deals."""


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measure", choices=_MEASURES)
    parser.add_argument("--deals", type=int, help="in the batch")
    args = parser.parse_args()
    measure, deals = _MEASURES[args.measure]
    with running_rig() as rig:
        for line in measure(rig, args.deals or deals):
            print(line, flush=True)
    print(f"load average {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()

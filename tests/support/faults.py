"""A fault run: jobs go to `dealwise serve` while its processes are killed and its Redis fails.

`rq info` runs throughout. Every server is one that the run has started itself.
"""

import os
import random
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import IO

import psutil
import requests

from solver.beggar.decks import read_deck
from solver.beggar.simulate import simulate
from solver.budget import DEFAULT_SECONDS, Budget
from solver.documents import Document
from solver.klondike.formats import read_game
from solver.klondike.solve import Goal, solve
from solver.klondike.verdict import Verdict
from tests.support.examples import QUICK, SIMULATE
from tests.support.processes import (
    RedisPair,
    environment,
    free_port,
    full_disk,
    running_pair,
    until,
)
from workers.store.store import TRIES

_CLIENTS = 4
_PATIENCE_SECONDS = 120
_STATES, _SECONDS = 20_000, 60
"""A limit on states gives the same answer however busy the machine is."""
_BATCH_EVERY, _BATCH_DEALS = 50, 40
_SLOW_EVERY, _SLOW_STATES = 25, 300_000
"""Such a search goes on the long queue."""
_MARKS = {
    "interactive worker": "interactive",
    "long worker": "long",
    "bulk worker": "bulk",
    "API": "service.deploy.server",
}
FAULTS = {
    "private": (*_MARKS, "Redis", "everything", "full disk"),
    "replicated": (*_MARKS, "everything", "full disk", "failover"),
    "embedded": ("API", "everything", "full disk"),
}
"""For each store. With the embedded one, the API's process is also the store and the workers."""


@dataclass(frozen=True, slots=True)
class Case:
    """`answer` is the part of the result that the solver, called directly, says it must have."""

    kind: str
    body: Document
    answer: Document


@dataclass(frozen=True, slots=True)
class Report:
    outcomes: Counter[str]
    faults: Counter[str]
    reruns: list[str]
    repeats: int
    """The jobs, other than bulk ones, that the log shows to have been done more than once."""


def _case(number: int) -> Case:
    limits = {"states": _STATES, "seconds": _SECONDS if number % 3 else DEFAULT_SECONDS}
    if number % _BATCH_EVERY == 0:
        found = Counter(_solved(number + n)["verdict"] for n in range(_BATCH_DEALS))
        deals = {"source": "kpat", "first": number, "count": _BATCH_DEALS}
        totals = {verdict.value: found[verdict] for verdict in Verdict}
        return Case("klondike/batch", {"range": deals, "limits": limits}, totals)
    if number % _SLOW_EVERY == 0:
        limits["states"] = _SLOW_STATES
        body = {"deal": f"kpat:{number}", "goal": "shortest", "limits": limits}
        return Case("klondike/solve", body, _solved(number, _SLOW_STATES))
    if number % 2:
        body = {"deal": f"kpat:{number}", "goal": "verdict", "limits": limits}
        return Case("klondike/solve", body, _solved(number))
    cards = "".join(random.Random(number).sample("JQKA" * 4 + "-" * 36, 52))
    deck = f"{cards[:26]}/{cards[26:]}"
    played = simulate(read_deck(deck)).to_json()
    return Case("beggar/simulate", {"deck": deck}, _pick(played, "cards", "tricks", "winner"))


def _solved(number: int, states: int = _STATES) -> Document:
    answer = solve(read_game(f"kpat:{number}").game, Goal.VERDICT, Budget(_SECONDS, states))
    return _pick(answer.to_json(), "verdict", "position")


def _pick(document: Document, *keys: str) -> Document:
    return {key: document[key] for key in keys}


class KillableService:
    """`dealwise serve`, on `pair` or its own store. It restarts its parts, and we restart it."""

    def __init__(
        self, directory: Path, pair: RedisPair | None = None, *, is_embedded: bool = False
    ) -> None:
        self._port, self._directory, self._pair = free_port(), directory, pair
        self._is_embedded = is_embedded
        self.log: list[str] = []
        self.redis_url = pair.url if pair else f"unix://{directory}/redis.sock"
        self._start()

    def close(self) -> None:
        self._process.terminate()
        self._process.wait()

    def ask(self, path: str, body: Document | None = None) -> requests.Response:
        """Send a request as a client should: again and again, until the answer is not 503."""
        url, deadline = f"http://127.0.0.1:{self._port}{path}", time.monotonic() + _PATIENCE_SECONDS
        method = "GET" if body is None else "POST"
        while time.monotonic() < deadline:
            with suppress(requests.RequestException):
                reply = requests.request(method, url, json=body, timeout=30)
                if reply.status_code != HTTPStatus.SERVICE_UNAVAILABLE:
                    return reply
            time.sleep(0.1)
        raise TimeoutError(f"the service did not come back to answer {path}")

    def suffer(self, fault: str) -> bool:
        """False if the part that it strikes is not running just now."""
        if fault == "full disk":
            self._fill_disk()
        elif fault == "failover" and self._pair:
            self._pair.fail_over()
        else:
            return self.kill(fault)
        return True

    def _fill_disk(self) -> None:
        """A store of the service's own is killed meanwhile, and loses what it could not write."""
        if self._pair:
            store = self._pair.primary.process
        else:
            *_, store = self._processes_of("API" if self._is_embedded else "Redis")
        with full_disk(store.pid):
            until(self._is_out_of_disk, _PATIENCE_SECONDS)
            if not self._pair:
                store.kill()

    def _is_out_of_disk(self) -> bool:
        with suppress(requests.RequestException):
            url = f"http://127.0.0.1:{self._port}{SIMULATE}"
            return "disk" in requests.post(url, json=QUICK, timeout=30).text
        return False

    def kill(self, part: str) -> bool:
        """Send SIGKILL. False if that part is not running just now."""
        victims = list(self._processes_of(part))
        for victim in victims:
            with suppress(psutil.NoSuchProcess):
                victim.kill()
        if part == "everything":
            self._process.wait()
            self._start()
        return bool(victims)

    def _processes_of(self, part: str) -> Iterator[psutil.Process]:
        serve = psutil.Process(self._process.pid)
        if part == "everything":
            yield from (serve, *serve.children(recursive=True))
            return
        for child in serve.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                is_redis = (
                    child.name().endswith("-server") and child.status() != psutil.STATUS_ZOMBIE
                )
                if is_redis if part == "Redis" else _MARKS[part] in child.cmdline():
                    yield child

    def _start(self) -> None:
        options = ["--port", self._port, "--workers", 1, "--data-dir", self._directory]
        self._process = subprocess.Popen(
            [sys.executable, "-m", "service", "serve", *map(str, options)],
            cwd=Path(__file__).resolve().parents[2],
            env=environment(
                REDIS_URL=self._pair.url if self._pair else "",
                PATH="" if self._is_embedded else os.environ["PATH"],
            ),
            stderr=subprocess.PIPE,  # A file would be hit by the full disk.
            text=True,
        )
        threading.Thread(target=self._read_log, args=[self._process.stderr], daemon=True).start()

    def _read_log(self, lines: IO[str]) -> None:
        with lines:
            self.log.extend(lines)


@contextmanager
def _watched_by_rq_info(url: str) -> Iterator[None]:
    """It cleans RQ's registries each time that it looks, and exits whenever Redis fails."""
    command = [sys.executable, "-m", "rq.cli", "info", "--url", url, "--interval", "0.2"]
    done = threading.Event()

    def keep_running() -> None:
        while not done.wait(0.5):
            quiet = subprocess.DEVNULL
            with subprocess.Popen(command, stdout=quiet, stderr=quiet) as process:
                while process.poll() is None and not done.wait(0.1):
                    pass
                process.kill()

    with ThreadPoolExecutor(1) as pool:
        pool.submit(keep_running)
        try:
            yield
        finally:
            done.set()


def _submit(service: KillableService, case: Case) -> str:
    reply = service.ask(f"/v1/{case.kind}", case.body)
    reply.raise_for_status()
    return reply.headers["Location"]


def _outcome(service: KillableService, case: Case, submitted: Future[str]) -> str:
    address, deadline = submitted.result(), time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        reply = service.ask(f"{address}?wait=10")
        if reply.status_code == HTTPStatus.NOT_FOUND:
            return "lost"
        if (job := reply.json())["status"] == "succeeded":
            return "right" if _pick(job["result"], *case.answer) == case.answer else "wrong"
        if job["ended_at"]:
            return f"{job['status']}: {job['error']}, of {case.body}"
    return "never ended"


def run(store: str, jobs: int, faults: Sequence[str], pause: float, seed: int) -> Report:
    """The faults come in random order, each soon after its share of the jobs is sent.

    No job lives through TRIES kills of workers, as it would then rightly fail.
    """
    cases, chance = [_case(number) for number in range(1, jobs + 1)], random.Random(seed)
    suffered, submitted = Counter[str](), list[Future[str]]()
    is_embedded = store == "embedded"
    exposed: list[range] = []  # For each kill of workers, the jobs for which it was the first.
    with ExitStack() as stack:
        directory = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        pair = stack.enter_context(running_pair()) if store == "replicated" else None
        service = stack.enter_context(
            closing(KillableService(directory, pair, is_embedded=is_embedded))
        )
        if not is_embedded:
            stack.enter_context(_watched_by_rq_info(service.redis_url))
        pool = stack.enter_context(ThreadPoolExecutor(_CLIENTS))
        outcome = partial(_outcome, service)
        for number, fault in enumerate(chance.sample(faults, len(faults)), 1):
            service.ask("/readyz")  # Or else a busy machine would never get to do any work.
            kills_workers = is_embedded or fault.endswith(("worker", "everything"))
            for index in exposed[1 - TRIES] if kills_workers and len(exposed) >= TRIES - 1 else ():
                outcome(cases[index], submitted[index])
            share = cases[len(submitted) : jobs * number // len(faults)]
            submitted += [pool.submit(_submit, service, case) for case in share]
            time.sleep(chance.uniform(0, 2 * pause))
            suffered[fault] += service.suffer(fault)
            if kills_workers:
                exposed.append(range(exposed[-1].stop if exposed else 0, len(submitted)))
        outcomes = Counter(pool.map(outcome, cases, submitted))
        metrics = service.ask("/metrics").text.splitlines()
    reruns = [line for line in metrics if line.startswith("dealwise_reruns")]
    done = Counter(re.findall(r"did job (\w+)", "".join(service.log)))
    assert done, "the log names no job"
    return Report(outcomes, suffered, reruns, sum(count > 1 for count in done.values()))

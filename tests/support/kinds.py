"""Job kinds that misbehave. `python -m tests.support.kinds QUEUE` is a worker that knows them."""

import os
import runpy
import signal
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from workers.jobs import QueueName
from workers.kinds import KINDS
from workers.store.reservations import Reservation
from workers.sweep import needed_tasks
from workers.tasks import Runner


@dataclass(frozen=True)
class Kind:
    """All that the store and the workers need of a kind of job."""

    name: str
    run: Callable

    def queue_for(self, payload):
        return QueueName.INTERACTIVE

    def reserved_bytes(self, payload):
        return 0


def submit(store, kind, payload, queue=QueueName.INTERACTIVE, client=""):
    return store.submit(kind, payload, Reservation(0, client, queue))


def run_next_task(store, job_id):
    """Run a job's first task here, as a worker would. Returns False if the job has ended."""
    if job := store.get_open(job_id):
        task = min(needed_tasks(store, job_id), key=lambda task: task.arguments)
        Runner(store, job.backlog.queue.name).run(task, job.backlog.client)
    return job is not None


def _hold(payload, context):
    """Runs until it is stopped or the file `release` appears. Each start adds a line to `log`."""
    with Path(payload["log"]).open("a") as log:
        print("started", file=log)
    context.report({"stage": "holding"})
    while not (context.stop.is_set() or Path(payload["release"]).exists()):
        time.sleep(0.005)
    with Path(payload["log"]).open("a") as log:
        print("stopped" if context.stop.is_set() else "released", file=log)
    return {"was_stopped": context.stop.is_set()}


ECHO = Kind("test/echo", lambda payload, _: payload)
HOLD = Kind("test/hold", _hold)
RAISE = Kind("test/raise", lambda *_: 1 / 0)
NOT_JSON = Kind("test/not-json", lambda *_: {"chance": float("nan")})
DIE = Kind("test/die", lambda *_: os.kill(os.getpid(), signal.SIGKILL))
TEST_KINDS = {kind.name: kind for kind in (ECHO, HOLD, RAISE, NOT_JSON, DIE)}

if __name__ == "__main__":
    KINDS.update(TEST_KINDS)
    runpy.run_module("workers", run_name="__main__")

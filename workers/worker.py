"""RQ's worker, in a process of its own or on a thread, and the upkeep that runs beside it.

A worker does not fork, which would cost more than most jobs. It serves one queue, so that a task
of one queue never waits for a task of another.
"""

import logging
import secrets
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

import rq
from rq.exceptions import StopRequested
from rq.serializers import JSONSerializer
from rq.timeouts import TimerDeathPenalty

from solver.budget import StopFlag
from workers import sweep
from workers.jobs import QueueName
from workers.process import run_periodically
from workers.store import Store, StoreError
from workers.store.connection import connect
from workers.store.health import require_writable
from workers.tasks import Runner, current_runner

_UPKEEP_SECONDS = 1.0
_SWEEP_LOCK, _SWEEP_SECONDS = "dealwise:sweep", 2
_CONFIRM_SECONDS = 1.5
"""How long a task must stay missing. After an outage, live workers renew their leases sooner."""
_WORKER_TTL = 20
"""RQ then waits 5 seconds for a task and 15 for an answer, and lists a dead worker for 80."""
_RECONNECT_SECONDS = 0.5
_HAND_BACK_SECONDS = 2

logger = logging.getLogger(__name__)


class _RqWorker(rq.SimpleWorker):
    """RQ's worker, except that a signal also stops the running task, which is handed back."""

    max_connection_wait_time = 2.0  # In an outage, RQ would back off to a minute.
    stopping: StopFlag

    def set_shutdown_requested_date(self) -> None:
        """RQ calls this on a signal during a task, and would write to Redis, which may be down."""
        self.stopping.set()

    def subscribe(self) -> None:
        """Take no remote commands. RQ 3.1 can wait a minute for their listener when it stops."""


class _RqThreadWorker(_RqWorker):
    """RQ's worker without signals, for the threads of the embedded store."""

    death_penalty_class = TimerDeathPenalty

    def request_stop_after_task(self) -> None:
        self._stop_requested = True

    def _install_signal_handlers(self) -> None:
        """Only the main thread may handle signals."""


class Worker:
    """A worker for one queue. One that replaces a dead one under its `name` is counted once."""

    def __init__(self, store: Store, queue: QueueName, name: str | None = None) -> None:
        self.queue, self.name = queue, name or secrets.token_hex(8)
        self.stopping = StopFlag()
        self._store, self._runner = store, Runner(store, queue, self.stopping)
        self._rq: _RqWorker | None = None

    def work_in_process(self) -> None:
        """Work until a signal comes or the store fails. Only the main thread may call this."""
        with upkeep(self._store, [self]):
            self._work(_RqWorker)

    def start_thread(self, idle_seconds: int | None = None) -> threading.Thread:
        """Work on a new thread until `stop` is called, and then for up to `idle_seconds` more."""

        def work() -> None:
            while not self.stopping.is_set():
                self._work(_RqThreadWorker, idle_seconds)

        thread = threading.Thread(target=work, name=f"{self.queue} worker", daemon=True)
        thread.start()
        return thread

    def stop(self) -> None:
        """Have a worker on a thread hand back its task, and take no other."""
        self.stopping.set()
        if isinstance(self._rq, _RqThreadWorker):
            self._rq.request_stop_after_task()

    @property
    def is_busy(self) -> bool:
        return self._rq is not None and self._rq.get_state() == rq.worker.WorkerStatus.BUSY

    def renew_rq_listing(self) -> None:
        """Keep a busy worker in `rq info`. RQ itself does so only between tasks."""
        if self._rq and self.is_busy:
            self._rq.heartbeat()

    def _work(self, rq_worker: type[_RqWorker], idle_seconds: int | None = None) -> None:
        current_runner.set(self._runner)
        queue = self._store.queues[self.queue]
        if url := self._store.settings.redis_url:
            # RQ lengthens the timeout of the client that it is given, so it gets one of its own.
            connection, names = connect(url), [queue.rq.name]
        else:
            # RQ waits on one queue with BLMOVE, which in fakeredis returns at once, so that an idle
            # worker would spin. It waits on two with BLPOP.
            connection, names = self._store.redis, [queue.rq.name] * 2
        with suppress(StopRequested, StoreError):
            self._wait_for_store()
            self._rq = rq_worker(
                names,
                connection=connection,
                serializer=JSONSerializer,
                worker_ttl=_WORKER_TTL,
            )
            self._rq.stopping = self.stopping
            if not self.stopping.is_set():
                queue.mark_alive([self.name])
                self._rq.work(logging_level="WARNING", max_idle_time=idle_seconds)

    def _wait_for_store(self) -> None:
        """Wait until the store takes writes, since RQ's worker would exit at once."""
        has_waited = False
        while not self.stopping.is_set():
            try:
                return require_writable(self._store)
            except StoreError as error:
                if not has_waited:
                    logger.warning("%s worker is waiting for Redis: %.200s", self.queue, error)
                has_waited = True
                time.sleep(_RECONNECT_SECONDS)
        raise StopRequested


@contextmanager
def workers_on_threads(store: Store, tasks: int) -> Iterator[None]:
    """During the block, this process serves every queue. A client may run `tasks` tasks on each."""
    workers = [Worker(store, queue) for queue in QueueName for _ in range(queue.workers_for(tasks))]
    with upkeep(store, workers):
        for worker in workers:
            worker.start_thread()
        yield
        for worker in workers:
            worker.stop()
        deadline = time.monotonic() + _HAND_BACK_SECONDS
        while any(worker.is_busy for worker in workers) and time.monotonic() < deadline:
            time.sleep(0.02)


@contextmanager
def upkeep(store: Store, workers: Sequence[Worker]) -> Iterator[None]:
    """During the block, count the workers as alive, and sweep whenever no other process has."""

    def look_after() -> None:
        with suppress(StoreError):
            live = [worker for worker in workers if not worker.stopping.is_set()]
            for queue in {worker.queue for worker in live}:
                store.queues[queue].mark_alive(each.name for each in live if each.queue is queue)
            for worker in workers:
                worker.renew_rq_listing()
            if store.redis.set(_SWEEP_LOCK, 1, nx=True, ex=_SWEEP_SECONDS):
                _sweep(store)

    done = run_periodically(look_after, _UPKEEP_SECONDS, "upkeep")
    try:
        yield
    finally:
        done.set()
        with suppress(StoreError):
            for worker in workers:
                store.queues[worker.queue].mark_gone(worker.name)


def _sweep(store: Store) -> None:
    store.records.delete_expired()
    if missing := sweep.find_missing(store):
        time.sleep(_CONFIRM_SECONDS)
        for task, backlog in missing & sweep.find_missing(store):
            sweep.restore(store, task, backlog)

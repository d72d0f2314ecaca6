"""The thread that keeps a running task in touch with the world.

A kernel runs without the GIL and cannot be interrupted, but it watches its stop flag.
"""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from types import TracebackType

from redis import RedisError

from solver.budget import StopFlag
from solver.documents import Document
from workers.tasks import Attempt

_TICK_SECONDS = 0.05
_RENEW_SECONDS = 1.0


class Watcher:
    """Within `with`: renews the lease, publishes progress, and stops an unwanted task.

    A task that ends within the first tick costs Redis nothing.
    """

    def __init__(
        self, attempt: Attempt, job_id: str, renew_lease: Callable[[], None], stopping: StopFlag
    ) -> None:
        self._store, self._context = attempt.store, attempt.context
        self._job_id = job_id
        self._renew_lease = renew_lease
        self._stopping = stopping
        self._renewed_at = time.monotonic()
        self._published: Document | None = None
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._watch, name="watcher", daemon=True)

    def __enter__(self) -> None:
        self._thread.start()

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._done.set()
        self._thread.join()

    def _watch(self) -> None:
        while not self._done.wait(_TICK_SECONDS):
            with suppress(RedisError):  # Redis may be back before the task ends.
                self._tick()

    def _tick(self) -> None:
        if self._stopping.is_set() or not self._store.is_open(self._job_id):
            self._context.stop.set()
            return
        if time.monotonic() - self._renewed_at >= _RENEW_SECONDS:
            self._renew_lease()
            self._store.report(self._job_id, None)
            self._renewed_at = time.monotonic()
        if (progress := self._context.progress) is not self._published:
            self._store.report(self._job_id, progress)
            self._published = progress

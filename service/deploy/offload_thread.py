"""Real threads beside gevent's event loop, for computing that would hold up every greenlet."""

import sys
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import ContextVar, copy_context
from functools import cached_property
from typing import TypeVar

from gevent.threadpool import ThreadPoolExecutor

_Value = TypeVar("_Value")

_THREADS = 2
"""A client has work on one thread at a time, so it always leaves one for the others."""
_SWITCH_SECONDS = 0.0005
"""How long a thread may keep the GIL. The event loop waits this long after each system call."""

_is_offloaded = ContextVar("is_offloaded", default=False)


class OffloadThreads:
    def call(self, work: Callable[[], _Value]) -> _Value:
        """Run `work` once a thread is free. Only the calling greenlet waits."""
        if _is_offloaded.get():
            return work()
        outcome: Future[_Value] = Future()
        self._executor.submit(copy_context().run, _run, work, outcome).result()
        return outcome.result()

    @cached_property
    def _executor(self) -> ThreadPoolExecutor:
        sys.setswitchinterval(_SWITCH_SECONDS)
        return ThreadPoolExecutor(max_workers=_THREADS)


def _run(work: Callable[[], _Value], outcome: Future[_Value]) -> None:
    """Put what `work` returns or raises in `outcome`, as gevent would print even a refusal."""
    _is_offloaded.set(True)
    try:
        outcome.set_result(work())
    except Exception as error:
        outcome.set_exception(error)

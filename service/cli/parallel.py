"""`map` on several cores: in order, in bounded memory, and ended at once by Ctrl-C.

Threads would not do. The search releases the GIL, but for an easy deal it is the smaller part.
"""

import multiprocessing
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import count, islice
from typing import TypeVar

from service.cli.status import FAILED, complain
from workers.supervisor import end_with_parent

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_CHUNKS_AHEAD = 64
"""For each process. The others go on this far while one is held up by a hard deal."""
_LARGEST_CHUNK = 32


def ordered_map(
    function: Callable[[_Item], _Result], items: Iterable[_Item], processes: int
) -> Generator[_Result, None, None]:
    """Closing it ends the processes, whatever they are doing."""
    pool = ProcessPoolExecutor(processes, initializer=_obey_parent)
    pending: deque[Future[list[_Result]]] = deque()
    try:
        for chunk in _chunks(iter(items), processes):
            pending.append(pool.submit(_apply, function, chunk))
            while pending and (pending[0].done() or len(pending) > _CHUNKS_AHEAD * processes):
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    except BrokenProcessPool:
        complain("a process was killed, perhaps for lack of memory; try fewer --workers")
        sys.exit(FAILED)
    finally:
        if sys.exception():
            for child in multiprocessing.active_children():
                child.terminate()
        pool.shutdown()


def _chunks(items: Iterator[_Item], processes: int) -> Iterator[list[_Item]]:
    """They start small, so that a few slow items are shared out, and grow to save messages."""
    for number in count():
        size = min(1 + number // (8 * processes), _LARGEST_CHUNK)
        if not (chunk := list(islice(items, size))):
            return
        yield chunk


def _apply(function: Callable[[_Item], _Result], chunk: list[_Item]) -> list[_Result]:
    return [function(item) for item in chunk]


def _obey_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    end_with_parent()

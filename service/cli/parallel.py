"""`map` on several cores: in order, in bounded memory, and ended at once by Ctrl-C.

Threads would not do. The search releases the GIL, but for an easy deal it is the smaller part.
Nor would the standard pools, whose processes share one pipe: ending one of them while it sends a
result leaves the pool waiting for ever. Here each process has a pipe of its own.
"""

import multiprocessing
import os
import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from multiprocessing.connection import Connection, wait
from typing import Generic, TypeVar

from service.cli.feed import Feed
from service.cli.output import FAILED, complain
from solver.budget import StopFlag
from workers.process import end_with_parent

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_CHUNK_SECONDS = 0.1
_CHUNKS_AHEAD = 100
"""For each process. The others go on this far while one is held up by a hard deal."""
_LARGEST_CHUNK = 256
_CONTEXT = (
    multiprocessing.get_context("fork")
    if sys.platform == "linux"
    else multiprocessing.get_context("spawn")
)
"""Not Python 3.14's default, forkserver, whose processes are not ours and so do not end with us."""


@dataclass(slots=True)
class _Chunk(Generic[_Result]):
    """The results for a run of items, once a process has sent them."""

    results: list[_Result] | None = None


def ordered_map(
    function: Callable[[_Item], _Result],
    items: Iterable[_Item] | Feed[_Item],
    processes: int,
    stop: StopFlag | None = None,
) -> Generator[_Result, None, None]:
    """Yield `function` of each item, in order. Closing the generator kills the processes.

    So does `stop`, after which come the results that are ready, in order but with gaps.
    """
    with ExitStack() as stack:
        try:
            pipes = [stack.enter_context(_process(function)) for _ in range(processes)]
        except OSError as error:
            complain(f"cannot start {processes} processes: {error.strerror}; try fewer --workers")
            sys.exit(FAILED)
        chunk: _Chunk[_Result]
        take = items.take if isinstance(items, Feed) else partial(_take, iter(items))
        for chunk in _chunks(pipes, take, stop or StopFlag()):
            yield from chunk.results or ()


def _take(items: Iterator[_Item], most: int, seconds: float) -> list[_Item] | None:
    """`Feed.take` for items that are never waited for."""
    return list(islice(items, most)) or None


def _chunks(
    pipes: list[Connection], take: Callable[[int, float], Sequence[object] | None], stop: StopFlag
) -> Iterator[_Chunk[_Result]]:
    """Send chunks of items to the processes, and yield their results in order.

    Only an idle process is sent a chunk, so the two ends of a pipe never both wait to write.
    """
    pending: deque[_Chunk[_Result]] = deque()
    busy: dict[Connection, _Chunk[_Result]] = {}
    idle, size = list(pipes), 1
    while not stop.is_set():
        while idle and len(pending) < _CHUNKS_AHEAD * len(pipes):
            share = take(size, 0 if pending else _CHUNK_SECONDS)
            if share is None and not pending:
                return
            if not share:
                break
            pipe = idle.pop()
            with _exiting_if_process_died():
                pipe.send(share)
            busy[pipe] = _Chunk()
            pending.append(busy[pipe])
        while pending and pending[0].results is not None:
            yield pending.popleft()
        ready = wait(list(busy), _CHUNK_SECONDS) if busy else []
        for pipe in [pipe for pipe in busy if pipe in ready]:
            with _exiting_if_process_died():
                results, seconds = pipe.recv()
            busy.pop(pipe).results, size = results, _next_size(len(results), seconds)
            idle.append(pipe)
    yield from pending


def _next_size(size: int, seconds: float) -> int:
    """The next chunk's size. Chunks start small to share out slow items, and grow if quick."""
    growth = _CHUNK_SECONDS / max(seconds, _CHUNK_SECONDS / 2)
    return max(1, min(round(size * growth), _LARGEST_CHUNK))


@contextmanager
def _exiting_if_process_died() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        complain("a process was killed or failed; if memory ran out, try fewer --workers")
        sys.exit(FAILED)


@contextmanager
def _process(function: Callable[[_Item], object]) -> Iterator[Connection]:
    """The pipe to a process that applies `function`, and that is killed on leaving."""
    ours, theirs = _CONTEXT.Pipe()
    process = _CONTEXT.Process(target=_serve, args=(function, theirs, os.getpid()), daemon=True)
    with theirs:
        process.start()
    try:
        yield ours
    finally:
        process.kill()
        process.join()
        ours.close()


def _serve(function: Callable[[_Item], object], pipe: Connection, parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C means.
    end_with_parent()
    while os.getppid() == parent:  # It may have been killed before the line above.
        items, began = pipe.recv(), time.monotonic()
        pipe.send(([function(item) for item in items], time.monotonic() - began))

"""Running a bulk request here, on every core, with no server."""

import math
import signal
import sys
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import takewhile
from typing import Any, TypeVar

from service.cli.feed import Feed
from service.cli.output import INTERRUPTED, complain
from service.settings import plan_processes
from solver.budget import StopFlag
from solver.bulk import BulkRequest, BulkRun, StepResult
from solver.documents import Document, Result
from solver.requests import Context, Progress

_Result = TypeVar("_Result", bound=Result)

_REDRAW_SECONDS = 0.1


class ParallelRun(BulkRun[_Result]):
    """If `inputs` is an iterator, each is worked on as it comes, and the last ends the run."""

    def __init__(
        self, plan: BulkRequest[_Result, Any], workers: int | None, inputs: Iterable[Any] = ()
    ) -> None:
        super().__init__(plan, inputs)
        self._workers, self._stop = workers, StopFlag()

    def on_all_cores(
        self, *, quietly: bool = False, allows_gaps: bool = False
    ) -> Generator[Document, None, None]:
        """Work until the end, the time limit or Ctrl-C, and yield any items on the way.

        After Ctrl-C, steps that follow an unfinished one count only if it `allows_gaps`.
        """
        from service.cli.parallel import ordered_map  # Slow to import.

        plan, is_stream = self.plan, isinstance(self.inputs, Iterator)
        processes, memory_bytes = plan_processes(self._workers)
        do_step = partial(_do_step, plan, Context(memory_bytes))
        left = Feed(self.steps_left()) if is_stream else self.steps_left()
        is_shown = sys.stderr.isatty() and not quietly
        with (
            self.stopping_on_ctrl_c(),
            _progress_bar(plan, is_shown=is_shown, has_end=not is_stream) as show_progress,
            closing(
                ordered_map(do_step, left, min(processes, plan.steps, plan.units), self._stop)
            ) as steps,
        ):
            wanted = takewhile(lambda step: allows_gaps or step[0] == self.done, steps)
            yield from self.count(wanted, Context(progress=show_progress))

    @contextmanager
    def stopping_on_ctrl_c(self) -> Iterator[None]:
        """Let Ctrl-C set a flag. An exception could leave an item counted but not written."""
        previous = signal.signal(signal.SIGINT, lambda *_: self._stop.set())
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, previous)

    @property
    def is_interrupted(self) -> bool:
        return self._stop.is_set()

    def exit_if_interrupted(self, advice: str = "") -> None:
        if self.is_interrupted:
            complain(f"interrupted; the result is for what was done by then{advice}")
            sys.exit(INTERRUPTED)


def _do_step(
    plan: BulkRequest[Any, Any], context: Context, numbered: tuple[int, Any]
) -> tuple[int, StepResult]:
    index, given = numbered
    return index, plan.step(index, given, context)


@contextmanager
def _progress_bar(
    plan: BulkRequest[Any, Any], *, is_shown: bool, has_end: bool
) -> Iterator[Callable[[Progress], None] | None]:
    """Show a bar, and give the function that moves it."""
    if not is_shown:
        yield None
        return
    from rich import progress
    from rich.console import Console

    # It has no thread of its own, because processes are forked while it is shown.
    bar = progress.Progress(
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TextColumn(f"{{task.fields[units]:,}} {plan.unit}"),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
    )
    task = bar.add_task("", total=1 if has_end else None, units=0)
    began, drawn_at = time.monotonic(), -math.inf

    def show(so_far: Progress) -> None:
        nonlocal drawn_at
        if (now := time.monotonic()) - drawn_at >= _REDRAW_SECONDS:
            share = max(so_far.done / so_far.total, (now - began) / (plan.seconds or math.inf))
            bar.update(task, completed=share, units=so_far.done, refresh=True)
            drawn_at = now

    with bar:
        yield show

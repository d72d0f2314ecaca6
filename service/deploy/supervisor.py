"""Child processes that are restarted when they die, and that end when their parent does."""

import logging
import os
import secrets
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from types import TracebackType
from typing import Self

from service.settings import Settings
from solver.budget import StopFlag
from solver.errors import InputError
from workers.jobs import QueueName
from workers.process import end_with_parent

_POLL_SECONDS = 0.1
_RESTART_SECONDS = 1.0
"""The least time between two starts of one program, so that a crash loop stays cheap."""
_GRACE_SECONDS = 8.0
_ALLOCATOR = {"MALLOC_MMAP_THRESHOLD_": str(2 << 20), "MALLOC_TRIM_THRESHOLD_": str(4 << 20)}
"""Left alone, glibc raises both thresholds after a large search, and keeps up to 64 MiB unused."""

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Program:
    """`environment` is added to this process's own; `descriptors` stay open in the child."""

    name: str
    command: Sequence[str]
    environment: Mapping[str, str] = field(default_factory=dict)
    descriptors: Sequence[int] = ()

    @classmethod
    def python(
        cls, name: str, settings: Settings, *module: str, descriptors: Sequence[int] = ()
    ) -> Self:
        """A module of dealwise with its arguments, run with this process's import path."""
        environment = {**settings.to_environment(), "PYTHONPATH": os.pathsep.join(sys.path)}
        command = [sys.executable, "-P", "-m", *module]
        return cls(name, command, _ALLOCATOR | environment, descriptors)


def worker_programs(settings: Settings, queues: Iterable[QueueName]) -> list[Program]:
    """The workers for these queues. Each keeps its name when it is restarted."""
    prefix = secrets.token_hex(4)
    return [
        Program.python(f"{queue} worker {number}", settings, "workers", queue, f"{prefix}-{number}")
        for queue in queues
        for number in range(1, queue.workers_for(settings.workers) + 1)
    ]


class Supervisor:
    """Leaving its `with` block stops the children, the last group to be started first."""

    def __init__(self) -> None:
        self.on_restart: Callable[[str], None] = lambda name: None
        self._groups: list[list[_Child]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        for group in reversed(self._groups):
            for child in group:
                child.process.terminate()
            deadline = time.monotonic() + _GRACE_SECONDS
            for child in group:
                child.wait_or_kill(deadline)

    def start(self, programs: Iterable[Program]) -> None:
        """Start a group of programs. Raises InputError if the system will not start them all."""
        self._groups.append([])
        for program in programs:
            try:
                self._groups[-1].append(_Child(program))
            except OSError as error:
                raise InputError(f"cannot start {program.name}: {error.strerror}") from None

    def has_dead_child(self) -> bool:
        return any(child.process.poll() is not None for child in self._children())

    def run(self, stopping: StopFlag) -> None:
        """Keep every child running until `stopping` is set."""
        while not stopping.is_set():
            for child in self._children():
                child.restart_if_dead(self.on_restart)
            time.sleep(_POLL_SECONDS)

    def _children(self) -> list["_Child"]:
        return [child for group in self._groups for child in group]


class _Child:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._start()

    def restart_if_dead(self, on_restart: Callable[[str], None]) -> None:
        status = self.process.poll()
        if status is not None and time.monotonic() - self._started_at >= _RESTART_SECONDS:
            logger.warning("%s ended with status %d; restarting it", self._program.name, status)
            self._kill_group()
            try:
                self._start()
            except OSError as error:
                logger.warning("cannot start %s yet: %s", self._program.name, error.strerror)
            else:
                on_restart(self._program.name)

    def wait_or_kill(self, deadline: float) -> None:
        try:
            self.process.wait(max(0, deadline - time.monotonic()))
        except subprocess.TimeoutExpired:
            logger.warning("%s did not stop in time; killing it", self._program.name)
            self._kill_group()
            self.process.wait()

    def _start(self) -> None:
        self._started_at = time.monotonic()
        self.process = subprocess.Popen(
            self._program.command,
            env={**os.environ, **self._program.environment},
            stdin=subprocess.DEVNULL,
            pass_fds=self._program.descriptors,
            process_group=0,  # Ctrl-C then reaches only us, and we stop the children in order.
            restore_signals=False,  # With SIGXFSZ ignored, a limit on file size is a full disk.
            preexec_fn=end_with_parent,
        )

    def _kill_group(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)

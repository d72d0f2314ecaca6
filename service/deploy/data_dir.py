"""The data directory of one `dealwise serve`: its lock, and the way out of a full disk.

A store must write even to delete a job, so it cannot free a disk that is quite full. The directory
therefore holds a file of zeros, the reserve, which is given up when the disk is nearly full. New
jobs are refused until it is whole again, so that its space is left for ending and deleting others.
"""

import fcntl
import logging
import os
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from service.deploy.append_only import stored_bytes
from service.settings import Settings
from solver.errors import InputError
from workers.process import run_periodically
from workers.store.connection import StoreFullError

_RESERVE, _RESERVE_BYTES = "reserve", 32 << 20
_STEP_BYTES = 8 << 20
"""The reserve goes a step at a time, or a program that is filling the disk would take it all."""
_WATCH_SECONDS = 0.5
_LOCK_SECONDS = 5.0
"""Time for the Redis of a killed `serve` to write out its data and exit."""

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class DataDir:
    path: Path
    lock: int
    """A descriptor. The directory stays claimed while any process has it open."""


def data_path(settings: Settings) -> Path:
    return settings.data_dir.expanduser().resolve()


def is_disk_full(path: Path) -> bool:
    """Whether the `serve` on this data directory has had to give up any of its reserve."""
    return _reserved_bytes(path) < _RESERVE_BYTES


def require_disk(path: Path) -> None:
    """Raises the StoreError of a full disk, unless the reserve is whole."""
    if is_disk_full(path):
        raise StoreFullError("the disk of the data directory is nearly full", status_code="MISCONF")


@contextmanager
def claim_data_dir(settings: Settings) -> Iterator[DataDir]:
    """Lock the directory, and keep its reserve. Raises InputError."""
    path = data_path(settings)
    os.umask(0o077)  # The directory may exist already, and be open to other users.
    with ExitStack() as stack:
        try:
            path.mkdir(parents=True, exist_ok=True)
            lock = stack.enter_context((path / "lock").open("w"))
        except OSError as error:
            raise InputError(f"cannot use {path}: {error.strerror}", "--data-dir") from None
        _acquire(lock, path)
        keep_reserve(path)
        if is_disk_full(path):
            logger.warning("the disk of %s is nearly full, so new jobs are refused", path)
        watch = run_periodically(partial(keep_reserve, path), _WATCH_SECONDS, "watching the disk")
        stack.callback(watch.set)
        yield DataDir(path, lock.fileno())


def keep_reserve(path: Path) -> None:
    """Shrink or restore the reserve. To shrink its files, Redis needs room for a copy of them."""
    free, reserved = shutil.disk_usage(path).free, _reserved_bytes(path)
    spare, is_whole = free - stored_bytes(path), reserved >= _RESERVE_BYTES
    if reserved and (spare if is_whole else free) < _STEP_BYTES:
        os.truncate(path / _RESERVE, max(0, reserved - _STEP_BYTES))
        logger.error("the disk of %s is nearly full; purge jobs, or free some of it", path)
    elif not is_whole and spare > _RESERVE_BYTES - reserved + 2 * _STEP_BYTES:
        with suppress(OSError), (path / _RESERVE).open("ab") as file:
            if sys.platform == "linux":
                os.posix_fallocate(file.fileno(), 0, _RESERVE_BYTES)
            else:
                file.write(bytes(_RESERVE_BYTES - reserved))


def _reserved_bytes(path: Path) -> int:
    with suppress(FileNotFoundError):
        return (path / _RESERVE).stat().st_size
    return 0


def _acquire(lock: IO[str], path: Path) -> None:
    deadline = time.monotonic() + _LOCK_SECONDS
    while True:
        try:
            return fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            if time.monotonic() > deadline:
                cause = f"another `dealwise serve`, or its Redis, is using {path}"
                raise InputError(cause, "--data-dir") from None
            time.sleep(0.05)

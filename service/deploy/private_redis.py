"""A Redis for one `dealwise serve` alone: a socket that only its user can open, and no port."""

import math
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import quote

from service.deploy import append_only
from service.deploy.data_dir import DataDir, data_path, is_disk_full
from service.deploy.supervisor import Program
from service.settings import Settings
from solver.errors import InputError
from workers.process import run_periodically
from workers.store import Store, StoreError

_SERVERS = ("redis-server", "valkey-server")
_SOCKET = "redis.sock"
_MAX_SOCKET_PATH_BYTES = 103  # macOS; Linux allows 107.
_UPKEEP_SECONDS = 1.0
_REWRITE_SECONDS = 5.0
"""The least time between two requests to rewrite the files."""
_WORTH_REWRITING = 0.9
"""On a full disk, the files are rewritten when the data has shrunk to this share."""


@dataclass(frozen=True, slots=True)
class PrivateRedis:
    program: Program
    url: str
    log: Path

    def start_failure(self) -> InputError:
        """The error to raise if the server has ended before it first answered."""
        cause = f"Redis did not start; see any message above, and {self.log}"
        if any(append_only.snapshots(self.log.parent)):
            cause += (
                ". If a newer Redis or Valkey wrote this directory, run `dealwise serve` once with "
                "that one on the PATH, after which any of them can read it"
            )
        return InputError(cause, "--data-dir")


def find_server() -> str | None:
    """A server on the PATH, or else the one that `make run` has put in this Python's folder."""
    folders = os.pathsep.join([*os.get_exec_path(), str(Path(sys.prefix, "valkey", "bin"))])
    return next(filter(None, (shutil.which(name, path=folders) for name in _SERVERS)), None)


def has_redis_files(path: Path) -> bool:
    return bool(append_only.files(path))


@contextmanager
def private_redis(server: str, data_dir: DataDir, settings: Settings) -> Iterator[PrivateRedis]:
    """Say how to run `server` in the data directory, and tend its files. Raises InputError."""
    path = data_dir.path
    if (folder := path / append_only.FOLDER).exists():
        _require_version_7(server, folder)
        folder.chmod(0o700)
    with ExitStack() as stack:
        socket, log = path / _SOCKET, path / "redis.log"
        if len(os.fsencode(socket)) > _MAX_SOCKET_PATH_BYTES:
            link, socket = socket, Path(stack.enter_context(tempfile.TemporaryDirectory()), _SOCKET)
            link.unlink(missing_ok=True)
            link.symlink_to(socket)
        options = {
            "port": 0,
            "unixsocket": socket,
            "unixsocketperm": 700,
            "dir": path,
            "logfile": log,
            "appendonly": "yes",
            "appendfsync": "no",  # See append_only.sync.
            "aof-use-rdb-preamble": "no",  # Plain commands, which every server reads.
            "save": "",
            "maxmemory": settings.store_memory_bytes,
            "maxmemory-policy": "noeviction",
        }
        flags = [part for name, value in options.items() for part in (f"--{name}", str(value))]
        command = (append_only.__name__, str(path), server, *flags)
        # Redis holds the lock too, so that two servers never write to one file.
        program = Program.python("Redis", settings, *command, descriptors=[data_dir.lock])
        upkeep = _Upkeep(path, Store.connect(replace(settings, redis_url=_url(socket))))
        stack.callback(run_periodically(upkeep.run, _UPKEEP_SECONDS, "tending Redis's files").set)
        yield PrivateRedis(program, _url(socket), log)


def running_url(settings: Settings) -> str:
    """The URL of the Redis that a `serve` runs in the data directory. Raises InputError."""
    socket = (data_path(settings) / _SOCKET).resolve()
    if not socket.is_socket():
        cause = f"no `dealwise serve` has a Redis running in {settings.data_dir}; or set REDIS_URL"
        raise InputError(cause, "--data-dir")
    return _url(socket)


def is_private(settings: Settings) -> bool:
    """Whether the settings name the Redis of their own data directory."""
    return settings.redis_url == _url(data_path(settings) / _SOCKET)


def _url(socket: Path) -> str:
    return f"unix://{quote(os.path.realpath(socket))}"


def _require_version_7(server: str, folder: Path) -> None:
    """Refuse an older Redis, which would not look in `folder` and would start with no jobs."""
    if (version := append_only.redis_version(server)) < (7,):
        cause = (
            f"{server} is Redis {version[0]}.{version[1]}, which cannot read the jobs in {folder}; "
            "install Redis 7 or later, or Valkey"
        )
        raise InputError(cause, "--data-dir")


class _Upkeep:
    """Syncs the files, and has Redis rewrite them to make them portable or to free a full disk."""

    def __init__(self, path: Path, store: Store) -> None:
        self._path, self._redis = path, store.redis
        self._next_rewrite = 0.0
        self._rewritten_bytes = math.inf
        """The size of the data at the last rewrite since the disk became full."""

    def run(self) -> None:
        append_only.sync(self._path)
        with suppress(StoreError):  # Redis is starting, or is rewriting already.
            if is_disk_full(self._path):
                self._shrink()
            else:
                self._rewritten_bytes = math.inf
                if any(append_only.snapshots(self._path)):
                    self._rewrite()

    def _shrink(self) -> None:
        """Rewrite whenever jobs have been deleted, if there is room for a copy of the others."""
        size: int = self._redis.info("memory")["used_memory_dataset"]
        most = min(self._rewritten_bytes * _WORTH_REWRITING, shutil.disk_usage(self._path).free)
        if size < most and self._rewrite():
            self._rewritten_bytes = size

    def _rewrite(self) -> bool:
        if is_due := time.monotonic() >= self._next_rewrite:
            self._redis.bgrewriteaof()
            self._next_rewrite = time.monotonic() + _REWRITE_SECONDS
        return is_due

"""The private Redis's append-only files: syncing them, and mending them before each start.

Redis 6.2 keeps one file, `appendonly.aof`. Later servers keep a base and its increments in
`appendonlydir`. The supervisor starts Redis as `python -m service.deploy.append_only DIRECTORY
SERVER OPTION...`, which mends the files and then becomes the server.
"""

import logging
import mmap
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import hiredis

from workers.logs import configure_logging

FOLDER = "appendonlydir"

_SNAPSHOT_HEADER = re.compile(rb"REDIS\d{4}|VALKEY\d{3}")
"""How a file in Redis's binary format, RDB, begins."""
_REDIS_7_HEADER, _NO_CHECKSUM = b"REDIS0010", bytes(8)
_FIRST_COMMAND = b"*2\r\n$6\r\nSELECT\r\n"
_SECTOR_OF_ZEROS = bytes(512)
"""What a power cut leaves where a file had grown, but had not yet been written."""
_PIECE_BYTES = 1 << 20

logger = logging.getLogger(__name__)


def files(data_dir: Path) -> list[Path]:
    """The files in which Redis keeps the jobs."""
    in_folder = data_dir.glob(f"{FOLDER}/appendonly.aof*")
    return [*data_dir.glob("appendonly.aof"), *in_folder]


def stored_bytes(data_dir: Path) -> int:
    total = 0
    for path in files(data_dir):
        with suppress(FileNotFoundError):  # Redis has just rewritten its files.
            total += path.stat().st_size
    return total


def sync(data_dir: Path) -> None:
    """Return once all that Redis has acknowledged is on the disk.

    Redis's own options do not serve. With `appendfsync always` it exits when the disk is full, and
    with `everysec` it may answer before it writes. With `no` it writes first, and never waits.
    """
    for path in files(data_dir):
        with suppress(FileNotFoundError), path.open("rb") as file:
            os.fsync(file)


def snapshots(data_dir: Path) -> Iterator[Path]:
    """The files that begin in the binary format, which one server may not read from another."""
    for path in files(data_dir):
        with suppress(FileNotFoundError), path.open("rb") as file:
            if _SNAPSHOT_HEADER.match(file.read(len(_REDIS_7_HEADER))):
                yield path


def redis_version(server: str) -> tuple[int, ...]:
    """The version of a Redis program. Valkey is compatible with Redis 7.2, from which it forked."""
    said = subprocess.run([server, "--version"], capture_output=True, text=True, check=False).stdout
    found = re.match(r"Redis server v=([\d.]+)", said)
    return tuple(map(int, found[1].split("."))) if found else (7, 2)


def mend(data_dir: Path, version: tuple[int, ...]) -> None:
    """Make the files safe for a Redis of this version to load, whatever wrote them last."""
    for path in data_dir.glob(f"{FOLDER}/*.base.rdb"):
        _relabel(path)
    found = [*data_dir.glob(f"{FOLDER}/*.incr.aof")] or [*data_dir.glob("appendonly.aof")]
    logs = sorted(found, key=lambda path: (len(path.name), path.name))
    for path in (path for path in logs if path.stat().st_size):
        if path == logs[-1]:
            _drop_torn_writes(path, data_dir)
        if version < (8,) and path.stat().st_size:
            _replace_hsetex(path, data_dir)


def _relabel(snapshot: Path) -> None:
    """Mark a snapshot as Redis 7.0's, since a server refuses any version that it does not know.

    The versions differ only in the types that they add, and a server stops at an unknown type.
    """
    with snapshot.open("r+b") as file:
        header = file.read(len(_REDIS_7_HEADER))
        if _SNAPSHOT_HEADER.match(header) and header > _REDIS_7_HEADER:
            end = snapshot.stat().st_size - len(_NO_CHECKSUM)
            for offset, data in ((end, _NO_CHECKSUM), (0, _REDIS_7_HEADER)):
                os.pwrite(file.fileno(), data, offset)
                os.fsync(file)


def _drop_torn_writes(path: Path, data_dir: Path) -> None:
    """Leave only whole transactions in a file. If it has zeros or a gap, keep the old file too.

    Redis 7.0 leaves an unfinished transaction in its file, and applies it at its second start.
    """
    with _mapped(path) as data:
        parts = list(_whole_parts(data))
        if parts == [slice(0, len(data))]:
            return
        logger.warning("%s has a write that was cut short, which is dropped", path)
        if len(parts) == 1 and not _has_zeros(data, parts[0].stop):
            os.truncate(path, parts[0].stop)  # This needs no free disk.
            return
        copy = data_dir / f"{path.name}.{time.strftime('%Y%m%dT%H%M%S')}.damaged"
        copy.hardlink_to(path)
        _replace(path, (data[part] for part in parts), data_dir)
    logger.warning("the file as it was is kept at %s", copy)


def _replace_hsetex(path: Path, data_dir: Path) -> None:
    """Write HSET for each HSETEX, a command that Redis 8 logs for HINCRBYFLOAT and 7 lacks."""

    def as_hset(command: list[bytes]) -> list[bytes]:
        match command:
            case [b"HSETEX", key, b"KEEPTTL", b"FIELDS", b"1", field, value]:
                return [b"HSET", key, field, value]
        return command

    with _mapped(path) as data:
        if data.find(b"\r\nHSETEX\r\n") >= 0:
            commands = (as_hset(command) for command, _ in _commands(data, 0))
            _replace(path, map(_packed, commands), data_dir)


def _whole_parts(data: mmap.mmap) -> Iterator[slice]:
    """The stretches of a file that are left without its unfinished commands and transactions."""
    # Redis 6.2 may begin the file with a snapshot, and need not have added any command.
    end = data.find(_FIRST_COMMAND) if _SNAPSHOT_HEADER.match(data) else 0
    if end < 0:
        end = len(data)
    part_start, open_at, previous = 0, None, b""
    for command, size in _commands(data, end):
        name = command[0].upper()
        # A server that has just started writes SELECT, first or just after its first MULTI.
        is_restart = name == b"MULTI" or (name == b"SELECT" and previous != b"MULTI")
        if open_at is not None and is_restart:
            yield slice(part_start, open_at)
            part_start, open_at = end, None
        if name in (b"MULTI", b"EXEC"):
            open_at = end if name == b"MULTI" else None
        end, previous = end + size, name
    yield slice(part_start, end if open_at is None else open_at)


def _commands(data: mmap.mmap, offset: int) -> Iterator[tuple[list[bytes], int]]:
    """Each whole command from `offset` on, with its size, up to the zeros of a power cut.

    Raises ValueError at any other damage, as the commands after it may have been acknowledged.
    """
    reader = hiredis.Reader(protocolError=ValueError)
    try:
        for start in range(offset, len(data), _PIECE_BYTES):
            reader.feed(data[start : start + _PIECE_BYTES])
            for command in iter(reader.gets, False):
                written = _packed(command)
                if data[offset : offset + len(written)] != written or not command:
                    raise ValueError
                yield command, len(written)
                offset += len(written)
    except (ValueError, TypeError):
        if not _has_zeros(data, offset):
            raise ValueError(f"a file is damaged after byte {offset:,}") from None


def _packed(command: list[Any]) -> bytes:
    written: bytes = hiredis.pack_command(tuple(command))
    return written


def _has_zeros(data: mmap.mmap, offset: int) -> bool:
    return data[-1] == 0 or data.find(_SECTOR_OF_ZEROS, offset) >= 0


def _mapped(path: Path) -> mmap.mmap:
    with path.open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


def _replace(path: Path, pieces: Iterable[bytes], data_dir: Path) -> None:
    """Replace a file's content in one step, and sync its folder, as Redis will append to it."""
    with (data_dir / "mended").open("wb") as mended:
        mended.writelines(pieces)
        mended.flush()
        os.fsync(mended)
    Path(mended.name).replace(path)
    folder = os.open(path.parent, os.O_RDONLY)
    os.fsync(folder)
    os.close(folder)


def _main(data_dir: str, *command: str) -> None:
    configure_logging("warning")
    try:
        mend(Path(data_dir), redis_version(command[0]))
    except (OSError, ValueError) as error:
        logger.error("cannot mend Redis's files in %s: %s", data_dir, error)
        sys.exit(1)
    # Redis 8 exits if the environment names a locale that is not installed.
    os.execve(command[0], command, {**os.environ, "LC_ALL": "C"})


if __name__ == "__main__":
    _main(*sys.argv[1:])

"""The private Redis's append-only files: syncing them, and mending them before each start.

Redis 6.2 keeps one file, `appendonly.aof`. Later servers keep a base and its increments in
`appendonlydir`. The supervisor starts Redis as `python -m service.deploy.append_only DIRECTORY
SERVER OPTION...`, which mends the files and then becomes the server.
"""

import logging
import mmap
import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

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


def mend(data_dir: Path) -> None:
    """Make the files safe to load, whatever ended the last server and whichever server that was."""
    for path in data_dir.glob(f"{FOLDER}/*.base.rdb"):
        _relabel(path)
    logs = [*data_dir.glob(f"{FOLDER}/*.incr.aof")] or [*data_dir.glob("appendonly.aof")]
    newest = max(logs, key=lambda path: (len(path.name), path.name), default=None)
    if newest and newest.stat().st_size:
        _drop_torn_writes(newest, data_dir)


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
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        parts = list(_whole_parts(data))
        if parts == [slice(0, len(data))]:
            return
        logger.warning("%s has a write that was cut short, which is dropped", path)
        if len(parts) == 1 and data[-1] and data.find(_SECTOR_OF_ZEROS, parts[0].stop) < 0:
            os.truncate(path, parts[0].stop)  # This needs no free disk.
            return
        with (data_dir / "mended").open("wb") as mended:
            mended.writelines(data[part] for part in parts)
            mended.flush()
            os.fsync(mended)
    copy = data_dir / f"{path.name}.{time.strftime('%Y%m%dT%H%M%S')}.damaged"
    copy.hardlink_to(path)
    Path(mended.name).replace(path)
    logger.warning("the file as it was is kept at %s", copy)


def _whole_parts(data: mmap.mmap) -> Iterator[slice]:
    """The stretches of a file that are left without its unfinished commands and transactions."""
    # Redis 6.2 may begin the file with a snapshot, and need not have added any command.
    end = data.find(_FIRST_COMMAND) if _SNAPSHOT_HEADER.match(data) else 0
    if end < 0:
        end = len(data)
    part_start, open_at, previous = 0, None, b""
    for name, size in _commands(data, end):
        # A server that has just started writes SELECT, first or just after its first MULTI.
        is_restart = name == b"MULTI" or (name == b"SELECT" and previous != b"MULTI")
        if open_at is not None and is_restart:
            yield slice(part_start, open_at)
            part_start, open_at = end, None
        if name in (b"MULTI", b"EXEC"):
            open_at = end if name == b"MULTI" else None
        end, previous = end + size, name
    yield slice(part_start, end if open_at is None else open_at)


def _commands(data: mmap.mmap, offset: int) -> Iterator[tuple[bytes, int]]:
    """The name and size of each whole command from `offset` on, up to the zeros of a power cut.

    Raises ValueError at any other damage, as the commands after it may have been acknowledged.
    """
    reader = hiredis.Reader(protocolError=ValueError)
    try:
        for start in range(offset, len(data), _PIECE_BYTES):
            reader.feed(data[start : start + _PIECE_BYTES])
            for command in iter(reader.gets, False):
                written = hiredis.pack_command(tuple(command))
                if data[offset : offset + len(written)] != written:
                    raise ValueError
                yield command[0].upper(), len(written)
                offset += len(written)
    except (ValueError, TypeError, IndexError):
        if data[-1] and data.find(_SECTOR_OF_ZEROS, offset) < 0:
            raise ValueError(f"the newest file is damaged after byte {offset:,}") from None


def _main(data_dir: str, *command: str) -> None:
    configure_logging("warning")
    try:
        mend(Path(data_dir))
    except (OSError, ValueError) as error:
        logger.error("cannot mend Redis's files in %s: %s", data_dir, error)
        sys.exit(1)
    # Redis 8 exits if the environment names a locale that is not installed.
    os.execve(command[0], command, {**os.environ, "LC_ALL": "C"})


if __name__ == "__main__":
    _main(*sys.argv[1:])

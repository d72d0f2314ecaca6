"""The cores and the memory that dealwise may use: the machine's, or its container's if less."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_SHARE_OF_MACHINE, _SHARE_OF_CONTAINER = 3 / 4, 7 / 8
"""A machine runs other programs too. A container needs only a margin."""


def usable_cores(root: Path = Path("/")) -> int:
    """The cores that this process may run on, or its CPU quota, rounded up, if that is less."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    quotas = [
        *_cgroup_limits(root, "", "cpu.max"),
        *_cgroup_limits(root, "cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us"),
    ]
    return min([cores or 1, *(math.ceil(time / period) for time, period in quotas)])


def usable_memory(root: Path = Path("/")) -> int:
    """The bytes that all of dealwise's processes may take together."""
    installed = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    limits = [
        *_cgroup_limits(root, "", "memory.max"),
        *_cgroup_limits(root, "memory", "memory.limit_in_bytes"),
    ]
    return int(min([installed * _SHARE_OF_MACHINE, *(n * _SHARE_OF_CONTAINER for [n] in limits)]))


def _cgroup_limits(root: Path, controller: str, *files: str) -> Iterator[list[int]]:
    """The numbers in `files`, for this process's cgroup and each one above it that has a limit.

    Version 1 of cgroups has a tree for each controller. Version 2 has one, with no name.
    """
    try:
        memberships = (root / "proc/self/cgroup").read_text().splitlines()
    except OSError:
        return
    for _, controllers, path in (line.split(":", 2) for line in memberships):
        if controller not in controllers.split(","):
            continue
        own = Path(path.lstrip("/"))
        for group in (own, *own.parents):
            folder = root / "sys/fs/cgroup" / controller / group
            with suppress(OSError, ValueError):  # No limit is written as `max`, or as -1.
                numbers = [int(n) for file in files for n in (folder / file).read_text().split()]
                if numbers[0] > 0:
                    yield numbers

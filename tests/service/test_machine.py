import os

import pytest

from service.machine import usable_cores, usable_memory

GIB = 1 << 30
MEMBERSHIPS = "4:memory:/docker/a\n2:cpu,cpuacct:/docker/a\n0::/system.slice/dealwise.service"


@pytest.fixture
def root_with(monkeypatch, tmp_path):
    """The root of a machine with 16 cores and 64 GiB, and these files of cgroups."""
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(16), raising=False)
    monkeypatch.setattr(os, "sysconf", {"SC_PHYS_PAGES": 64, "SC_PAGE_SIZE": GIB}.get)

    def write(files):
        files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
        for name, text in {**files, "proc/self/cgroup": MEMBERSHIPS}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")
        return tmp_path

    return write


@pytest.mark.parametrize(
    ("files", "cores"),
    [
        ({}, 16),
        ({"cpu.max": "max 100000"}, 16),
        ({"cpu.max": "250000 100000"}, 3),
        ({"cpu.max": "6400000 100000"}, 16),
        ({"system.slice/dealwise.service/cpu.max": "200000 100000"}, 2),
        ({"cpu/cpu.cfs_quota_us": -1, "cpu/cpu.cfs_period_us": 100000}, 16),
        ({"cpu/cpu.cfs_quota_us": 5000, "cpu/cpu.cfs_period_us": 100000}, 1),
    ],
)
def test_the_usable_cores_follow_a_quota(root_with, files, cores):
    assert usable_cores(root_with(files)) == cores


@pytest.mark.parametrize(
    ("files", "gibibytes"),
    [
        ({}, 48),
        ({"memory.max": "max"}, 48),
        ({"memory.max": 8 * GIB}, 7),
        (
            {"system.slice/memory.max": 8 * GIB, "system.slice/dealwise.service/memory.max": "max"},
            7,
        ),
        ({"system.slice/other.service/memory.max": GIB}, 48),
        ({"memory/memory.limit_in_bytes": 9223372036854771712}, 48),
        ({"memory/memory.limit_in_bytes": 16 * GIB}, 14),
        ({"memory/docker/a/memory.limit_in_bytes": 8 * GIB}, 7),
    ],
)
def test_the_usable_memory_follows_the_tightest_limit(root_with, files, gibibytes):
    assert usable_memory(root_with(files)) == gibibytes * GIB


@pytest.mark.usefixtures("root_with")
def test_a_system_with_no_cgroups_has_the_whole_machine(tmp_path):
    assert (usable_cores(tmp_path), usable_memory(tmp_path)) == (16, 48 * GIB)

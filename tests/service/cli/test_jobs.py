import secrets

import pytest

from tests.support.kinds import ECHO
from tests.support.processes import full_disk, needs_linux


@pytest.fixture
def stored(store, monkeypatch):
    """The ids of a large queued job, a middling ended one and a small queued one."""
    monkeypatch.setenv("REDIS_URL", store.settings.redis_url)
    ids = [store.submit(ECHO, {"file": secrets.token_hex(size)}).id for size in (50_000, 5000, 5)]
    store.succeed(ids[1], {"file": secrets.token_hex(10_000)})
    return ids


def test_jobs_are_listed_by_size(dealwise, stored):
    _, *rows, total = dealwise("jobs", "--top", 2).output.splitlines()
    assert [(row.split()[0], row.split()[3]) for row in rows] == [
        (stored[0], "queued"),
        (stored[1], "succeeded"),
    ]
    assert total.startswith("3 jobs: 1")


@pytest.mark.parametrize(
    ("options", "kept"),
    [
        (["--ended"], [0, 2]),
        (["--larger-than", 5000], [2]),
        (["--ended", "--larger-than", 50_000], [0, 1, 2]),
        ([], [0, 1, 2]),
    ],
)
def test_a_purge_takes_the_jobs_that_fit_every_option(dealwise, store, stored, options, kept):
    assert dealwise("purge", *options).status == (0 if options else 2)
    assert set(store.records.sizes()) == {stored[index] for index in kept}


def test_jobs_are_purged_by_name_and_an_unknown_one_is_named(dealwise, store, stored):
    run = dealwise("purge", stored[0], "0123")
    assert (run.status, run.errors) == (2, "dealwise: there is no job 0123\n")
    assert set(store.records.sizes()) == set(stored[1:])


@needs_linux
def test_a_purge_names_a_disk_that_redis_cannot_write(dealwise, redis_server, store, stored):
    redis_server.client.config_set("appendfsync", "no")
    with full_disk(redis_server.process.pid):
        store.redis.set("a first write, which Redis answers", 1)
        run = dealwise("purge", "--ended")
    cause = "the job store cannot write to its disk until some of it is freed"
    assert (run.status, run.errors) == (1, f"dealwise: {cause}\n")


def test_a_store_that_cannot_be_reached_gets_one_line(dealwise, tmp_path, monkeypatch):
    assert "no `dealwise serve`" in dealwise("jobs", "--data-dir", tmp_path).errors
    monkeypatch.setenv("REDIS_URL", f"unix://{tmp_path}/none")
    run = dealwise("jobs")
    assert (run.status, run.errors.count("\n")) == (1, 1)

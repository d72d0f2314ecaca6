"""`dealwise serve` on a machine with no Redis, and on one that later gets a Redis."""

import shutil
import sqlite3
import subprocess
from contextlib import closing

import psutil
import pytest

from tests.support.examples import QUICK, SIMULATE
from tests.support.processes import DEALWISE, ROOT, environment, require_program, until
from workers.store.sqlite import FILE_NAME, FILE_VERSION

NO_REDIS = {"PATH": ""}
ANN = {"Authorization": "Bearer " + "a" * 16}
FIXTURE = ROOT / "tests/data/stored/file-1.sqlite3"
"""Its jobs are named by their state. Each was made by ANN, with its name as idempotency key."""


@pytest.fixture
def data_dir(tmp_path):
    (tmp_path / "data").mkdir()
    return tmp_path / "data"


@pytest.fixture
def serve(launch, data_dir):
    def start(**variables):
        return launch("serve", "--port", 0, "--workers", 1, "--data-dir", data_dir, **variables)

    return start


def dealwise(*arguments):
    return subprocess.check_output([*DEALWISE, *arguments], env=environment(), text=True)


def test_jobs_outlive_the_killing_of_every_process(serve, data_dir):
    first = serve(**NO_REDIS).wait_until_ready()
    done = first.post(SIMULATE + "?wait=60", QUICK).json()
    hunt = first.post("/v1/beggar/hunt", {"limits": {"seconds": 600}}).json()["links"]["self"]

    def games(service):
        return (service.get(hunt).json()["progress"] or {}).get("done", 0)

    until(lambda: games(first))
    parent = psutil.Process(first.process.pid)
    for process in (parent, *parent.children(recursive=True)):
        process.kill()
    second = serve(**NO_REDIS).wait_until_ready()
    assert second.get(done["links"]["self"]).json() == done
    so_far = games(second)
    until(lambda: games(second) > so_far > 0)

    assert done["id"] in dealwise("jobs", "--data-dir", data_dir)
    assert dealwise("purge", "--ended", "--data-dir", data_dir).startswith("Purged 1 job,")
    assert second.get(done["links"]["self"]).status_code == 404
    assert second.stop() == 0
    assert "Traceback" not in second.output
    assert {path.stat().st_mode & 0o77 for path in data_dir.iterdir()} == {0}


@pytest.mark.parametrize("variables", [NO_REDIS, {}], ids=["embedded", "redis"])
def test_a_file_of_version_1_opens_whole(serve, data_dir, variables):
    if not variables:
        require_program("redis-server")
    shutil.copyfile(FIXTURE, data_dir / FILE_NAME)
    service = serve(DEALWISE_API_KEYS="a" * 16, **variables).wait_until_ready()

    def fetch(name, rest="?wait=60"):
        return service.get(f"/v1/jobs/{name}{rest}", headers=ANN)

    assert fetch("succeeded").json()["ended_at"].startswith("2026-12-31")
    assert fetch("canceled").json()["status"] == "canceled"
    for name in ("succeeded", "queued", "running"):
        assert fetch(name).json()["result"]["cards"] == 8344
    assert fetch("begun").json()["result"]["deals"] == 9
    items = fetch("begun", "/items").json()["items"]
    assert [item["deal"] for item in items] == [f"solvitaire:{n}" for n in range(1, 10)]
    retry = service.post(SIMULATE, QUICK, headers={**ANN, "Idempotency-Key": "queued"})
    assert retry.json()["id"] == "queued"
    assert (data_dir / FILE_NAME).exists() == bool(variables)


def test_a_directory_that_redis_wrote_is_refused_without_a_redis(serve, data_dir):
    (data_dir / "appendonlydir").mkdir()
    (data_dir / "appendonlydir/appendonly.aof.1.incr.aof").touch()
    service = serve(**NO_REDIS)
    assert service.process.wait(30) == 2
    assert "install redis" in service.output
    assert not (data_dir / FILE_NAME).exists()


@pytest.mark.parametrize("cause", ["upgrade dealwise", "not a database"])
def test_a_file_that_cannot_be_read_is_refused_and_left_as_it_is(serve, data_dir, cause):
    file = data_dir / FILE_NAME
    if cause == "not a database":
        file.write_text("some notes\n" * 100)
    else:
        with closing(sqlite3.connect(file)) as database:
            database.execute(f"PRAGMA user_version = {FILE_VERSION + 1}")
    before, service = file.read_bytes(), serve(**NO_REDIS)
    assert (service.process.wait(30), service.output.count("\n")) == (2, 1)
    assert (cause in service.output, file.read_bytes()) == (True, before)

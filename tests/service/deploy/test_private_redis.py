"""The private Redis as a real server, started as `dealwise serve` starts it."""

import os
import stat
import subprocess
from contextlib import contextmanager, suppress

import pytest
import redis

from service.deploy import append_only
from service.deploy.data_dir import claim_data_dir
from service.deploy.private_redis import private_redis
from service.settings import Settings
from solver.errors import InputError
from tests.support.processes import RedisServer, require_program, until


@pytest.fixture
def started(tmp_path):
    """Runs the private Redis in `tmp_path`, gives a client of it, and then kills it."""
    settings, umask = Settings(data_dir=tmp_path), os.umask(0o022)

    @contextmanager
    def start(server=None):
        server = server or require_program("redis-server")
        with claim_data_dir(settings) as claimed, private_redis(server, claimed, settings) as ours:
            variables = {**os.environ, **ours.program.environment, "LC_ALL": "xx_XX.UTF-8"}
            process = subprocess.Popen(ours.program.command, env=variables)
            client = redis.Redis.from_url(ours.url)

            def answers():
                assert process.poll() is None, ours.log.read_text()
                with suppress(redis.RedisError):
                    return client.ping()

            try:
                until(answers)
                yield client
            finally:
                process.kill()
                process.wait()

    yield start
    os.umask(umask)


def test_a_torn_transaction_is_never_applied_however_often_redis_starts(started, tmp_path):
    with started() as client:
        client.set("result", "served")
    [log] = tmp_path.glob("appendonlydir/*.incr.aof")
    torn = b"*1\r\n$5\r\nMULTI\r\n*2\r\n$3\r\nDEL\r\n$6\r\nresult\r\n*2\r\n$3\r\nDE"
    log.write_bytes(log.read_bytes() + torn)
    for start in (1, 2):
        with started() as client:
            assert client.get("result") == b"served"
            assert client.pipeline().incr("later").execute() == [start]


def test_a_binary_base_from_another_server_is_read_and_rewritten_as_commands(started, tmp_path):
    earlier = RedisServer(tmp_path, options=["--aof-use-rdb-preamble", "yes"])
    earlier.client.hset("job", "ending", "won")
    earlier.client.bgrewriteaof()
    until(lambda: earlier.client.info()["aof_base_size"] and not any(tmp_path.glob("*/*.1.*")))
    earlier.stop()
    [base] = tmp_path.glob("appendonlydir/*.base.rdb")
    base.write_bytes(b"VALKEY080" + base.read_bytes()[9:])
    with started() as client:
        assert client.hget("job", "ending") == b"won"
        until(lambda: not any(append_only.snapshots(tmp_path)))
    [base] = tmp_path.glob("appendonlydir/*.base.aof")
    assert b"won" in base.read_bytes()
    assert stat.S_IMODE(base.stat().st_mode) & 0o077 == 0


def test_on_a_full_disk_the_space_of_deleted_jobs_is_given_back(started, tmp_path, monkeypatch):
    monkeypatch.setattr("service.deploy.private_redis.is_disk_full", lambda _: True)
    with started() as client:
        client.mset({"kept": "1", "purged": b"x" * 5_000_000})
        client.delete("purged")
        until(lambda: append_only.stored_bytes(tmp_path) < 1000)
    with started() as client:
        assert client.keys() == [b"kept"]


def test_redis_6_is_refused_where_it_would_start_empty(started, tmp_path):
    (tmp_path / "appendonlydir").mkdir()
    server = tmp_path / "redis-server"
    server.write_text("#!/bin/sh\necho Redis server v=6.2.6 sha=21d37acc:1 bits=64\n")
    server.chmod(0o700)
    with pytest.raises(InputError, match=r"is Redis 6\.2, which cannot read"), started(server):
        pass

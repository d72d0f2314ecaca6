"""A batch on real processes that come and go."""

import json
import signal
import subprocess

import psutil
import pytest

from tests.support.processes import DEALWISE, environment, free_port, running_redis, until

DEALS = 10_000


@pytest.fixture
def tcp_redis():
    with running_redis(free_port()) as server:
        yield server


def kill_with_children(service):
    parent = psutil.Process(service.process.pid)
    for process in (parent, *parent.children(recursive=True)):
        process.send_signal(signal.SIGKILL)


@pytest.mark.slow
def test_a_joining_worker_is_used_and_no_killing_changes_the_result(tcp_redis, launch, tmp_path):
    def start(*arguments):
        return launch(*arguments, REDIS_URL=tcp_redis.url)

    def done():
        return (api.get(job["links"]["self"]).json()["progress"] or {"done": 0})["done"]

    api, first = start("api", "--port", 0), start("worker", "--queue", "bulk", "--workers", 1)
    body = {"range": {"source": "kpat", "count": DEALS}, "limits": {"states": 5000}}
    job = api.post("/v1/klondike/batch", body).json()
    until(lambda: done() > 1)
    for frozen in psutil.Process(first.process.pid).children():
        frozen.suspend()
    alone = done()
    start("worker", "--queue", "bulk", "--workers", 1)
    until(lambda: done() > alone)
    kill_with_children(first)
    kill_with_children(api)
    tcp_redis.process.kill()
    tcp_redis.process.wait()
    tcp_redis.start()
    api = start("api", "--port", 0)

    items = tmp_path / "items.jsonl"
    command = ["batch", f"kpat:1-{DEALS}", "--states", "5000", "--json", "--jsonl", items]
    expected = json.loads(subprocess.check_output([*DEALWISE, *command], env=environment()))
    assert api.get(job["links"]["self"] + "?wait=60").json()["result"] == expected
    assert api.get(job["links"]["items"] + ".jsonl").content == items.read_bytes()

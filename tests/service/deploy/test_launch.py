"""`dealwise serve`, `api` and `worker`, as processes."""

import os
import signal
import socket
import stat
import subprocess

import psutil
import pytest

from tests.support.examples import QUICK, SIMULATE
from tests.support.processes import DEALWISE, environment, require_program, until
from workers.jobs import QueueName


def simulate(service):
    job = service.post(SIMULATE + "?wait=60", QUICK).json()
    assert job["result"]["cards"] == 8344
    return job


def family(service):
    return psutil.Process(service.process.pid).children(recursive=True)


def workers(service, queue):
    return [child for child in alive(family(service)) if child.cmdline()[-2:-1] == [queue]]


def alive(processes):
    return [p for p in processes if p.is_running() and p.status() != psutil.STATUS_ZOMBIE]


@pytest.fixture
def serve(launch, tmp_path):
    def start(data_dir=tmp_path / "data", **variables):
        if "PATH" not in variables:
            require_program("redis-server")
        return launch("serve", "--port", 0, "--workers", 1, "--data-dir", data_dir, **variables)

    return start


def test_serve_runs_spare_workers_on_each_queue_and_the_slow_ones_are_niced(served):
    simulate(served)
    until(
        lambda: served.get("/readyz").json()["workers"] == {"interactive": 3, "long": 2, "bulk": 2}
    )
    interactive, long, bulk = ({each.nice() for each in workers(served, q)} for q in QueueName)
    assert long == bulk == {min(max(interactive) + 10, 19)}


def test_the_private_redis_has_no_port_and_a_socket_for_its_user_alone(served):
    [redis] = [child for child in family(served) if "redis" in child.name()]
    assert redis.net_connections("inet") == []
    [path] = {connection.laddr for connection in redis.net_connections("unix")} - {""}
    assert stat.S_IMODE(os.stat(path).st_mode) == 0o700  # noqa: PTH116


@pytest.mark.parametrize(
    "number", [pytest.param(signal.SIGINT, marks=pytest.mark.slow), signal.SIGKILL]
)
def test_nothing_outlives_serve_and_the_next_start_has_its_jobs(serve, tmp_path, number):
    data_dir = tmp_path / ("too long for a socket " * 6)
    first = serve(data_dir).wait_until_ready()
    job, children = simulate(first), family(first)
    running = first.post("/v1/beggar/hunt", {"limits": {"seconds": 600}}).json()["links"]["self"]
    until(lambda: first.get(running).json()["status"] == "running")
    assert first.stop(number) == (0 if number == signal.SIGINT else -number)
    if number == signal.SIGINT:
        [journal] = data_dir.glob("**/*.incr.aof")
        damaged = journal.read_bytes() + b"*1\r\n$5\r\nMULTI\r\n*2\r\n$3\r\nDE" + bytes(5000)
        journal.write_bytes(damaged)  # As a power cut may leave it.
    second = serve(data_dir).wait_until_ready()
    if number == signal.SIGINT:
        [copy] = data_dir.glob("*.damaged")
        assert (copy.read_bytes(), str(copy) in second.output) == (damaged, True)
    assert second.get(job["links"]["self"]).json() == job
    assert second.get(running).json()["ended_at"] is None
    listing = [*DEALWISE, "jobs", "--data-dir", data_dir]
    assert job["id"] in subprocess.check_output(listing, env=environment(), text=True)
    until(lambda: not alive(children))
    # When `serve` is killed, Redis may stop before the workers, and RQ logs that as a fault.
    assert number == signal.SIGKILL or "Traceback" not in first.output


def test_whatever_is_killed_is_restarted(serve):
    service = serve().wait_until_ready()
    job = simulate(service)
    for child in family(service):
        child.kill()
    service.wait_until_ready()
    assert service.get(job["links"]["self"]).json() == job
    simulate(service)
    for program in ("API", "Redis", "bulk worker 1"):
        counted = f'dealwise_restarts_total{{program="{program}"}} 1.0'
        until(lambda counted=counted: counted in service.get("/metrics").text)


def test_the_restart_of_an_api_process_is_counted(launch, redis_server):
    api = launch("api", "--port", 0, REDIS_URL=redis_server.url)
    assert "restarts_total{" not in api.get("/metrics").text
    _gunicorn, process = family(api)
    process.kill()
    until(lambda: 'restarts_total{program="API process"} 1.0' in api.get("/metrics").text)


def test_the_halves_meet_in_one_redis(launch, redis_server):
    api = launch("api", "--port", 0, REDIS_URL=redis_server.url)
    job = api.post(SIMULATE, QUICK).json()
    assert (job["status"], api.get("/readyz").status_code) == ("queued", 503)
    launch("worker", "--workers", 1, "--queue", "interactive", REDIS_URL=redis_server.url)
    assert api.get(job["links"]["self"] + "?wait=60").json()["status"] == "succeeded"
    on_each = {"interactive": 3, "long": 2, "bulk": 0}
    until(lambda: api.get("/readyz").json()["workers"] == on_each)


def test_a_port_in_use_is_refused_in_one_line(launch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        service = launch("serve", "--port", port)
        assert service.process.wait(30) == 2
    assert (
        service.output == f"dealwise: cannot listen on 127.0.0.1:{port}: Address already in use\n"
    )


@pytest.mark.parametrize(
    ("command", "variables", "message"),
    [
        ("worker", {}, "REDIS_URL: must name the Redis to use"),
        ("api", {"REDIS_URL": "localhost"}, "REDIS_URL: must start with one of redis://"),
        ("api", {"REDIS_URL": "unix:///none?tiemout=3"}, "REDIS_URL: unexpected option 'tiemout'"),
        ("serve", {"DEALWISE_WORKERS": "many"}, "DEALWISE_WORKERS: must be a whole number"),
    ],
)
def test_bad_settings_are_refused_at_the_start(launch, command, variables, message):
    service = launch(command, **variables)
    assert service.process.wait(30) == 2
    assert service.output.startswith(f"dealwise: {message}")

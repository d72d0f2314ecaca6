"""Clients that are slow, silent or rude, against the real server."""

import json
import select
import socket
from contextlib import ExitStack
from http.client import HTTPResponse
from urllib.parse import urlsplit

import pytest

from tests.support.examples import MANY_WAYS_ROUND, QUICK, SIMULATE
from tests.support.processes import until

BATCH, POSITION = "/v1/klondike/batch", "/v1/klondike/position"


def head(path, size, media_type="application/json", *more):
    lines = [f"POST {path} HTTP/1.1", "Host: localhost", f"Content-Type: {media_type}", *more]
    return "\r\n".join([*lines, f"Content-Length: {size}", "", ""]).encode()


def reply(connection):
    with HTTPResponse(connection) as response:
        response.begin()
        return response.status, json.load(response)


@pytest.fixture
def connect():
    with ExitStack() as stack:

        def open_connection(service, data):
            address = ("127.0.0.1", urlsplit(service.url).port)
            connection = stack.enter_context(socket.create_connection(address, timeout=15))
            connection.sendall(data)
            return connection

        yield open_connection


def test_hundreds_of_stalled_clients_hold_up_no_other(served, connect):
    stalls = (b"", b"GET /hea", head(SIMULATE, 100) + b"{", b"GET /healthz HTTP/1.0\r\n\r\n")
    for data in stalls * 100:
        connect(served, data)
    body = json.dumps(QUICK).encode()
    assert reply(connect(served, head(f"{SIMULATE}?wait=60", len(body)) + body))[0] == 200


def test_a_client_that_stalls_is_dropped_and_its_transfer_freed(launch, redis_server, connect):
    variables = {"DEALWISE_CLIENT_SECONDS": "1", "DEALWISE_MAX_TRANSFERS": "1"}
    api = launch("api", "--port", 0, REDIS_URL=redis_server.url, **variables)
    large = b'{"deals": [1]}'.ljust(270_000)
    in_headers, in_body = connect(api, b"GET /hea"), connect(api, head(BATCH, len(large)) + b"{")
    status, problem = reply(in_body)
    assert (status, problem["status"]) == (408, 408)
    assert in_body.recv(1) == in_headers.recv(1) == b""
    assert reply(connect(api, head(BATCH, len(large)) + large))[0] == 202
    assert "Traceback" not in api.output


def test_a_file_that_is_cut_short_is_refused(served, connect):
    connection = connect(served, head(BATCH, len("kpat:123"), "text/plain") + b"kpat:1")
    connection.shutdown(socket.SHUT_WR)
    status, problem = reply(connection)
    assert (status, problem["detail"]) == (400, "the body ended after 6 of its 8 bytes")


@pytest.mark.parametrize("closing", ["Connection: close", "Connection: keep-alive"])
def test_a_client_that_sends_all_before_it_reads_gets_its_refusal(served, connect, closing):
    size = 20 << 20
    connection = connect(served, head(SIMULATE, size, "application/json", closing) + b" " * size)
    assert reply(connection)[0] == 413


@pytest.mark.parametrize(
    ("status", "options"),
    [(414, {"params": {"wait": "0" * 5000}}), (431, {"headers": {"Prefer": "0" * 9000}})],
)
def test_the_servers_own_refusals_are_in_the_openapi_document(served, status, options):
    refusal = served.get("/v1/jobs/0", **options)
    assert refusal.status_code == status
    paths = served.get("/openapi.json").json()["paths"].values()
    operations = [path[method] for path in paths for method in ("get", "post") if method in path]
    documented = {tuple(each["responses"][str(status)]["content"]) for each in operations}
    assert documented == {(refusal.headers["Content-Type"],)}


def test_a_waiting_client_gets_its_job_when_the_server_stops(launch, redis_server, connect):
    api = launch("api", "--port", 0, REDIS_URL=redis_server.url)
    body = json.dumps(QUICK).encode()
    waiting = connect(api, head(f"{SIMULATE}?wait=60", len(body)) + body)
    until(lambda: redis_server.client.keys("dealwise:job:*"))
    assert api.stop() == 0
    status, job = reply(waiting)
    assert (status, job["status"]) == (202, "queued")


@pytest.mark.parametrize("chunks", [b"zz\r\n{}\r\n0\r\n\r\n", b"2\r\n{}\r\n0\r\nno colon\r\n\r\n"])
def test_broken_chunks_are_the_clients_fault(served, connect, chunks):
    chunked = head(SIMULATE, 0).replace(b"Content-Length: 0", b"Transfer-Encoding: chunked")
    status, problem = reply(connect(served, chunked + chunks))
    assert (status, problem["detail"][:32]) == (400, "the body's chunks cannot be read")


def test_a_client_that_hangs_up_gives_up_its_place(launch, redis_server, connect):
    api = launch("api", "--port", 0, REDIS_URL=redis_server.url, DEALWISE_MAX_WAITERS="1")
    address = api.post(SIMULATE, QUICK).headers["Location"]
    waiter = connect(api, f"GET {address}?wait=60 HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    until(lambda: redis_server.client.info("clients")["blocked_clients"])
    assert "Retry-After" in api.get(f"{address}?wait=0.01").headers
    waiter.close()
    until(lambda: "Retry-After" not in api.get(f"{address}?wait=0.01").headers)


def test_a_light_request_passes_heavy_ones(served, connect):
    heavy = json.dumps({"deal": "kpat:1", "moves": "@" * 4800, "trace": True}).encode()
    queued = [connect(served, head(POSITION, len(heavy)) + heavy) for _ in range(12)]
    assert served.post(SIMULATE, QUICK).status_code == 202
    answered, _, _ = select.select(queued, [], [], 0)
    assert len(answered) < len(queued)
    assert [len(reply(client)[1]["trace"]) > 4800 for client in queued] == [True] * 12


def test_a_heavy_request_passes_those_that_another_client_has_waiting(
    launch, redis_server, connect
):
    api = launch("api", "--port", 0, REDIS_URL=redis_server.url, DEALWISE_PROXY_HOPS="1")
    heavy = json.dumps({"deal": "kpat:1", "moves": "@" * 4800, "trace": True}).encode()

    def send(address):
        headers = head(POSITION, len(heavy), "application/json", f"X-Forwarded-For: {address}")
        return connect(api, headers + heavy)

    queued = [send("192.0.2.1") for _ in range(20)]
    select.select(queued, [], [], 30)
    assert reply(send("192.0.2.2"))[0] == 200
    assert len(select.select(queued, [], [], 0)[0]) < 10


def test_a_heavy_request_that_waits_for_its_job_holds_up_no_other(launch, redis_server, connect):
    api = launch("api", "--port", 0, REDIS_URL=redis_server.url)
    large = b'{"deals": [1]}'.ljust(270_000)
    connect(api, head(f"{BATCH}?wait=60", len(large)) + large)
    until(lambda: redis_server.client.info("clients")["blocked_clients"])
    assert reply(connect(api, head(BATCH, len(large)) + large))[0] == 202


def test_offloaded_work_may_be_refused_or_offload_more(served):
    refusal = served.post(POSITION, {"deal": "kpat:1", "moves": ["recycle"] * 300})
    assert (refusal.status_code, refusal.json()["field"]) == (422, "moves[0]")
    assert "Traceback (most recent call last):\n" not in served.output
    padded = json.dumps({"deal": MANY_WAYS_ROUND}).ljust(5000)
    answer = served.post(POSITION, data=padded, headers={"Content-Type": "application/json"})
    assert answer.json()["stuck"] is None


def test_the_api_recovers_from_a_redis_with_too_many_clients(launch, redis_server, connect):
    redis_server.client.config_set("maxclients", 8)
    api = launch("api", "--port", 0, REDIS_URL=redis_server.url)
    address = api.post(SIMULATE, QUICK).headers["Location"]
    request = f"GET {address}?wait=0.2 HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
    burst = [connect(api, request) for _ in range(60)]
    assert {reply(client)[0] for client in burst} <= {200, 503}
    assert redis_server.client.info("stats")["rejected_connections"]
    until(lambda: api.get(address).ok, seconds=5)


def test_a_burst_that_is_rate_limited_is_not_told_that_redis_is_down(launch, redis_server, connect):
    variables = {"DEALWISE_LIMIT_LOOPBACK": "1", "DEALWISE_REQUESTS_PER_MINUTE": "100"}
    api = launch("api", "--port", 0, REDIS_URL=redis_server.url, **variables)
    request = b"GET /v1/jobs/none HTTP/1.1\r\nHost: localhost\r\n\r\n"
    burst = [connect(api, request) for _ in range(800)]
    assert {reply(client)[0] for client in burst} == {404, 429}


def test_a_burst_of_retry_keys_shares_a_few_connections(launch, redis_server, connect):
    api = launch("api", "--port", 0, REDIS_URL=redis_server.url, DEALWISE_MAX_WAITERS="0")
    assert api.post(SIMULATE, QUICK).status_code == 202
    body = json.dumps(QUICK).encode()
    keys = (f"Idempotency-Key: {number // 2}" for number in range(200))
    burst = [connect(api, head(SIMULATE, len(body), "application/json", k) + body) for k in keys]
    assert len({reply(client)[1]["id"] for client in burst}) == 100
    assert redis_server.client.info("clients")["connected_clients"] < 40

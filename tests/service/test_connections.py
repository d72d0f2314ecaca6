"""Clients that are slow, silent or rude, against the real server."""

import json
import socket
from contextlib import ExitStack
from http.client import HTTPResponse
from urllib.parse import urlsplit

import pytest

from tests.support.examples import QUICK, SIMULATE
from tests.support.processes import until

BATCH = "/v1/klondike/batch"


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
    large = b'{"deals": [1]}'.ljust(70_000)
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


def test_a_waiting_client_gets_its_job_when_the_server_stops(launch, redis_server, connect):
    api = launch("api", "--port", 0, REDIS_URL=redis_server.url)
    body = json.dumps(QUICK).encode()
    waiting = connect(api, head(f"{SIMULATE}?wait=60", len(body)) + body)
    until(lambda: redis_server.client.keys("dealwise:job:*"))
    assert api.stop() == 0
    status, job = reply(waiting)
    assert (status, job["status"]) == (202, "queued")

"""Gunicorn's gevent worker, with time limits on slow clients and a prompt shutdown.

Each connection has a greenlet, so one that is slow or idle costs only a little memory. Gunicorn's
`keepalive` limits the wait for a request's headers. Here it also limits the wait for each piece of
a body, and for the client to take each piece of a reply.

Gunicorn has no options for these, so this module, and no other, overrides methods of its worker.
tests/service/deploy/test_server.py checks the result against the real server.
"""

import socket
import time
from contextlib import suppress
from functools import partial
from typing import Any

import gevent
from gevent.pool import Pool
from gevent.server import StreamServer
from gunicorn.http.errors import ParseException
from gunicorn.workers.ggevent import GeventWorker
from werkzeug.exceptions import RequestTimeout

_POLL_SECONDS = 0.1
_PIECE_BYTES = 64 * 1024


class Worker(GeventWorker):  # type: ignore[misc]
    _requests_under_way = 0

    def run(self) -> None:
        """Stop once the requests are answered. Gunicorn would wait for idle connections too."""
        [listener] = self.sockets
        handle = partial(self.handle, listener)
        server = StreamServer(listener, handle, spawn=Pool(self.worker_connections))
        server.start()
        while self.alive:
            self._pause()
        server.close()
        deadline = time.monotonic() + self.cfg.graceful_timeout
        self._pause()  # Time for a connection that was just accepted to send its headers.
        while self._requests_under_way and time.monotonic() < deadline:
            self._pause()

    def handle_request(
        self, listener: object, request: Any, client: socket.socket, address: object
    ) -> None:
        """Answer one request within the time limits. StopIteration closes the connection."""
        body = request.body = _Body(request.body, self.cfg.keepalive)
        client.settimeout(self.cfg.keepalive)
        self._requests_under_way += 1
        try:
            super().handle_request(listener, request, client, address)
        except TimeoutError:
            raise StopIteration from None
        finally:
            self._requests_under_way -= 1
            body.discard()
        client.settimeout(None)
        gevent.sleep()  # The next request may be here already, and then reading it would not yield.

    def _pause(self) -> None:
        self.notify()
        gevent.sleep(_POLL_SECONDS)


class _Body:
    """A request's body, read with a time limit, and yielding to other clients between pieces."""

    def __init__(self, body: Any, seconds: int) -> None:
        self._body = body
        self._seconds = seconds
        self._has_ended = False
        self.failed = False
        """Tells gunicorn that it cannot know where the next request begins."""

    def read(self, size: int) -> bytes:
        if self._has_ended:
            return b""
        self.failed = True  # Unless the read ends well.
        try:
            with gevent.Timeout(self._seconds, TimeoutError):
                piece: bytes = self._body.read(size)
        except TimeoutError:
            raise RequestTimeout(f"the body stalled for {self._seconds} seconds") from None
        self.failed = False
        self._has_ended = len(piece) < size
        if not self._has_ended:
            gevent.sleep()
        return piece

    def discard(self) -> None:
        """Read the rest, for a while: many clients send all before they look for a refusal."""
        deadline = time.monotonic() + self._seconds
        with suppress(OSError, ParseException, RequestTimeout):
            while not (self._has_ended or self.failed) and time.monotonic() < deadline:
                self.read(_PIECE_BYTES)
        self.failed = not self._has_ended

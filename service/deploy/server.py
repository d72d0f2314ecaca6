"""The API under gunicorn: on greenlets with a Redis, and on threads with the embedded store.

The supervisor starts it as `python -m service.deploy.server DESCRIPTOR`.
"""

import gc
import logging
import resource
import select
import socket
import sys
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from typing import Any
from wsgiref.types import WSGIEnvironment

from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger
from gunicorn.http.errors import ParseException

from service.settings import Settings
from workers.logs import configure_logging

_BASE_CONNECTIONS = 4000
_BASE_THREADS = 32
"""Connections and threads, besides those for requests that wait for a job or transfer much."""
_DESCRIPTORS_FOR_A_CONNECTION = 2
"""The client's socket, and one to Redis or a file."""
_GRACE_SECONDS = 4


class _Logger(Logger):  # type: ignore[misc]
    """Passes gunicorn's own warnings on to our handler."""

    def setup(self, cfg: object) -> None:
        self.error_log.setLevel(logging.WARNING)
        self.error_log.propagate = True


class _Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, settings: Settings, listener: int) -> None:
        self._settings = settings
        self._listener = listener
        self._process: Any = None
        self._workers = ExitStack()
        super().__init__()

    def load_config(self) -> None:
        settings = self._settings
        options = {
            **(_on_greenlets(settings) if settings.redis_url else _on_threads(settings)),
            "bind": f"fd://{self._listener}",
            "worker_connections": _most_connections(settings),
            "keepalive": settings.client_seconds,
            "graceful_timeout": _GRACE_SECONDS,
            "logger_class": _Logger,
            "control_socket_disable": True,
            "post_fork": lambda _, process: setattr(self, "_process", process),
            "worker_exit": lambda _, __: self._workers.close(),
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> object:
        """Make the app. Gunicorn calls this in each process that it has forked."""
        # Not at the top: gevent must patch the standard library before these import it.
        from werkzeug.exceptions import BadRequest

        from service.api.app import create_app
        from service.api.problems import from_http_error
        from service.api.state import Server
        from service.deploy.data_dir import data_path, require_disk
        from service.deploy.offload_thread import OffloadThreads
        from service.deploy.private_redis import is_private
        from service.deploy.synced_replies import sync_before_replies
        from workers.store import Store
        from workers.store.sqlite import FILE_NAME
        from workers.sweep import open_embedded
        from workers.worker import workers_on_threads

        process = self._process
        if self._settings.redis_url:
            store = Store.connect(self._settings, waiters=self._settings.max_waiters)
            server = Server(lambda: not process.alive, _has_disconnected, OffloadThreads().call)
        else:
            store = open_embedded(self._settings, data_path(self._settings) / FILE_NAME)
            server = Server(lambda: not process.alive, _has_disconnected)
            self._workers.enter_context(workers_on_threads(store, self._settings.workers))
        has_private_redis = is_private(self._settings)
        if has_private_redis or not self._settings.redis_url:
            server = replace(server, require_disk=partial(require_disk, data_path(self._settings)))
        store.counters.keep_flushing()
        if process.age > self.cfg.workers:
            store.counters.count("restarts", "API process")
        app = create_app(store, self._settings, server)
        if has_private_redis:
            sync_before_replies(app, data_path(self._settings))
        app.register_error_handler(  # Gunicorn decodes a chunked body as the app reads it.
            ParseException,
            lambda error: from_http_error(BadRequest(f"the body's chunks cannot be read: {error}")),
        )
        gc.freeze()  # A full collection of all the modules would stall every client.
        return app


def _has_disconnected(environ: WSGIEnvironment) -> bool:
    """Whether the client has closed its socket, which is then readable but has nothing to read."""
    client, poll = environ["gunicorn.socket"], select.poll()
    poll.register(client, select.POLLIN)
    try:
        return bool(poll.poll(0)) and not client.recv(1, socket.MSG_PEEK)
    except OSError:
        return True


def _on_greenlets(settings: Settings) -> dict[str, object]:
    return {
        "worker_class": "service.deploy.gevent_worker.Worker",
        "workers": settings.api_processes,
    }


def _on_threads(settings: Settings) -> dict[str, object]:
    """Options for the embedded store, whose workers need real threads in the API's process."""
    threads = settings.max_waiters + settings.max_transfers + _BASE_THREADS
    return {"worker_class": "gthread", "workers": 1, "threads": threads}


def _most_connections(settings: Settings) -> int:
    """Raise the limit on open files towards our need, and return the connections it allows."""
    wanted = (settings.max_waiters + _BASE_CONNECTIONS) * _DESCRIPTORS_FOR_A_CONNECTION
    limit, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    nearest = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (nearest, ceiling))
        limit = nearest
    return limit // _DESCRIPTORS_FOR_A_CONNECTION


def _main(listener: int) -> None:
    """Serve the API on the descriptor of a listening socket, until a signal comes."""
    settings = Settings.from_environment()
    configure_logging(settings.log_level)
    _Server(settings, listener).run()


if __name__ == "__main__":
    _main(int(sys.argv[1]))

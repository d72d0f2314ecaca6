"""The API under gunicorn. The supervisor starts it as `python -m service.server DESCRIPTOR`."""

import logging
import sys
from typing import Any

from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from service.api.app import create_app
from solver.budget import StopFlag
from workers.kinds import QueueName
from workers.logs import configure_logging
from workers.settings import Settings
from workers.store import Store
from workers.worker import start_worker

_THREADS_THAT_NEVER_WAIT = 32
_GRACE_SECONDS = 4


class _Logger(Logger):  # type: ignore[misc]
    """Passes gunicorn's own warnings on to our handler."""

    def setup(self, cfg: object) -> None:
        self.error_log.setLevel(logging.WARNING)
        self.error_log.propagate = True


class _Server(BaseApplication):  # type: ignore[misc]
    """With no REDIS_URL, it keeps the jobs in its one process, and runs them on threads."""

    def __init__(self, settings: Settings, listener: int) -> None:
        self._settings = settings
        self._listener = listener
        self._process: Any = None
        self._stopping = StopFlag()
        super().__init__()

    def load_config(self) -> None:
        settings = self._settings
        options = {
            "bind": f"fd://{self._listener}",
            "worker_class": "gthread",
            "workers": settings.api_processes if settings.redis_url else 1,
            "threads": settings.max_waiters + _THREADS_THAT_NEVER_WAIT,
            "worker_connections": settings.max_waiters + 1000,
            "graceful_timeout": _GRACE_SECONDS,
            "logger_class": _Logger,
            "control_socket_disable": True,
            "post_fork": lambda _, process: setattr(self, "_process", process),
            "worker_exit": lambda _, __: self._stopping.set(),
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        """Gunicorn calls this in each process that it has forked."""
        store = Store.connect(self._settings) if self._settings.redis_url else self._work_here()
        store.counters.keep_flushing()
        return create_app(store, is_closing=lambda: not self._process.alive)

    def _work_here(self) -> Store:
        store = Store.in_memory(self._settings)
        for queue in [*QueueName] * self._settings.workers:
            start_worker(store, queue, self._stopping)
        return store


def _main(listener: int) -> None:
    settings = Settings.from_environment()
    configure_logging(settings.log_level)
    _Server(settings, listener).run()


if __name__ == "__main__":
    _main(int(sys.argv[1]))

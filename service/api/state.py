"""What the routes of one app share."""

import operator
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from wsgiref.types import WSGIEnvironment

from flask import current_app

from service.settings import Settings
from workers.store import Store

EXTENSION = "dealwise"


@dataclass(frozen=True, slots=True)
class Server:
    """What the app needs from its WSGI server, beyond WSGI. The defaults suit any server."""

    is_closing: Callable[[], bool] = lambda: False
    """Whether the server is shutting down, so that replies which wait for a job must go now."""
    has_disconnected: Callable[[WSGIEnvironment], bool] = lambda _: False
    """Whether the client of a request has closed its connection."""
    offload: Callable[[Callable[[], Any]], Any] = operator.call
    """Calls a function that may compute for long, without holding up other clients."""
    require_disk: Callable[[], None] = lambda: None
    """Raises StoreError if the disk of the data directory is too full for a new job."""


class State:
    def __init__(self, store: Store, settings: Settings, server: Server) -> None:
        self.store = store
        self.settings = settings
        self.server = server
        self.waiters = threading.Semaphore(settings.max_waiters)
        """Limits the requests that wait for their job to end."""


def current_state() -> State:
    state: State = current_app.extensions[EXTENSION]
    return state


def current_store() -> Store:
    return current_state().store


def current_settings() -> Settings:
    return current_state().settings

"""What the routes of one app share."""

import operator
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from flask import current_app

from service.api.crowding import Crowding
from workers.settings import Settings
from workers.store import Store

EXTENSION = "dealwise"


@dataclass(frozen=True, slots=True)
class Server:
    """What the app asks of whatever serves it."""

    is_closing: Callable[[], bool] = lambda: False
    """Held replies are then sent early."""
    aside: Callable[[Callable[[], Any]], Any] = operator.call
    """Does what may take a tenth of a second, without holding up other clients."""


class State:
    def __init__(self, store: Store, server: Server) -> None:
        self.store = store
        self.server = server
        self.crowding = Crowding(store.settings.max_queued_jobs)
        self.waiters = threading.Semaphore(store.settings.max_waiters)
        """Counts the requests that may still be held until their job ends."""
        self.transfers = threading.Semaphore(store.settings.max_transfers)
        """Counts the large uploads and the streams that may still begin."""


def current_state() -> State:
    state: State = current_app.extensions[EXTENSION]
    return state


def current_store() -> Store:
    return current_state().store


def current_settings() -> Settings:
    return current_store().settings

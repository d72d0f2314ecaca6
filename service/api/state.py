"""What the routes of one app share."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

from flask import current_app

from workers.settings import Settings
from workers.store import Store

EXTENSION = "dealwise"


@dataclass(frozen=True, slots=True)
class State:
    store: Store
    waiters: threading.Semaphore
    """Counts the requests that may still be held until their job ends."""
    transfers: threading.Semaphore
    """Counts the large uploads and the streams that may still begin."""
    is_closing: Callable[[], bool]


def current_state() -> State:
    state: State = current_app.extensions[EXTENSION]
    return state


def current_store() -> Store:
    return current_state().store


def current_settings() -> Settings:
    return current_store().settings

"""Sharing an API process among its clients' heavy requests: large bodies, and long replays.

A client's heavy requests are served one at a time, so it cannot hold up those of another.
Uploads of all clients are stored one at a time, as that takes several copies in memory.
"""

import math
import threading
from collections.abc import Callable, Sized
from contextlib import ExitStack
from typing import TypeVar, cast
from weakref import WeakValueDictionary

from flask import current_app, g, request_tearing_down

from service.api.problems import Unavailable
from service.api.security import client_name
from service.api.state import current_settings, current_state
from solver.documents import Document

_Value = TypeVar("_Value")

LIGHT_BYTES = 4096
_LIGHT_MOVES = 200
_CLIENTS_SHARE_OF_TRANSFERS = 3 / 4


class _Usage:
    """What the clients of one app are using."""

    def __init__(self) -> None:
        self.client_locks: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()
        self.upload_lock = threading.Lock()
        self.transfers: list[str] = []
        """The client of each large upload or stream of items that is under way."""


def offload(work: Callable[[], _Value]) -> _Value:
    """Call `work` on an offload thread. It may read the request, but use no socket."""
    begin_heavy_work()
    return cast("_Value", current_state().server.offload(work))


def offload_if_heavy(handler: Callable[[Document], _Value], body: Document) -> _Value:
    """Call `handler`, offloaded if the body is large or has many moves to replay."""
    moves = body.get("moves")
    has_many_moves = isinstance(moves, Sized) and len(moves) > _LIGHT_MOVES
    is_heavy = has_many_moves or "heavy_work" in g
    return offload(lambda: handler(body)) if is_heavy else handler(body)


def begin_heavy_work(*, is_upload: bool = False) -> None:
    """Wait for the client's earlier heavy requests and, for an upload, for any earlier upload."""
    if "heavy_work" in g:
        return
    usage, locks = _usage(), g.setdefault("heavy_work", ExitStack())
    locks.enter_context(usage.client_locks.setdefault(client_name(), threading.Semaphore()))
    if is_upload:
        locks.enter_context(usage.upload_lock)


@request_tearing_down.connect
def end_heavy_work(*_: object, **__: object) -> None:
    """Let the next heavy request begin. A request that waits for its job calls this first."""
    if locks := g.pop("heavy_work", None):
        locks.close()


def begin_transfer() -> ExitStack:
    """Take one of the `max_transfers` slots, or raise a 503. Closing the result frees the slot."""
    transfers, client, most = _usage().transfers, client_name(), current_settings().max_transfers
    with ExitStack() as slot:
        transfers.append(client)  # Before counting, so that two threads cannot both pass a limit.
        slot.callback(transfers.remove, client)
        own = transfers.count(client)
        if len(transfers) > most or own > math.ceil(most * _CLIENTS_SHARE_OF_TRANSFERS):
            raise Unavailable("busy", "too many uploads and downloads are under way")
        return slot.pop_all()


def _usage() -> _Usage:
    usage: _Usage = current_app.extensions.setdefault(__name__, _Usage())
    return usage

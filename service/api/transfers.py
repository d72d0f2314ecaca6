"""Bounding the large uploads and the streams of items that are under way at once."""

from contextlib import ExitStack

from service.api.problems import Unavailable
from service.api.state import current_state


def begin_transfer() -> ExitStack:
    """A place for one. Closing it gives it back."""
    transfers, place = current_state().transfers, ExitStack()
    if not transfers.acquire(blocking=False):
        raise Unavailable("busy", "too many uploads and downloads are under way")
    place.callback(transfers.release)
    return place

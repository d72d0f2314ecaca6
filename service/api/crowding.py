"""What one API process has lately seen of how full the queues are."""

import math
import time
from collections import defaultdict
from dataclasses import dataclass

from workers.kinds import QueueName

_CROWDED_SHARE = 0.9
_LOOK_SECONDS = 0.02
"""One submission is let in this often whatever was seen, and looks again."""
_FORGET_SECONDS = 0.1
"""In case those are all refused for some other fault, before they look."""


@dataclass(slots=True)
class _Sighting:
    places: float = math.inf
    look_at: float = 0
    forget_at: float = 0


class Crowding:
    """It only spares Redis the question: no job is accepted on its word."""

    def __init__(self, most_queued: int) -> None:
        self._most_queued = most_queued
        self._seen: defaultdict[QueueName, _Sighting] = defaultdict(_Sighting)

    def saw(self, queue: QueueName, length: int) -> None:
        """A submission has found its queue this long, and takes a place if there is one."""
        if length < _CROWDED_SHARE * self._most_queued:
            self._seen.pop(queue, None)
            return
        places, now = self._most_queued - length - 1, time.monotonic()
        self._seen[queue] = _Sighting(places, now + _LOOK_SECONDS, now + _FORGET_SECONDS)

    def lets_in(self, queue: QueueName) -> bool:
        seen, now = self._seen[queue], time.monotonic()
        if seen.places < 1 and now < min(seen.look_at, seen.forget_at):
            return False
        seen.places -= 1
        seen.look_at = now + _LOOK_SECONDS
        return True

    def forget(self) -> None:
        """A place may have come free."""
        self._seen.clear()

"""The series of deal numbers that a seed gives, for graded deals."""

import random
import threading
from array import array
from collections import defaultdict
from functools import lru_cache, partial

from solver.klondike.formats.numbered import SOURCES

SOURCE = "solvitaire"

_NUMBERS = SOURCES[SOURCE].stop
_BUCKETS = 1 << 16
_GROWTH = 256


class Series:
    """It can only be drawn in order, and may give a number again, so all that is drawn is kept.

    That takes 8 bytes a number, where a set would take ten times as much.
    """

    def __init__(self, seed: int) -> None:
        self._rng, self._lock = random.Random(seed), threading.Lock()
        self._numbers = array("I")
        self._indexes: defaultdict[int, array[int]] = defaultdict(partial(array, "I"))
        """Where the numbers of each bucket stand."""

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, index: int) -> int:
        return self._numbers[index]

    def grow(self) -> None:
        with self._lock:
            for index in range(len(self), len(self) + _GROWTH):
                # Python promises that `random` keeps its series, which it does not for `randrange`.
                number = int(self._rng.random() * _NUMBERS)
                self._indexes[number % _BUCKETS].append(index)
                self._numbers.append(number)

    def is_repeat(self, index: int) -> bool:
        number = self[index]
        alike = self._indexes[number % _BUCKETS]
        return any(self[other] == number for other in alike if other < index)


@lru_cache(maxsize=2)  # A worker comes back to a bulk job for each of its chunks.
def series_of(seed: int) -> Series:
    return Series(seed)

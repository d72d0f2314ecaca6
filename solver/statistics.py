"""Confidence intervals for rates."""

from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from solver.documents import Document

_CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + _CONFIDENCE) / 2)


def wilson_interval(successes: float, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval for a rate. With no trials, the rate could be anything."""
    if not 0 <= successes <= trials:
        raise ValueError(f"{successes} successes cannot come of {trials} trials")
    if trials == 0:
        return 0.0, 1.0
    centre = successes + _Z**2 / 2
    spread = _Z * sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    scale = trials + _Z**2
    # At the extremes, rounding would leave the rate itself just outside.
    low = 0.0 if successes == 0 else (centre - spread) / scale
    high = 1.0 if successes == trials else (centre + spread) / scale
    return low, high


def interval_to_json(low: float, high: float) -> Document:
    return {"low": low, "high": high, "confidence": _CONFIDENCE}


class Rate(NamedTuple):
    """How many of some games were won."""

    wins: int
    games: int

    @property
    def share(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        return wilson_interval(self.wins, self.games)

    def to_json(self, name: str) -> Document:
        """Two fields: the share under `name`, and `interval`."""
        return {name: self.share, "interval": interval_to_json(*self.interval)}


class Mean(NamedTuple):
    """The mean of some counts, each of which is from 0 to `most`."""

    total: int
    squares: int
    samples: int
    most: int

    @property
    def value(self) -> float:
        return self.total / self.samples

    @property
    def interval(self) -> tuple[float, float]:
        """The normal 95% interval, widened as Wilson's is for counts that have not come up yet."""
        variance = max(self.squares / self.samples - self.value**2, 0)
        error, room = _Z * sqrt(variance / self.samples), _Z**2 / (self.samples + _Z**2)
        low = self.value - sqrt(error**2 + (room * self.value) ** 2)
        high = self.value + sqrt(error**2 + (room * (self.most - self.value)) ** 2)
        return max(low, 0), min(high, self.most)

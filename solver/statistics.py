"""Confidence intervals for rates."""

from math import sqrt
from statistics import NormalDist
from typing import Annotated, NamedTuple

from solver.fields import Output

_CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + _CONFIDENCE) / 2)


class Interval(NamedTuple):
    low: float
    high: float

    @property
    def confidence(self) -> Annotated[float, Output()]:
        return _CONFIDENCE


def wilson_interval(successes: float, trials: int) -> Interval:
    """Wilson's 95% interval for a rate. With no trials, the rate could be anything."""
    if not 0 <= successes <= trials:
        raise ValueError(f"{successes} successes cannot come of {trials} trials")
    if trials == 0:
        return Interval(0.0, 1.0)
    centre = successes + _Z**2 / 2
    spread = _Z * sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    scale = trials + _Z**2
    # At the extremes, rounding would leave the rate itself just outside.
    low = 0.0 if successes == 0 else (centre - spread) / scale
    high = 1.0 if successes == trials else (centre + spread) / scale
    return Interval(low, high)


def interval_with_undecided(successes: int, undecided: int, trials: int) -> Interval:
    """Undecided trials count as failures at the low end, and as successes at the high end."""
    least, most = wilson_interval(successes, trials), wilson_interval(successes + undecided, trials)
    return Interval(least.low, most.high)


class Rate(NamedTuple):
    """How many of some games were won."""

    wins: int
    games: int

    @property
    def share(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> Interval:
        return wilson_interval(self.wins, self.games)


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
    def interval(self) -> Interval:
        """The normal 95% interval, widened as Wilson's is for counts that have not come up yet."""
        variance = max(self.squares / self.samples - self.value**2, 0)
        error, room = _Z * sqrt(variance / self.samples), _Z**2 / (self.samples + _Z**2)
        low = self.value - sqrt(error**2 + (room * self.value) ** 2)
        high = self.value + sqrt(error**2 + (room * (self.most - self.value)) ** 2)
        return Interval(max(low, 0), min(high, self.most))

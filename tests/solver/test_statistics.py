import pytest

from solver.documents import to_json
from solver.statistics import Rate, wilson_interval


@pytest.mark.parametrize(
    ("successes", "trials", "interval"),
    [
        (81, 263, (0.2553, 0.3662)),
        (15, 148, (0.0624, 0.1605)),
        (0, 20, (0.0, 0.1611)),
        (1, 29, (0.0061, 0.1718)),
    ],
)
def test_known_intervals(successes, trials, interval):
    assert wilson_interval(successes, trials) == pytest.approx(interval, abs=5e-5)


def test_the_interval_holds_the_rate():
    for trials in range(1, 60):
        for successes in range(trials + 1):
            low, high = wilson_interval(successes, trials)
            assert 0 <= low <= successes / trials <= high <= 1


def test_no_trials_say_nothing():
    assert wilson_interval(0, 0) == (0, 1)


@pytest.mark.parametrize(("successes", "trials"), [(-1, 5), (6, 5), (0, -1)])
def test_impossible_counts_are_refused(successes, trials):
    with pytest.raises(ValueError, match="cannot come of"):
        wilson_interval(successes, trials)


def test_a_rate_is_written_with_its_interval():
    low, high = wilson_interval(1, 4)
    interval = {"low": low, "high": high, "confidence": 0.95}
    assert to_json(Rate(1, 4).interval) == interval

import heapq
import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.bulk import Listing
from workers.bulk.ledger import Ledger


@given(st.integers(1, 80), st.randoms(use_true_random=False))
def test_every_step_is_done_once_however_chunks_end(steps, random):
    work, done = Listing.parse({"steps": steps}), []
    ledger = Ledger.open(work, 0)
    out = ledger.refill(work, 2, 0)
    while out:
        chunk = out.pop(random.randrange(len(out)))
        count = random.randint(1, len(chunk))
        ledger.settle(chunk, count, random.choice([0.001, 0.1, 5]))
        done += chunk[:count]
        out += ledger.refill(work, random.randint(1, 6), now=len(done))
        assert not ledger.is_queued(chunk)
        assert len(out) <= 6
        assert list(itertools.chain(*ledger.finished_spans())) == sorted(done)
        assert ledger.is_complete == (not out)
    assert sorted(done) == list(range(steps))


def simulate(work, workers, step_seconds):
    """Yields the time, the chunk that ends then, and the ledger."""
    ledger, running, now = Ledger.open(work, 0), [], 0
    waiting = ledger.refill(work, workers, now)
    while waiting or running:
        while waiting and len(running) < workers:
            chunk = waiting.pop(0)
            heapq.heappush(running, (now + len(chunk) * step_seconds, chunk.start, chunk))
        now, _, chunk = heapq.heappop(running)
        ledger.settle(chunk, len(chunk), len(chunk) * step_seconds)
        waiting += ledger.refill(work, workers, now)
        yield now, chunk, ledger


@pytest.mark.parametrize("step_seconds", [0.0002, 0.02, 0.5])
def test_chunks_take_a_second_and_all_workers_end_together(step_seconds):
    work = Listing.parse({"steps": round(400 / step_seconds)})
    ends = [(now, len(chunk) * step_seconds) for now, chunk, _ in simulate(work, 8, step_seconds)]
    assert max(seconds for _, seconds in ends) == pytest.approx(1)
    assert len(ends) < 450
    assert ends[-1][0] < 400 / 8 + 0.6


def test_the_time_left_is_estimated():
    work = Listing.parse({"steps": 400_000})
    for now, _, ledger in simulate(work, 4, 0.001):
        if now > 10:
            assert ledger.progress(work, now)["seconds_left"] == pytest.approx(100 - now, 0.1, 1)


def test_a_time_limit_shorter_than_a_step_gives_each_worker_one():
    *_, (now, _, ledger) = simulate(Listing.parse({"steps": 10**9, "seconds": 0.1}), 3, 2)
    assert (now, ledger.done) == (2, 3)


@pytest.mark.parametrize("workers", [1, 2, 50])
def test_a_time_limit_is_met_with_no_gap_in_the_steps(workers):
    work = Listing.parse({"steps": 10**9, "seconds": 10})
    *_, (now, _, ledger) = simulate(work, workers, 0.6)
    assert 9.3 < now < 11
    assert ledger.finished_spans() == [range(ledger.done)]
    assert ledger.done > 0.9 * workers * 10 / 0.6

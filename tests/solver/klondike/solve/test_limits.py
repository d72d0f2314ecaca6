"""A search that is cut short says `unknown`, and why."""

import threading

import pytest

from solver.budget import Budget
from solver.klondike.formats import read_game
from solver.klondike.solve import Goal, solve
from solver.klondike.solve.search import NO_SHORTCUTS, Halt, search
from tests.support.known_verdicts import known_verdicts

HARD = read_game("solvitaire:8846", rules={"draw": 3}).game
"""Lost, after millions of states; with no shortcuts, far more than any test could visit."""


@pytest.mark.parametrize(
    ("budget", "cause"),
    [
        (Budget(seconds=0), "the time limit"),
        (Budget(states=1000), "the state limit"),
        (Budget(states=0), "the state limit"),
        (Budget(memory_bytes=50_000), "the memory limit"),
        (Budget(memory_bytes=0), "the memory limit"),
    ],
)
@pytest.mark.sanitized
def test_a_spent_budget_names_its_limit(budget, cause):
    answer = solve(HARD, Goal.VERDICT, budget)
    assert answer.verdict == "unknown"
    assert cause in answer.reason


def test_the_state_limit_is_exact():
    assert search(HARD, Budget(states=12_345)).states == 12_345


def test_the_deadline_ends_a_running_search():
    assert search(HARD, Budget(seconds=0.05), shortcuts=NO_SHORTCUTS).halt is Halt.TIME


def test_another_thread_can_stop_a_running_search():
    budget = Budget(seconds=60)
    timer = threading.Timer(0.05, budget.stop.set)  # It could never run if the GIL were held.
    timer.start()
    assert search(HARD, budget, shortcuts=NO_SHORTCUTS).halt is Halt.STOPPED


@pytest.mark.parametrize("name", ["states", "memory_bytes"])
def test_no_limit_gives_a_wrong_verdict(name):
    limits = {"states": (3, 20, 70, 300, 2000), "memory_bytes": (9_000, 18_000, 24_000, 60_000)}
    found = set()
    for game, verdict, _ in known_verdicts():
        for limit in limits[name]:
            finding = search(game, Budget(**{name: limit}), first_round=2)
            assert finding.verdict in (verdict, "unknown")
            found.add(finding.verdict)
    assert len(found) == 3

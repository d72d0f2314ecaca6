"""The functions of `import solver`."""

import csv
import subprocess
import sys

import pytest

import solver
from solver.budget import StopFlag
from solver.errors import InputError
from tests.support.processes import environment

RULES = {"draw": 3, "passes": 3}


def test_importing_a_module_loads_no_kernel():
    code = "import sys, solver.errors; assert not [m for m in sys.modules if '_engine' in m]"
    subprocess.run([sys.executable, "-c", code], env=environment(), check=True)


def test_the_library_s_own_values_can_be_given_back():
    [deal] = solver.deals(seed=1, solutions=True, **RULES).deals
    assert solver.solve(deal.game, moves=deal.solution).game.position.is_won
    assert solver.solve(deal.game, passes=None, goal="verdict").game.rules.passes is None
    assert solver.hint(deal.game.position).game.rules.draw == 1
    assert [item["passes"] for item in solver.batch([deal.game, deal.game.position]).items] == [
        3,
        None,
    ]


def test_items_are_flat_and_read_back_from_a_table(tmp_path):
    first, path = solver.batch("greenfelt:1-20", states=300, **RULES), tmp_path / "items.csv"
    assert not [v for item in first.items for v in item.values() if isinstance(v, dict | list)]
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(first.items[0]))
        writer.writeheader()
        writer.writerows(first.items)
    again = solver.batch(path, states=300).items
    assert [{**item, "line": None, "position": None} for item in again] == first.items


def test_a_random_deal_keeps_its_number():
    result = solver.solve("random", goal="verdict")
    assert result.to_json()["deal"] == result.deal
    assert solver.solve(result.deal, goal="verdict").game == result.game


def test_progress_is_reported_and_a_stop_keeps_what_is_done():
    stop, seen = StopFlag(), []

    def note(progress):
        seen.append(progress)
        if progress.done == 3:
            stop.set()

    assert solver.batch("kpat:1-99", progress=note, stop=stop).deals == 3
    assert seen == [(done, 99, "deals") for done in (1, 2, 3)]
    assert solver.solve("solvitaire:7", stop=stop).verdict == "unknown"


def test_each_better_solution_is_reported_with_its_deal():
    seen = []
    best = solver.solve("solvitaire:11", goal="shortest", states=100_000, progress=seen.append)
    assert len(seen[0].solution) > len(best.solution)
    assert {result.deal for result in seen} == {"solvitaire:11"}


def test_a_warning_points_at_the_caller():
    for call in (
        lambda: solver.solve("kpat:2", draw=3, preset="windows"),
        lambda: solver.simulate("J-/K-"),
    ):
        with pytest.warns(UserWarning, match="KPat lets no card|not one whole pack") as caught:
            call()
        assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: solver.solve("kpat:2", drew=3), "did you mean 'draw'"),
        (lambda: solver.solve("kpat:2", seconds=float("nan")), "^seconds: must be a number"),
        (lambda: solver.hint("kpat:2", states="9"), "states: must be a whole number"),
        (lambda: solver.deals(2.5), "count: must be a whole number"),
        (lambda: solver.deals(offset=4), "seed: is required with an offset"),
        (lambda: solver.batch("deals.csv"), "range: must be written like"),
        (lambda: solver.batch({"deal": "kpat:1"}), "deals: must be a range, a Path, or a list"),
        (lambda: solver.survey(10, pack="french"), "pack: must be one of"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(InputError, match=message):
        call()

import pytest

from solver.klondike.solve import Goal
from tests.support.examples import DEAL, LOST_DEAL

SOLVE, HINT, POSITION = (f"/v1/klondike/{name}" for name in ("solve", "hint", "position"))
TABLE_GAME = {"draw": 3, "passes": None, "partial_runs": False, "foundation_to_tableau": False}


@pytest.mark.parametrize("rules", [{}, TABLE_GAME])
def test_a_solution_sent_back_as_it_came_wins(client, rules):
    result = client.result(SOLVE, {"deal": DEAL, "rules": rules})
    assert result["verdict"] == "winnable"
    assert rules.items() <= result["rules"].items()
    replay = {"deal": result["position"], "rules": result["rules"], "moves": result["solution"]}
    assert client.post(POSITION, replay).json["won"]


@pytest.mark.parametrize("goal", Goal)
def test_every_goal_gives_the_verdict(client, goal):
    request = {"deal": DEAL, "goal": goal, "limits": {"states": 100_000}}
    assert client.result(SOLVE, request)["verdict"] == "winnable"


def test_a_lost_deal_has_no_solution(client):
    result = client.result(SOLVE, {"deal": LOST_DEAL})
    assert (result["verdict"], result["solution"]) == ("unwinnable", None)


@pytest.mark.parametrize("path", [SOLVE, HINT])
def test_a_spent_budget_is_a_job_that_succeeded(client, path):
    assert client.result(path, {"deal": DEAL, "limits": {"states": 1}})["verdict"] == "unknown"


@pytest.mark.parametrize("path", [SOLVE, HINT])
def test_the_answer_is_about_the_named_deal_after_its_moves(client, path):
    result = client.result(path, {"deal": "random", "moves": ["draw"], "limits": {"states": 999}})
    shown = client.post(POSITION, {"deal": result["deal"], "moves": ["draw"]}).json
    assert result["position"] == shown["position"]


def test_a_client_that_follows_hints_and_keeps_no_state_wins(client):
    table = client.post(POSITION, {"deal": DEAL}).json
    for _ in range(200):
        hint = client.result(HINT, {"deal": table["text"]})
        if hint["move"] is None:
            break
        table = client.post(POSITION, {"deal": table["text"], "moves": hint["steps"]}).json
    assert table["won"]


def test_a_solve_with_unseen_cards_is_refused_before_it_is_queued(idle_client, store):
    problem = idle_client.refusal(SOLVE, {"deal": DEAL.replace("KD", "??")})
    assert (problem["type"], problem["field"]) == ("urn:dealwise:problem:unseen-card", "deal")
    assert store.redis.dbsize() == 0

import pytest

from tests.support.examples import DEAL, LOST_DEAL

SOLVE, HINT, DEALS = (f"/v1/klondike/{name}" for name in ("solve", "hint", "deals"))
STOCK_UNSEEN = " ".join(DEAL.split()[:28] + ["??"] * 24)


@pytest.mark.parametrize("asked", [{"deal": DEAL, "peek": False}, {"deal": STOCK_UNSEEN}])
def test_a_fair_hint_has_chances_and_shows_no_face_down_card(client, asked):
    result = client.result(HINT, {**asked, "seed": 7, "samples": 40})
    assert result["seed"] == 7
    for rated in result, *result["options"]:
        assert "verdict" not in rated
        assert rated["interval"]["low"] <= rated["win_chance"] <= rated["interval"]["high"]
        assert rated["samples"] <= 40
    assert {card for column in result["position"]["tableau"] for card in column["down"]} == {"??"}


def test_the_same_request_gets_the_same_fair_hint(client):
    first, second = (client.result(HINT, {"deal": DEAL, "peek": False}) for _ in range(2))
    assert {**first, "stats": None} == {**second, "stats": None}


def test_a_graded_deal_is_solved_with_the_same_grade(client):
    asked = {"count": 2, "difficulty": "medium", "seed": 1, "rules": {"draw": 3}}
    result = client.result(DEALS, asked)
    assert len(result["deals"]) == 2
    for deal in result["deals"]:
        solved = client.result(SOLVE, {"deal": deal["cards"], "rules": {"draw": 3}, "grade": True})
        assert solved["grade"].items() <= deal.items()


def test_a_seed_that_was_left_out_is_reported_and_repeats_the_deals(client):
    first = client.result(DEALS, {})
    assert len(first["deals"]) == 1
    assert client.result(DEALS, {"seed": first["seed"]})["deals"] == first["deals"]


def test_deals_that_are_too_rare_end_with_the_time(client):
    asked = {"count": 1000, "difficulty": "easy", "seed": 1, "rules": {"draw": 7, "passes": 1}}
    result = client.result(DEALS, {**asked, "limits": {"seconds": 0.05}})
    assert len(result["deals"]) < 1000
    assert not result["complete"]


def test_only_a_winnable_game_has_a_grade_and_only_on_request(client):
    assert client.result(SOLVE, {"deal": LOST_DEAL, "grade": True})["grade"] is None
    assert "grade" not in client.result(SOLVE, {"deal": DEAL})


@pytest.mark.parametrize(
    ("path", "body", "field"),
    [
        (DEALS, {"count": 1001}, "count"),
        (DEALS, {"count": 0}, "count"),
        (DEALS, {"difficulty": "brutal"}, "difficulty"),
        (DEALS, {"rules": {"draw": 8}}, "rules.draw"),
        (HINT, {"deal": DEAL, "peek": "no"}, "peek"),
        (HINT, {"deal": DEAL, "samples": 0}, "samples"),
        (HINT, {"deal": DEAL, "seed": -1}, "seed"),
    ],
)
def test_bad_input_is_refused(idle_client, path, body, field):
    assert idle_client.refusal(path, body)["field"] == field

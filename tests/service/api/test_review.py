from tests.support.examples import DEAL

REVIEW = "/v1/klondike/review"
GAME = {"deal": "solvitaire:54", "rules": {"draw": 3}}


def test_the_better_move_can_be_sent_back_and_keeps_the_win(client):
    result = client.result(REVIEW, {**GAME, "moves": ["AS-f", "6C-t7", "draw"]})
    assert result["losing_move"] == 1
    assert result["verdicts"] == ["winnable", "unwinnable", "unwinnable"]
    again = client.result(REVIEW, {**GAME, "moves": ["AS-f", result["better"]]})
    assert (again["losing_move"], again["verdicts"]) == (None, ["winnable", "winnable"])


def test_a_review_with_unseen_cards_is_refused_before_it_is_queued(idle_client):
    assert idle_client.refusal(REVIEW, {"deal": DEAL.replace("KD", "??")})["field"] == "deal"

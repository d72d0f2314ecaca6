"""Each answer that explains a loss gives its cause as data too."""

import pytest

from solver.cards import UNSEEN
from solver.klondike.formats import read_game
from solver.klondike.game import Game
from solver.klondike.hint import hint
from solver.klondike.odds import odds
from solver.klondike.position import Column
from solver.klondike.review import review
from solver.klondike.solve import Goal, solve

LOST = read_game("solvitaire:1", rules={"draw": 3}).game
CAUSE = {
    "code": "chain",
    "text": "JD can never leave column 7. It needs a free black queen, as it cannot go home before "
    "5D. QC and QS need a free red king to enter the tableau. 5D, KD and KH lie under JD.",
    "cards": [
        {"card": "JD", "pile": "t7", "index": 6},
        {"card": "5D", "pile": "t7", "index": 1},
        {"card": "QC", "pile": "stock", "index": 16},
        {"card": "QS", "pile": "stock", "index": 15},
        {"card": "KD", "pile": "t7", "index": 2},
        {"card": "KH", "pile": "t7", "index": 5},
    ],
    "by_eye": True,
}
ANSWERS = {
    "solve": solve,
    "furthest": lambda game: solve(game, Goal.FURTHEST),
    "hint": hint,
    "undo": lambda game: hint(game, undo=True),
    "odds": odds,
    "review": lambda game: review(game, ()),
}


def hiding(game, is_hidden):
    def hide(pile):
        return tuple(UNSEEN if is_hidden(str(card)) else card for card in pile)

    tableau = tuple(Column(hide(down), up) for down, up in game.position.tableau)
    return Game(game.position._replace(tableau=tableau), game.rules)


@pytest.mark.parametrize("question", ANSWERS)
def test_the_chain_is_followed_to_the_red_kings(question):
    answer = ANSWERS[question](LOST).to_json()
    assert answer["cause"] == CAUSE
    assert CAUSE["text"] in answer["reason"]


@pytest.mark.parametrize("question", ANSWERS)
def test_a_game_that_can_be_won_has_no_cause(question):
    assert ANSWERS[question](read_game("solvitaire:2").game).to_json()["cause"] is None


@pytest.mark.parametrize("question", ["undo", "odds"])
def test_the_chain_is_given_if_it_needs_none_of_the_unseen_cards(question):
    game = hiding(LOST, lambda name: name in ("2H", "7S", "2C"))
    assert ANSWERS[question](game).to_json()["cause"] == CAUSE


@pytest.mark.parametrize("question", ["hint", "undo", "odds"])
def test_an_unseen_card_is_not_named_even_if_it_is_the_only_one(question):
    answer = ANSWERS[question](hiding(LOST, lambda name: name == "KH"))
    assert answer.cause.code == "exhausted"
    assert "KH" not in answer.reason


def test_a_fair_hint_gives_no_cause_that_rests_on_face_down_cards():
    assert hint(LOST, peek=False, samples=4).cause is None


def test_a_verdict_spends_no_time_on_a_chain():
    assert solve(LOST, Goal.VERDICT).to_json()["cause"] == {
        "code": "exhausted",
        "text": "Every line of play was tried, and none wins.",
        "cards": [],
        "by_eye": False,
    }

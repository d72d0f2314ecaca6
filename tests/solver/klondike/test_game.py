import pytest

from solver.cards import UNSEEN
from solver.errors import IllegalMoveError, PositionError, UnseenCardError
from solver.klondike.game import Game
from solver.klondike.moves import DRAW, RECYCLE
from solver.klondike.rules import Rules
from tests.support.klondike_examples import ENDGAME, OPENING, cards, column, table


def test_a_game_is_checked_when_it_is_made():
    with pytest.raises(PositionError, match="1 cards found"):
        Game(table("AS"))


def test_moves_are_played_under_the_rules_of_the_game():
    game = Game(OPENING, Rules(draw=3)).after([DRAW])
    assert game.position.waste == cards("TC TS AD")
    assert {move.notation for move in game.legal_moves()} >= {"AD-f", "draw"}
    with pytest.raises(IllegalMoveError):
        game.after([RECYCLE])


@pytest.mark.parametrize(
    "change",
    [
        {"stock": (UNSEEN, UNSEEN)},
        {"waste": cards("?? JH TS")},
        {"tableau": (ENDGAME.tableau[0], column("?? / QS"), *ENDGAME.tableau[2:])},
    ],
)
def test_an_unseen_card_is_noticed_in_any_pile(change):
    assert not Game(ENDGAME).has_unseen
    with pytest.raises(UnseenCardError, match="ask for a hint"):
        Game(ENDGAME._replace(**change)).require_all_seen()

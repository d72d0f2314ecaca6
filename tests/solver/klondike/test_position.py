import pytest

from solver.cards import PACK
from solver.errors import PositionError
from solver.klondike.position import Position, fits_on
from tests.support.klondike_examples import CARDS, ENDGAME, OPENING, cards, table


def test_cards_are_dealt_row_by_row():
    assert Position.deal(cards(CARDS)) == Position.deal(list(cards(CARDS))) == OPENING


@pytest.mark.parametrize("count", [0, 51, 53])
def test_a_deal_takes_52_cards(count):
    with pytest.raises(PositionError, match=f"{count} cards found, 52 needed"):
        Position.deal((PACK * 2)[:count])


@pytest.mark.parametrize(
    ("pair", "fits"), [("9H TS", True), ("9C TD", True), ("9H TD", False), ("TS 9H", False)]
)
def test_columns_go_down_in_alternating_colours(pair, fits):
    assert fits_on(*cards(pair)) is fits


def test_cards_include_those_at_home():
    assert sorted(ENDGAME.cards()) == sorted(PACK)


def test_a_game_is_won_with_all_four_kings_home():
    assert table(home=(13, 13, 13, 13)).is_won
    assert not table("KS", home=(13, 13, 13, 12)).is_won


def test_json():
    document = ENDGAME.to_json()
    assert document.pop("tableau")[2:4] == [
        {"down": [], "up": []},
        {"down": ["KH"], "up": ["QC", "JD"]},
    ]
    assert document == {
        "stock": ["KC", "QD"],
        "waste": ["JC", "JH", "TS"],
        "foundations": {"C": 10, "D": 10, "H": 10, "S": 9},
        "current_pass": 1,
    }

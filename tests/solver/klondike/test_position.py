import re

import pytest

from solver.cards import PACK, Card
from solver.errors import PositionError
from solver.klondike.game import Game
from solver.klondike.position import Position, check_pack, check_position
from solver.klondike.rules import Rules, fits_on
from tests.support.klondike_examples import CARDS, ENDGAME, OPENING, cards, column, table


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


def with_columns(position, **columns):
    tableau = [
        column(columns[f"t{n}"]) if f"t{n}" in columns else old
        for n, old in enumerate(position.tableau, 1)
    ]
    return position._replace(tableau=tuple(tableau))


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        (Position.deal(cards(CARDS.replace("7D", "7H"))), "7H appears twice, 7D is missing"),
        (ENDGAME._replace(stock=()), "50 cards found, 52 needed, KC QD are missing"),
        (ENDGAME._replace(stock=cards("?? ?? ??")), "53 cards found, 52 needed"),
        (ENDGAME._replace(stock=cards("KS ??")), "KS appears twice"),
        (ENDGAME._replace(tableau=ENDGAME.tableau[:6]), "6 columns found, 7 needed"),
        (ENDGAME._replace(foundations=(10, 10, 10)), "3 foundations found, 4 needed"),
        (ENDGAME._replace(foundations=(14, 0, 0, 0)), "foundation C must hold 0 to 13 cards"),
        (with_columns(ENDGAME, t2="KD QS /"), "column 2 has no face-up card"),
        (with_columns(ENDGAME, t2="KD / ??"), "column 2 has ?? face up"),
        (with_columns(ENDGAME, t1="KS JS QH"), "column 1 are not a run: JS cannot lie on KS"),
        (with_columns(OPENING, t2="7H 5D / 9H", t4="QH 5S / 8C"), "0, 2, 2, 2, 4, 5, 6 cards"),
        (with_columns(OPENING, t1="")._replace(waste=cards("5C")), "stock and waste hold 25"),
        (ENDGAME._replace(waste=cards("JC JH ??")), "the top of the waste is ??"),
        (ENDGAME._replace(current_pass=0), "current_pass must be at least 1"),
        (ENDGAME._replace(current_pass=4), "current_pass is 4, but the rules allow only 3"),
    ],
)
def test_what_makes_a_position_impossible(position, cause):
    with pytest.raises(PositionError, match=re.escape(cause)):
        check_position(position, Rules(passes=3))


@pytest.mark.parametrize(
    "position",
    [with_columns(OPENING, t2="7H 2D / 9H", t3="9S / AC"), ENDGAME._replace(current_pass=3)],
    ids=["columns in another order", "the last pass"],
)
def test_what_is_only_just_possible(position):
    assert Game(position, Rules(passes=3)).position == position


def test_a_made_up_card():
    with pytest.raises(PositionError, match="is not a card"):
        check_pack([*PACK[1:], Card(14, "S")])


def test_a_pack_given_twice_gets_a_short_message():
    with pytest.raises(PositionError) as caught:
        check_pack(PACK * 2)
    assert caught.value.cause == (
        "104 cards found, 52 needed, AC appears twice, 2C appears twice, 3C appears twice, "
        "4C appears twice, 5C appears twice, 47 other cards are repeated"
    )

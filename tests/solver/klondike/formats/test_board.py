import re

import pytest

from solver.klondike.formats import read_column, read_game, read_pile, write_position
from solver.klondike.formats.files import read_entries
from tests.support.klondike_examples import ENDGAME, OPENING, cards, column, table
from tests.support.written_deals import (
    PILES,
    PYSOL,
    PYSOL_ENDGAME,
    STOCK,
    assert_read_as,
    brief,
    refusal,
)

TYPED = """Column 1: KS QH
Column 2: 1 hidden, 9H
Column 3: 2 hidden, 4C
Column 4: 3 hidden, 8C 7D
Column 5: empty
Column 6: 5 hidden, 6S
Column 7: 6 hidden, KH
Foundations: 2D AC
Waste: 4 hidden, JC
Stock: 19 cards"""
MIDGAME = table(
    *("KS QH", "?? / 9H", "?? ?? / 4C", "?? ?? ?? / 8C 7D", ""),
    *("?? " * 5 + "/ 6S", "?? " * 6 + "/ KH"),
    stock="?? " * 19,
    waste="?? ?? ?? ?? JC",
    home=(1, 2, 0, 0),
)


@pytest.mark.parametrize(
    "deal",
    [
        PYSOL,
        PYSOL.replace("\n", "\n\n"),
        PYSOL.replace("\n", "\\n"),
        PYSOL.replace("<", "&lt;").replace(">", "&gt;"),
        PYSOL.replace("> ", ">").lower(),
        PYSOL.replace("<", "").replace(">", ""),
    ],
)
def test_a_fresh_deal(deal):
    assert_read_as(deal, "pysol", OPENING)


def test_a_fresh_deal_without_brackets_may_name_only_some_face_down_cards():
    board = PYSOL.replace("<", "").replace(">", "").replace("2D 9S", "2D ??")
    assert read_game(board).game.position.tableau[2] == column("2D ?? / AC")


@pytest.mark.parametrize("label", ["nolaT", "naloT"])
def test_ksolve_s_reversed_board_has_each_column_s_face_up_card_first(label):
    columns = [" ".join(name[::-1].lower() for name in pile[::-1]) for pile in PILES]
    board = "\n".join([f"{label}: {STOCK}", *columns])
    assert_read_as(board, "pysol", OPENING)
    entries = read_entries(f"# one\n{board}\n# two\n{board}".encode())
    assert [entry.read().game.position for entry in entries] == [OPENING] * 2


@pytest.mark.parametrize(
    "board",
    [
        TYPED,
        TYPED.lower().replace("hidden,", "face down +"),
        TYPED.replace("Column ", "").replace("19 cards", "19"),
        TYPED.replace("Column", "Tableau").replace("hidden,", "hidden |"),
        TYPED.replace("2D AC", "H-0 C-A D-2 S-0").replace("Stock: 19 cards", "Talon: 19 unseen"),
        TYPED.replace("2D AC", "AD 2D - AC -").replace("Stock:", "Stock"),
        TYPED.replace("4 hidden, JC", "JC"),
        re.sub(r"(. hidden), (.*)", r"\2 (\1)", TYPED),
        re.sub(r"(.) hidden,", lambda count: "?? " * int(count[1]), TYPED),
        re.sub("Column .: ", "", TYPED),
        re.sub("Column (.):", r"\1.", TYPED).replace("\n", "\n\n"),
        "\n".join([*TYPED.split("\n")[:6:-1], "Tableau:", *TYPED.split("\n")[:7]]),
    ],
    ids=range(12),
)
def test_a_board_as_a_player_types_it(board):
    assert_read_as(board, "pysol", MIDGAME)
    entries = read_entries(f"My games\n{board}\n\n{board}\npysolfc:24".encode())
    assert [entry.read().game.position for entry in entries] == [MIDGAME, MIDGAME, OPENING]


def test_a_stock_that_the_player_knows_in_part():
    board = TYPED.replace("Stock: 19 cards", "Talon: 2S 3S, 16 hidden, 4S")
    assert read_game(board).game.position.stock == cards(f"2S 3S {'?? ' * 16} 4S")


def test_one_column_or_pile():
    assert read_column("9H 8S (2 hidden)") == column("?? ?? / 9H 8S")
    assert read_column("<KD> QS") == column("KD / QS")
    assert read_column("empty") == read_column("") == column("")
    assert read_pile("2 cards") == read_pile("2 hidden") == cards("?? ??")


def test_a_fresh_deal_is_written_as_klondike_solver_loads_it():
    board = write_position(OPENING, "pysol")
    assert board == PYSOL.strip().replace("\n", "\n: ")
    assert len(board) >= 211  # Given less, it solves an unshuffled pack.
    assert write_position(ENDGAME, "pysol") == PYSOL_ENDGAME.replace("C-10", "C-T")


@pytest.mark.parametrize(
    ("deal", "message"),
    [
        (PYSOL.replace("Talon: ", ""), "the stock needs its label"),
        (PYSOL.replace("9H", "9X"), "deal: line 3 of the board: '9X' (card 1) is not a card"),
        (PYSOL.replace("5C\n", ""), "6 columns found, 7 needed"),
        (PYSOL.replace("<9S> AC", "9S <AC>"), "line 4 of the board: 9S is face up, but lies under"),
        (PYSOL + "Talon:", "gives the stock twice"),
        (PYSOL_ENDGAME.replace("C-10", "c-Ten"), "'c-Ten' (card 2, after TH) is not a card"),
        (PYSOL.replace("Talon", "Stock"), "write 'Talon:' for 'Stock:'"),
        (TYPED.replace("Column 5: empty\n", ""), "6 columns found"),
        (TYPED.replace("Column 5", "Column 4"), "the columns must be in order"),
        (TYPED.replace("19 cards", "18 cards"), "51 cards found, 52 needed"),
        (TYPED.replace("4 hidden, ", "").replace("Foundations: 2D AC\n", ""), "45 cards found"),
        (TYPED.replace("4 hidden, JC", "JC 2S (3 hidden)"), "the top of the waste is ??"),
        (TYPED.replace("8C 7D", "7D 8C"), "column 4 are not a run"),
        (PYSOL_ENDGAME.replace("<==", ""), "Talon: waste ==> stock <=="),
        (PYSOL_ENDGAME.replace("C-10", "H-10"), "this one holds TH TH"),
    ],
    ids=brief,
)
def test_a_refusal_names_the_cause_and_the_place(deal, message):
    assert message in refusal(deal)

"""Under a limit of passes, a game in progress must say which pass it is in."""

import json

import pytest

from solver.errors import ErrorCode, InputError
from solver.klondike.formats import read_game, write_position
from solver.klondike.formats.files import listed_entries, read_entries
from solver.klondike.rules import Rules
from tests.support.klondike_examples import CARDS, ENDGAME, table
from tests.support.written_deals import (
    DIGITS,
    LABELLED_ENDGAME,
    PYSOL,
    PYSOL_ENDGAME,
    TEXT_ENDGAME,
    brief,
    printed,
)

LIMIT = {"passes": 3}
WITHOUT_PASS = {key: value for key, value in ENDGAME.to_json().items() if key != "current_pass"}
OBJECTS = [WITHOUT_PASS, json.loads(write_position(ENDGAME, "solvitaire"))]
BOARDS = [
    PYSOL_ENDGAME,
    LABELLED_ENDGAME,
    printed(ENDGAME, hide=True),
    "0: TS JH JC\n1: JS QH KS\n2: QS -KD\n3:\n4: JD QC -KH\n5:\n6:\n7:\n8: KC QD\n"
    "9: TC\n10: TD\n11: TH\n12: 9S",
]


def pass_of(reading):
    return reading.game.position.current_pass


@pytest.mark.parametrize("deal", [*BOARDS, *OBJECTS], ids=brief)
def test_a_game_in_progress_is_refused_until_the_request_gives_its_pass(deal):
    with pytest.raises(InputError) as caught:
        read_game(deal, rules=LIMIT)
    assert (caught.value.field, caught.value.code) == ("current_pass", ErrorCode.PASS_NEEDED)
    assert pass_of(read_game(deal, rules=LIMIT, current_pass=2)) == 2
    assert pass_of(read_game(deal, rules={"passes": 1})) == pass_of(read_game(deal)) == 1


@pytest.mark.parametrize("board", BOARDS, ids=brief)
@pytest.mark.parametrize(
    "words", ["Pass: 2\n{}", "{}\npass 2", "{} (pass 2)", "{}\ncurrent_pass=2"]
)
def test_any_text_may_say_its_pass(board, words):
    assert pass_of(read_game(words.format(board), rules=LIMIT)) == 2


@pytest.mark.parametrize("board", BOARDS, ids=brief)
@pytest.mark.parametrize("words", [", pass {}\n", "\nPass: {}\n"])
def test_each_board_of_a_file_has_its_own_pass(board, words):
    file = "\n".join(board.replace("\n", words.format(number), 1) for number in (3, 2))
    entries = read_entries(file.encode())
    assert [pass_of(entry.read(rules=LIMIT)) for entry in entries] == [3, 2]


def test_a_pass_between_two_boards_goes_to_neither():
    entries = list(read_entries(f"{PYSOL_ENDGAME}\nPass: 2\n{PYSOL_ENDGAME}".encode()))
    assert len(entries) == 3
    for entry in entries:
        with pytest.raises(InputError, match=r"pass after (a|the) board's stock"):
            entry.read(rules=LIMIT)


@pytest.mark.parametrize("deal", OBJECTS, ids=["position", "solvitaire"])
def test_json_and_tables_give_the_pass_by_name(deal):
    cell = json.dumps(deal).replace('"', '""')
    files = [
        json.dumps(deal | {"current_pass": 2}),
        json.dumps({"deal": deal, "current_pass": 2}),
        json.dumps({"deals": [deal], "current_pass": 2}),
        f'deal,Current pass\n"{cell}",2',
    ]
    entries = [entry for file in files for entry in read_entries(file.encode())]
    entries += listed_entries([{"deal": deal, "current_pass": 2}])
    assert [pass_of(entry.read(rules=LIMIT)) for entry in entries] == [2] * 5


NO_STOCK = write_position(table("KS", home=(13, 13, 13, 12)), "pysol")


@pytest.mark.parametrize(
    "deal", [CARDS, DIGITS, PYSOL, "kpat:1", TEXT_ENDGAME, NO_STOCK], ids=brief
)
def test_no_pass_is_asked_for_where_it_is_known_or_makes_no_difference(deal):
    assert pass_of(read_game(deal, rules=LIMIT)) == 1


def test_the_request_s_pass_wins_and_is_checked():
    assert pass_of(read_game(TEXT_ENDGAME, rules=LIMIT, current_pass=3)) == 3
    with pytest.raises(InputError, match="the rules allow only 3"):
        read_game(PYSOL_ENDGAME, rules=LIMIT, current_pass=4)


def test_assumed_defaults_are_the_first_pass_and_no_preset():
    file = f"{PYSOL_ENDGAME}\nkpat:1\n{TEXT_ENDGAME[:-1]}2".encode()
    rules = {"draw": 3, **LIMIT}
    readings = [entry.read(rules=rules, assume_defaults=True) for entry in read_entries(file)]
    assert list(map(pass_of, readings)) == [1, 1, 2]
    assert {reading.game.rules for reading in readings} == {Rules(3, 3)}

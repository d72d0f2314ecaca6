import json
import random

import pytest

from solver.errors import IllegalMoveError, InputError, UnseenCardError
from solver.klondike.formats import read_game, write_letters
from solver.klondike.game import Game
from solver.klondike.moves import DRAW, RECYCLE
from solver.klondike.rules import Rules
from tests.support.klondike_examples import CARDS, ENDGAME, OPENING, cards

NOTATION = ["AC-f", "8C-t2", "7D-t2", "draw", "draw", "draw", "AD-f"]
HOME = {"action": "move", "card": "AC", "from": "t3", "to": "foundation"}


@pytest.mark.parametrize(
    "moves",
    [
        NOTATION,
        " ".join(NOTATION),
        ",\r\n".join(NOTATION).swapcase(),
        json.dumps(NOTATION),
        [HOME, "8♣ -> t2", "7D\u2013t2", {"action": "draw"}, "Draw", "draw", "AD-foundation"],
        "HB IG JG @@@AC",
        "hbigj\ng@@@ac",
        ["HB", "IG", "JG", "@@@AC"],
    ],
)
def test_every_way_of_writing_the_same_moves(moves):
    reading = read_game(CARDS, moves=moves)
    assert [move.notation for move in reading.moves] == NOTATION
    assert reading.start == Game(OPENING)
    assert reading.game == reading.start.after(reading.moves)
    assert write_letters(reading.start, reading.moves) == "HB IG JG @@@AC"


@pytest.mark.parametrize("moves", [None, [], "", " "])
def test_no_moves(moves):
    assert read_game(CARDS, moves=moves) == read_game(CARDS)


def test_letters_put_spades_before_hearts():
    reading = read_game(ENDGAME.to_json(), moves="AD AE AB")
    assert [move.notation for move in reading.moves] == ["TS-f", "JH-f", "JC-f"]


def test_a_letter_draw_recycles_an_empty_stock():
    reading = read_game(ENDGAME.to_json(), moves="@@@")
    assert reading.moves == (DRAW, DRAW, RECYCLE, DRAW)
    assert reading.game.position.waste == cards("JC")


@pytest.mark.parametrize("seed", range(12))
def test_any_line_of_play_can_be_sent_back_as_it_came(seed):
    rng = random.Random(seed)
    game = start = read_game(f"kpat:{seed + 1}", rules={"draw": 1 + seed % 3}).game
    moves = []
    while game.legal_moves() and (len(moves) < 150 or moves[-1] is not DRAW) and len(moves) < 400:
        moves.append(rng.choice(game.legal_moves()))
        game = game.after(moves[-1:])
    for written in (
        [move.to_json() for move in moves],
        [move.notation for move in moves],
        write_letters(start, moves),
    ):
        reading = read_game(start.position.to_json(), moves=written, rules=start.rules.to_json())
        assert reading.game == game


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        (5, "moves: must be a list, not 5"),
        (HOME, "moves: must be a list, not an object"),
        (["draw", 5], "moves[1]: must be a move"),
        ("draw AC-t8", "moves[1]: 'AC-t8' is not a move"),
        (["draw", "HB"], "moves[1]: 'HB' is not a move"),
        (["AX-f"], "moves[0]: 'AX-f' is not a move"),
        (["draw", "AH-f"], "moves[1]: AH-f is not legal: AH is not face up"),
        ("draw draw TC-t1", "moves[2]: TC-t1 is not legal: TC is not on top of the waste"),
        (["9H-t1"], "moves[0]: 9H-t1 is not legal: 9H cannot lie on 5C"),
        (["??-t1"], "an unseen card cannot be played"),
        (["recycle"], "moves[0]: recycle is not legal: the stock is not empty yet"),
        ([{}], "moves[0].action: is required"),
        ([{"action": "flip"}], "moves[0].action: must be one of draw, recycle, move"),
        ([{"action": "draw", "card": "AS"}], "moves[0]: unknown key 'card'"),
        ([HOME | {"from": "t1"}], "AC is not face up in column 1"),
        ([HOME | {"to": "waste"}], "moves[0].to: must be one of t1"),
        ([HOME | {"from": ["t3"]}], "moves[0].from: must be one of t1"),
        (
            [HOME | {"notation": "draw"}],
            "moves[0].notation: is 'draw', but the other keys say AC-f",
        ),
        ("HB I", "moves[1]: 'I' is half a move"),
        ("HC", "HC puts AC on another suit's foundation"),
        ("AF", "AF takes a card from the waste, which is empty"),
        ("HB CF", "moves[1]: CF takes a card from the foundation, which is empty"),
    ],
)
def test_a_bad_move_is_named(moves, message):
    with pytest.raises(InputError) as caught:
        read_game(CARDS, moves=moves)
    assert message in str(caught.value)


def test_a_move_cannot_turn_up_an_unseen_card():
    with pytest.raises(UnseenCardError) as caught:
        read_game(CARDS.replace("9S", "??"), moves=["draw", "AC-f"])
    assert caught.value.field == "moves[1]"


def test_only_legal_moves_are_written():
    with pytest.raises(IllegalMoveError):
        write_letters(Game(OPENING, Rules()), [RECYCLE])

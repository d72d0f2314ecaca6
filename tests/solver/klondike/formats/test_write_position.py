import re
from dataclasses import replace

import pytest
from hypothesis import given, settings

from solver.cards import UNSEEN
from solver.errors import InputError
from solver.klondike.formats import EXPORT_FORMATS, read_game, write_position
from solver.klondike.formats.files import read_entries
from solver.klondike.game import Game
from solver.klondike.rules import Rules
from tests.support.klondike_examples import ENDGAME, OPENING, positions


def formats_that_hold(position):
    is_fresh = (
        [(len(down), len(up)) for down, up in position.tableau] == [(n, 1) for n in range(7)]
        and len(position.stock) == 24
        and position.current_pass == 1
    )
    is_plain = UNSEEN not in position.cards() and position.current_pass == 1
    holds = {"cards": is_fresh, "digits": is_fresh and is_plain}
    holds |= {"pysol": is_plain, "solvitaire": is_plain, "position": True, "text": True}
    assert holds.keys() == set(EXPORT_FORMATS)
    return holds


@settings(max_examples=150)
@given(positions)
def test_a_position_survives_each_format_that_holds_it_and_the_rest_refuse(position):
    for format, holds in formats_that_hold(position).items():
        if holds:
            reading = read_game(write_position(position, format))
            assert (reading.game.position, reading.format) == (position, format)
        else:
            with pytest.raises(InputError, match="the text format"):
                write_position(position, format)
    assert re.fullmatch(r"[a-z][A-Za-z0-9.-]*[0-9]", write_position(position, "text"))


def test_the_pass_is_left_out_only_where_it_means_nothing():
    later = ENDGAME._replace(current_pass=2)
    assert write_position(later, "pysol", Rules()) == write_position(ENDGAME, "pysol")
    assert write_position(later, "text", Rules()).endswith(".2")
    with pytest.raises(InputError, match="cannot hold the current pass"):
        write_position(later, "pysol", Rules(passes=3))


def test_an_unknown_format():
    with pytest.raises(InputError, match="format: must be one of cards, digits"):
        write_position(OPENING, "klondike-solver")


@pytest.mark.parametrize("format", ["text", "position"])
@pytest.mark.parametrize(
    "rules", [Rules(3), Rules(passes=1), Rules(2, 12, False, False), Rules(partial_runs=False)]
)
def test_our_own_formats_carry_rules_that_are_not_the_default(format, rules):
    text = write_position(ENDGAME, format, rules)
    [entry] = read_entries(text.encode())
    for reading in (read_game(text, default_draw=3), entry.read(default_draw=3)):
        assert (reading.game, reading.has_draw) == (Game(ENDGAME, rules), True)
    for reading in (read_game(text, rules={"draw": 5}), entry.read(rules={"draw": 5})):
        assert reading.game.rules == replace(rules, draw=5)
    assert read_game(text, rules={"preset": "windows"}).game.rules == Rules(rules.draw)
    assert write_position(ENDGAME, format, Rules()) == write_position(ENDGAME, format)

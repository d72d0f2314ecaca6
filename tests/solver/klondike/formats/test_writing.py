import re

import pytest
from hypothesis import given, settings

from solver.cards import UNSEEN
from solver.errors import InputError
from solver.klondike.formats import EXPORT_FORMATS, read_game, write_position
from solver.klondike.rules import Rules
from tests.support.klondike_examples import CARDS, ENDGAME, OPENING, cards, positions, table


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


def test_the_text_form_never_changes():
    position = ENDGAME._replace(stock=cards("?? QD"), current_pass=12)
    text = "k1.KSQHJS.KD-QS.0.KH-QCJD.0.0.0.XXQD.JCJHTS.TCTDTH9S.12"
    assert write_position(position, "text") == text
    assert read_game(text).game.position == position


def test_solvitaire_gets_its_own_spelling_of_ten():
    assert '"waste": ["JC", "JH", "10S"]' in write_position(ENDGAME, "solvitaire")


def test_cards_are_written_in_dealing_order():
    assert write_position(OPENING, "cards") == CARDS


def test_the_pass_is_left_out_only_where_it_means_nothing():
    later = ENDGAME._replace(current_pass=2)
    assert write_position(later, "pysol", Rules()) == write_position(ENDGAME, "pysol")
    assert write_position(later, "text", Rules()).endswith(".2")
    with pytest.raises(InputError, match="cannot hold the current pass"):
        write_position(later, "pysol", Rules(passes=3))


def test_a_table_of_runs_is_not_written_as_if_it_were_a_fresh_deal():
    runs = table(
        "AS",
        "3H 2S",
        "6D 5C 4D",
        "6H 5S 4H 3S",
        "KD QC JD TC 9D",
        "KH QS JH TS 9H 8S",
        "KC QD JC TD 9C 8D 7C",
    )
    rest = tuple(card for card in cards(CARDS) if card not in runs.cards())
    with pytest.raises(InputError, match="as a fresh deal"):
        write_position(runs._replace(stock=rest), "solvitaire")


def test_an_unknown_format():
    with pytest.raises(InputError, match="format: must be one of cards, digits"):
        write_position(OPENING, "klondike-solver")

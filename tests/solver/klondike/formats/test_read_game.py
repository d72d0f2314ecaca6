import json

import pytest

from solver.cards import UNSEEN
from solver.klondike.formats import FORMAT_NAMES, read_game, source_rules
from solver.klondike.formats._catalogue import FORMATS
from solver.klondike.rules import Rules
from tests.support.klondike_examples import (
    CARDS,
    ENDGAME,
    OPENING,
    wrapped,
)
from tests.support.kpat_saves import save
from tests.support.written_deals import (
    DIGITS,
    HOME,
    KLONDIKE_SOLVER,
    LABELLED,
    PILES,
    PYSOL,
    PYSOL_ENDGAME,
    SOLVITAIRE,
    SOLVITAIRE_ENDGAME,
    STOCK,
    TEXT_ENDGAME,
    brief,
    printed,
    refusal,
)


@pytest.mark.parametrize(
    "deal",
    [
        ENDGAME.to_json(),
        TEXT_ENDGAME,
        wrapped(TEXT_ENDGAME.lower(), 20) + ".",
        PYSOL_ENDGAME,
        "Foundations: H-T C-T D-T S-9\nKS QH JS\n<KD> QS\n\n<KH> QC JD\n\n\n\n"
        "Talon: TS JH JC ==> KC QD <==",
        SOLVITAIRE_ENDGAME | {"foundations": HOME},
        SOLVITAIRE_ENDGAME | {"foundation": [name for pile in HOME for name in pile]},
        SOLVITAIRE_ENDGAME | {"foundations": [pile[-1] for pile in HOME]},
        "0: TS JH JC\n1: JS QH KS\n2: QS -KD\n3:\n4: JD QC -KH\n5:\n6:\n7:\n8: -KC-QD\n"
        + "\n".join(f"{row}: {' '.join(pile[::-1])}" for row, pile in enumerate(HOME, 9)),
    ],
)
def test_the_order_of_every_pile_in_the_middle_of_a_game(deal):
    assert read_game(deal).game.position == ENDGAME


@pytest.mark.parametrize(
    "deal",
    [
        CARDS.replace("7H", "??"),
        CARDS.replace("7H", "\n##"),
        DIGITS.replace("051073", "051??"),
        DIGITS.replace("051073", "051???"),
        PYSOL.replace("<7H>", "<??>"),
        PYSOL.replace("<7H>", "XX"),
        KLONDIKE_SOLVER.replace("-7H", "?"),
        json.dumps(SOLVITAIRE).replace("7h", "??"),
        json.dumps(SOLVITAIRE | {"tableau piles": PILES}).replace("7H", "??"),
    ],
)
def test_unseen_cards(deal):
    position = read_game(deal).game.position
    assert position.tableau[1].down == (UNSEEN,)
    assert position.tableau[2:] == OPENING.tableau[2:]


@pytest.mark.parametrize(
    "deal",
    [
        *(DIGITS, PYSOL, PYSOL_ENDGAME, KLONDIKE_SOLVER, LABELLED, TEXT_ENDGAME, printed(OPENING)),
        *(SOLVITAIRE, OPENING.to_json(), CARDS.split(), "kpat:1", "microsoft 1" + "0" * 66),
        *("greenfelt.net/klondike?game=1", "#v1/klondike?deal=kpat:1", save([OPENING])),
    ],
    ids=brief,
)
def test_one_format_alone_recognises_a_deal_so_their_order_does_not_matter(deal):
    marked = [name for name, form in FORMATS.items() if form.recognises(deal)]
    assert marked == [read_game(deal).format]


def test_a_deal_with_the_marks_of_two_formats_is_refused_unless_one_reads_it():
    assert "marks of the formats pysol and klondike-solver" in refusal(f"{PYSOL}8: AS")


def test_a_format_settles_what_is_ambiguous():
    by_column = "\n".join([*map(" ".join, PILES), STOCK])
    assert read_game(by_column, format="cards") == read_game(by_column.split())
    for number in (24, "24", "pysolfc:24"):
        assert read_game(number, format="pysolfc").game.position == OPENING
    assert read_game(1, format="solvitaire").name == "solvitaire:1"


@pytest.mark.parametrize("format", FORMAT_NAMES)
def test_a_named_format_is_never_swapped_for_another(format):
    assert refusal(CARDS if format != "cards" else DIGITS, format=format).startswith("deal")


@pytest.mark.parametrize("format", ["pbn", 3, []])
def test_an_unknown_format(format):
    assert refusal(CARDS, format=format).startswith("format: must be one of address, cards")


@pytest.mark.parametrize(
    ("deal", "message"),
    [
        (" \n", "deal: no deal was given"),
        (None, "deal: must be text, a list of cards or a position, not null"),
        (True, "not true"),
    ],
    ids=brief,
)
def test_a_refusal_names_the_cause_and_the_place(deal, message):
    assert message in refusal(deal)


@pytest.mark.parametrize(
    ("deal", "given", "rules", "preset"),
    [
        ("kpat:1212", {"draw": 3}, Rules(3, foundation_to_tableau=False), "kpat"),
        ("kpat:1212", {"draw": 3, "preset": None}, Rules(3, foundation_to_tableau=False), "kpat"),
        ("kpat:1212", {"draw": 3, "foundation_to_tableau": True}, Rules(3), "kpat"),
        ("kpat:1212", {"draw": 3, "preset": "windows"}, Rules(3), "windows"),
        ("kpat:1212", Rules(3), Rules(3), None),
        ("solvitaire:19", {"draw": 3}, Rules(3), None),
    ],
)
def test_a_kpat_number_implies_kpat_s_rules_unless_the_request_differs(deal, given, rules, preset):
    reading = read_game(deal, rules=given)
    assert (reading.game.rules, reading.preset) == (rules, preset)
    assert source_rules(deal.partition(":")[0], given) == rules


def test_a_page_address_of_a_kpat_deal_has_the_defaults_for_rules_that_it_leaves_out():
    assert read_game("#v1/klondike?deal=kpat:1212&draw=3").game.rules == Rules(3)


@pytest.mark.parametrize(
    ("deal", "given", "rules", "has_draw"),
    [
        ("solvitaire:19", None, Rules(3), False),
        ("solvitaire:19", {"preset": "vegas"}, Rules(3, passes=3), False),
        ("kpat:1", None, Rules(3, foundation_to_tableau=False), False),
        ("solvitaire:19", {"draw": 1}, Rules(1), True),
        ("greenfelt.net/klondike?game=1", None, Rules(1), True),
        ("#v1/klondike?deal=solvitaire:19", None, Rules(1), True),
    ],
)
def test_the_default_draw_holds_only_if_nothing_else_gives_one(deal, given, rules, has_draw):
    reading = read_game(deal, rules=given, default_draw=3)
    assert (reading.game.rules, reading.has_draw) == (rules, has_draw)

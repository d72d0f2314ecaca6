"""Decks that can be read in more than one way, or that are nearly a whole pack."""

import re

import pytest

from solver.beggar.decks import read_deck
from solver.cards import PACK, names
from solver.errors import InputError
from tests.support.examples import ITALIAN_DECK, RECORD_DECK

DECK = RECORD_DECK
FIRST, SECOND = DECK.split("/")
ONE_RUN = FIRST + SECOND
RANKS = " ".join(DECK.replace("-", "5"))
PENALTIES = DECK.translate(str.maketrans("-JQKA", "01234"))
CARDS = names(PACK)


@pytest.mark.parametrize(
    ("deck", "options"),
    [
        (" ".join(DECK), {}),
        (f"{FIRST}\n{SECOND}", {}),
        (f"{ONE_RUN[:20]}\n{ONE_RUN[20:40]}\n{ONE_RUN[40:]}\n#", {}),
        (f"{ONE_RUN[:20]}\n{ONE_RUN[20:]}", {"cut_at": 26}),
        *((f"{bullet} {DECK}", {}) for bullet in ("-", "\u2013", "*", "\u2022", "1.", "23)", ">")),
        (f"- {ONE_RUN}", {}),
        (f"- {RANKS}", {}),
        (f"- {FIRST}\r\n- {SECOND}", {}),
        (f"Deck: {ONE_RUN}", {}),
        (f"A,{DECK}", {}),
        (f"23\t{RANKS}\t8344", {}),
        (PENALTIES, {}),
        ([int(digit) for digit in PENALTIES.replace("/", "")], {}),
    ],
)
def test_the_one_reading_that_gives_a_whole_pack_is_taken(deck, options):
    hands = read_deck(deck, **options)
    assert (str(hands), hands.warnings) == (DECK, ())


def test_two_items_of_a_list_are_two_hands_even_if_unequal():
    assert read_deck(f"- {ONE_RUN[:20]}\n- {ONE_RUN[20:]}").sizes == (20, 32)


def test_italian_ranks_that_no_standard_pack_has_need_no_naming():
    assert str(read_deck("1234567FCR" * 4)) == "/".join(["1230000000" * 2] * 2)


@pytest.mark.parametrize("gap", ["\n", "\r\n", "\n\n", "\t", ",", "; ", "   "])
@pytest.mark.parametrize("space", ["", " "])
def test_two_unequal_runs_could_be_hands_or_a_wrapped_deck(gap, space):
    deck = space.join(ONE_RUN[:20]) + gap + space.join(ONE_RUN[20:])
    with pytest.raises(InputError, match="two runs, of 20 and 32"):
        read_deck(deck)
    assert str(read_deck(deck, as_written=True)) == DECK


@pytest.mark.parametrize(
    ("deck", "pack", "cause", "size"),
    [
        (DECK[1:], None, "has 25 and 26 cards, and one plain card is missing", 51),
        (f"{ONE_RUN}KK", None, "has 54 cards, and two kings are extra", 54),
        (DECK.replace("J", "Q", 1), None, "one jack is missing, and one queen is extra", 52),
        ((ONE_RUN * 2)[1:], None, "has 103 cards, and one plain card is missing", 103),
        (ITALIAN_DECK[1:], "italian", "one plain card is missing", 39),
        (CARDS[1:], None, "AC is missing", 51),
        ([*CARDS, "KS"], None, "KS appears twice", 53),
        (" ".join(f"-{DECK}"), None, "one plain card is extra", 53),
        (f"- {DECK[1:]}", None, "has 25 and 26 cards", 52),
        ("- J--/-J-", None, "begins with '-', which could be a bullet", 7),
        (f"234 {RANKS}", None, "would be a whole pack without '234'", 55),
        (f"{RANKS} 379", None, "would be a whole pack without '379'", 55),
        (f"{ONE_RUN}\n{ONE_RUN}", None, "a whole pack on each of several lines", 104),
        ("A234567JQK" * 4, None, "choose the Italian pack", 40),
        (CARDS, "italian", "choose the standard pack", 52),
    ],
)
def test_a_likely_slip_is_refused_unless_it_is_meant(deck, pack, cause, size):
    with pytest.raises(InputError, match=re.escape(cause)) as refusal:
        read_deck(deck, pack=pack)
    assert refusal.value.code == ("other_pack" if "choose" in cause else "nearly_a_pack")
    assert sum(read_deck(deck, pack=pack, as_written=True).sizes) == size


def test_as_written_a_bullet_is_a_card():
    assert str(read_deck(f"- {DECK}", as_written=True)) == f"-{DECK}"


@pytest.mark.parametrize("deck", [ONE_RUN[3:], ONE_RUN * 2, "J--/-J-"])
def test_a_deck_that_is_far_from_one_pack_is_played_and_counted(deck):
    [warning] = read_deck(deck).warnings
    assert warning.code == "no_whole_pack"
    assert f"it has {len(deck.replace('/', ''))} cards" in warning.detail

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver.beggar.decks import read_deck
from solver.beggar.hands import Hands, Pack
from solver.cards import PACK, names
from solver.errors import InputError
from tests.support.examples import ITALIAN_DECK, RECORD_DECK

CARDS = names(PACK)
PIQUET = [card for card in CARDS if card[0] not in "23456"]


@pytest.mark.parametrize(
    "deck",
    [
        "--J-/K--A",
        "\ufeff --j- / k--a \r\n",
        "00J0/K00A",
        "..J./K..A",
        "\u2212\u2212J\u2011/K\u2010-A",
        "--J-K--A",
        "--J-\nK--A",
        "- - J - K - - A",
        "2,10,J,9\tK 3 T A;",
        "210J9/K3TA",
        "2C 10D JH 9S / KS 0C th AH",
        "2CTDJH9S/KSTCTHAH",
        "2♣\ufe0f 10 ♦ ♥J 🂩 / 🂮 3♣ 4♣ ace of hearts",
        ["2", "10", "J", 9, "K", 10, "3", "A"],
        ["2C", "TD", "J", "9", "KS", "3C", "4C", "AH"],
        {"first": "--J-", "second": ["K", "-", "-", "A"]},
        "--J- / KS 3C 4C AH",
        [["2", "3", "J", "4"], ["K", "5", "6", "A"]],
        '{"first": "--J-", "second": "K--A"}',
        '["2", "3", "J", "4", "K", "5", "6", "A"]',
        '"--J-/K--A"',
        ["--J-", "K--A"],
        ("--J-", ["K", "-", "-", "A"]),
        '["--J-", "K--A"]',
        "('--J-', 'K--A')",
        '"--J-","K--A"',
        "1: --J-\n2: K--A",
        "1:--J- / 2:K--A",
        "2: K 2 3 A\r\n\r\n1: 2 2 J 2",
        "Player 1: --J-\nPlayer 2: K--A",
        "First   --J-\nSecond  K--A",
        "First hand: --J- Second hand: K--A",
        "A: --J-\nB: K--A",
        "B: K--A A: --J-",
        "Anna: --J-\nJean-Luc Picard (4 cards): K--A",
        "North:\n--\nJ-\nSouth:\nK--A",
        "Player 0: --J-\nPlayer 1: K--A",
        "Giocatore 2 : K--A\nGiocatore 1 : --J-",
        "Dealer: K--A\nNon-dealer: --J-",
        "Anna (2 wins): --J-\nBob (1 win): K--A",
        "Nessler 2022: --J-/K--A",
        "- Anna: --J-\n- Bob: K--A",
        "* --J-\n* K--A",
        "1) --J-\n2) K--A",
        "```text\n--J-/K--A\n```",
        "`--J-/K--A` # a short one",
    ],
)
def test_notations(deck):
    assert read_deck(deck) == Hands("--J-", "K--A")


@pytest.mark.parametrize(
    ("options", "hands"),
    [
        ({}, "JQ/KA-"),
        ({"split": "cut", "cut_at": 4}, "JQKA/-"),
        ({"split": "alternate"}, "-KJ/AQ"),
    ],
)
def test_splits(options, hands):
    assert str(read_deck("JQKA-", **options)) == hands


@pytest.mark.parametrize("cards", [CARDS, CARDS[3:], CARDS * 20, CARDS * 2 + CARDS[:9], PIQUET * 3])
def test_short_and_multiple_packs(cards):
    expected = "".join(card[0] if card[0] in "JQKA" else "-" for card in cards)
    assert read_deck(" ".join(cards)) == read_deck(cards) == read_deck(expected)


@pytest.mark.parametrize("dash", "\u2013\u2014")
def test_long_dashes_are_read_only_when_the_count_comes_out_right(dash):
    assert str(read_deck(RECORD_DECK.replace("-", dash))) == RECORD_DECK
    with pytest.raises(InputError, match=r"has 3\d cards, not 52, and .*, which a word processor"):
        read_deck(RECORD_DECK.replace("--", dash))


def test_an_ellipsis_is_three_dots_only_when_the_count_comes_out_right():
    assert str(read_deck(RECORD_DECK.replace("-", ".").replace("...", "…"))) == RECORD_DECK
    with pytest.raises(InputError, match="'…', which a word processor"):
        read_deck("..J.…/K..A")


@pytest.mark.parametrize(
    ("deck", "field", "cause"),
    [
        ("", "deck", "at least two cards"),
        ("J", "deck", "at least two cards"),
        ("J-/", "deck", "the second player has no cards"),
        ("J/-/K", "deck", "two hands, not 3"),
        ("--J-/K-X-", "deck.second", "cannot read 'X' in 'K-X-', at card 3"),
        ("--J-/K-x-QA--JS", "deck.second", "at card 3"),
        ("KKCKACCJCCCCC/AQC", "deck.first", "cannot read 'C' in 'KKCKACCJCCCCC', at card 3"),
        ("--1-2/3--4", "deck.first", "its rank or its penalty"),
        ([2, 11, 12, 13], "deck", "'11' at card 2: a number for a court card"),
        ("0 0 2 3 0 4", "deck", "mixes '0' with '4'"),
        ("2-3-J-K", "deck", "mixes '3' with '-'"),
        ("--J-/K--A.", "deck", "mixes '-' with '.'"),
        ("--J-/KA.", "deck", "mixes '-' with '.'"),
        ("AS-KD-2C", "deck", "cannot read 'S' in 'AS-KD-2C'"),
        ("AS KD 2X", "deck", "'2X' (card 3, after KD) is not a card"),
        ("AS ?? 2C", "deck", "card 2 is unseen"),
        ([c.replace("7D", "7H") for c in CARDS], "deck", "7H appears twice, 7D is missing"),
        ([*CARDS, "KS"], "deck", "KS appears twice"),
        ([*CARDS, *CARDS[1:], "KS"], "deck", "KS appears 3 times"),
        ("AS KS/AS 2C", "deck", "AS appears twice"),
        (["--J-", "K--A", "J"], "deck", "item 1, '--J-', is not one card"),
        (["--J-", "K-XA"], "deck.second", "cannot read 'X' in 'K-XA'"),
        ("Anna: --J-", "deck", "needs two hands with different labels, but has 'Anna:'"),
        ("--J- Anna: K--A", "deck", "cannot read 'Anna:' at card 5"),
        ("1: --J- 1: K--A", "deck", "but has '1:', '1:'"),
        ("1: --J- 2: K--A 3: J", "deck", "but has '1:', '2:', '3:'"),
        ("0010/3002", "deck", "looks like Italian digits, but has 4 and 4"),
        (ITALIAN_DECK[1:], "deck", "has 19 and 20 cards, and one plain card is missing"),
        (ITALIAN_DECK.replace("1", "2", 1), "deck", "one ace is missing, and one two is extra"),
        (["J", ""], "deck", "item 2, '', is not one card"),
        (["J", None], "deck", "card 2 must be text"),
        (["J", True], "deck", "card 2 must be text"),
        ({"first": "J-"}, "deck", 'the keys "first" and "second"'),
        ({"first": "J-", "second": 5}, "deck.second", "must be text"),
        ({"first": "J/-", "second": "-"}, "deck.first", "cannot read '/' in 'J/-'"),
        ('{"first": "J", "second": "-", "first": "K"}', "deck", "the key 'first' appears twice"),
        ('["J", "-"', "deck", "not valid JSON"),
        pytest.param("a:" * 9950, "deck", "needs two hands", id="labels within labels"),
        pytest.param("[" * 30_000, "deck", "nested too deeply", id="deep nesting"),
        (None, "deck", "must be text"),
        pytest.param("-" * 1041, "deck", "1,041 cards, and the most is 1,040", id="too many"),
    ],
)
def test_refusals_name_the_cause(deck, field, cause):
    with pytest.raises(InputError, match=re.escape(cause)) as refusal:
        read_deck(deck)
    assert refusal.value.field == field


@pytest.mark.parametrize(
    ("deck", "options", "field"),
    [
        ("J-K-", {"split": "riffle"}, "split"),
        ("J-K-", {"cut_at": 0}, "cut_at"),
        ("J-K-", {"cut_at": 4}, "cut_at"),
        ("J-K-", {"cut_at": True}, "cut_at"),
        ("J-K-", {"split": "alternate", "cut_at": 2}, "cut_at"),
        ("J-/K-", {"cut_at": 1}, "cut_at"),
        ("J-/K-", {"split": "alternate"}, "split"),
    ],
)
def test_a_split_that_cannot_apply_is_refused(deck, options, field):
    with pytest.raises(InputError) as refusal:
        read_deck(deck, **options)
    assert refusal.value.field == field


def test_two_items_that_are_one_card_each_are_a_deck():
    assert str(read_deck(["J", "10"], split="alternate")) == "J/-"


@pytest.mark.parametrize(
    "deck",
    [
        "0010/3002",
        "00103002",
        "0010-3002",
        "0010 \u2013 3002",
        "00 10 30 02",
        "0 0 1 0 3 0 0 2",
        "--1-/3--2",
        "--1-3--2",
        "..A./3..2",
        "4 10 1 K / 3 J Q 2",
        "4101K/3JQ2",
        "F C 1 R / 3 C 7 2",
        "4C1F/3RC2",
        "4C 7C AC KC / 3 C 5 2",
        "10 10 1 10 3 10 10 2",
        "4C 7D AH KS / 3S JC QH 2D",
        [0, 0, 1, 0, 3, 0, 0, 2],
        [4, 10, 1, 9, 3, 8, 7, 2],
        ["0010", "3002"],
        "1: 0010\n2: 3002",
    ],
)
def test_italian_notations(deck):
    assert read_deck(deck, pack="italian") == Hands("0010", "3002")


@pytest.mark.parametrize("joint", ["/", "-", "", " - ", "\n"])
def test_a_whole_italian_pack_in_digits_needs_no_naming(joint):
    hands = read_deck(ITALIAN_DECK.replace("/", joint))
    assert (str(hands), hands.pack, hands.warnings) == (ITALIAN_DECK, Pack.ITALIAN, ())


@pytest.mark.parametrize(
    ("deck", "hands"),
    [
        ("2323/1022", "----/---"),
        ([2, 3, 10, 2], "--/--"),
    ],
)
def test_digits_that_are_ranks_of_the_standard_pack_stay_so(deck, hands):
    assert str(read_deck(deck)) == hands


@pytest.mark.parametrize(
    ("deck", "pack", "cause"),
    [
        (ITALIAN_DECK, "standard", "choose the Italian pack"),
        (RECORD_DECK, "italian", "choose the standard pack"),
        (ITALIAN_DECK, "french", "must be one of standard, italian"),
        ("--J-/K--Q", "italian", "In the Italian pack J, Q and K are plain"),
        ("0010-30-02", "italian", "mixes '0' with '-'"),
        ("0010/4002", "italian", "mixes '4' with '0'"),
        ("0 10 2 3", "italian", "mixes '0' with '10'"),
        ("2 11 12 13", "italian", "cannot read '11' at card 2: write 1, 2 or 3"),
        ("2.0101E+37", "italian", "has been rounded"),
        ("AS AS 2C", "italian", "AS appears twice"),
    ],
)
def test_what_does_not_fit_the_pack_is_refused(deck, pack, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        read_deck(deck, pack=pack)


TEXT = st.text() | st.text('-.0123JQKATSH/: ,\n?\u2013…♦[]"')
VALUES = st.recursive(
    TEXT | st.integers() | st.floats() | st.none(),
    lambda inner: st.lists(inner) | st.fixed_dictionaries({"first": inner, "second": inner}),
    max_leaves=6,
)


@settings(max_examples=400)
@given(VALUES, st.sampled_from([None, *Pack]))
def test_anything_is_refused_in_one_line_or_survives_printing(deck, pack):
    for form in (deck, json.dumps(deck)):
        try:
            hands = read_deck(form, pack=pack)
        except InputError as error:
            assert error.field  # noqa: PT017
            assert str(error).isprintable()  # noqa: PT017
        else:
            assert read_deck(str(hands), pack=hands.pack, as_written=True) == hands

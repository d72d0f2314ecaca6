import unicodedata

import pytest

from solver._spelling import clean, count_cards, read_card, read_cards
from solver.cards import PACK, UNSEEN, Card, names
from solver.errors import NotationError

TEN = Card(10, "D")


@pytest.mark.parametrize(
    "spelling",
    [
        *["TD", "10D", "0D", "td", "10♦", "♦10", "T♢", "D10", "🃊", " Td ", "10 ♦"],
        *[
            "10♦\ufe0f",
            "♦\ufe0e10",
            "\ufeffTD",
            "\uff34\uff24",
            "ten of diamonds",
            "10_of_Diamonds",
        ],
    ],
)
def test_spellings_of_one_card(spelling):
    assert read_card(spelling) == TEN
    assert read_cards(f"AS {spelling} 2C") == [Card(1, "S"), TEN, Card(2, "C")]


def test_numbers_stand_for_aces_and_court_cards():
    assert names(read_cards("1s 11h 12d 13c")) == ["AS", "JH", "QD", "KC"]


@pytest.mark.parametrize("mark", ["??", "?", "##", "XX", "xx", "🂠"])
def test_marks_for_an_unseen_card(mark):
    assert read_card(mark) == UNSEEN


def test_every_unicode_card_is_the_one_that_its_name_says():
    ranks = "ace two three four five six seven eight nine ten jack queen king"
    suits = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
    for card in PACK:
        name = f"{ranks.split()[card.rank - 1]} of {suits[card.suit]}"
        assert read_card(unicodedata.lookup(f"playing card {name}")) == read_card(name) == card


@pytest.mark.parametrize("separator", [" ", ",", ", ", ";", "\t", "\n", "\r\n", "\u00a0", ""])
def test_separators_mean_nothing(separator):
    assert read_cards(separator.join(names(PACK)) + separator) == list(PACK)


@pytest.mark.parametrize("text", ["10♦????A♠", "♦10XX##♠A", "🃊🂠🂠🂡", "♦ 10 ? ? ♠ A"])
def test_cards_that_touch_or_fall_apart(text):
    assert read_cards(text) == [TEN, UNSEEN, UNSEEN, Card(1, "S")]


@pytest.mark.parametrize("word", ["7x", "14S", "A", "S", "🂬", "🃏", "???", "ASH7", "AS/KD", "1O♦"])
def test_a_bad_word_is_named_with_its_place(word):
    with pytest.raises(NotationError) as caught:
        read_cards(f"2C 3C {word} 4C")
    assert f"{word!r} (card 3, after 3C) is not a card" in str(caught.value)


@pytest.mark.parametrize("token", ["", "AS KD", "ASKD"])
def test_one_card_means_one(token):
    with pytest.raises(NotationError, match="is not a card"):
        read_card(token)


def test_a_message_is_one_short_line():
    with pytest.raises(NotationError) as caught:
        read_card("z\n" * 1000)
    assert "\n" not in str(caught.value)
    assert len(str(caught.value)) < 120


def test_counting_passes_over_other_words():
    assert count_cards("deal 7: 2C, 10 ♦ and ASKD") == 4


def test_cleaning_makes_no_text_longer():
    every_character = "".join(map(chr, range(0x20000)))
    assert len(clean(every_character)) < len(every_character)
    assert clean("\ufdfa\u3300\U0001d400\U0001d412") == "\ufdfa\u3300AS"


def test_a_byte_that_could_not_be_decoded_is_given_as_the_cause():
    with pytest.raises(NotationError, match="the file is not in UTF-8"):
        read_cards("AS\ufffdKD")

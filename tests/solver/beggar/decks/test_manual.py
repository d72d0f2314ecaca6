import re

import pytest

from solver.beggar.decks import read_deck
from solver.errors import InputError
from tests.support.manual import PAGES


def examples(heading):
    """The deck in each row of the table that has this heading."""
    table = PAGES["docs/beggar.md"].split(f"| {heading} |")[1].split("\n\n")[0]
    column = 2 if heading == "Notation" else 1
    return [re.findall("`(.*?)`", row.split("|")[column])[0] for row in table.splitlines()[2:]]


def test_the_notations_mean_the_same():
    assert {str(read_deck(deck)) for deck in examples("Notation")} == {"--J-/K--A"}


@pytest.mark.parametrize("deck", examples("Refused"))
def test_the_refused_decks_are_refused(deck):
    with pytest.raises(InputError):
        read_deck(deck)


def test_the_first_three_refused_decks_can_be_played_as_written():
    decks = [read_deck(deck, as_written=True) for deck in examples("Refused")[:3]]
    assert [sum(hands.sizes) for hands in decks] == [51, 8, 4]

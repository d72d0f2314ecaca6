from collections import Counter
from itertools import islice

import pytest

from solver.cards import CARD_NAMED
from solver.errors import InputError
from solver.klondike.formats import read_game
from solver.klondike.game import Game
from solver.klondike.unseen.layouts import Layouts, as_seen, correct_card
from tests.support.klondike_examples import CARDS, OPENING

READING = read_game(CARDS, moves="AC-f 6S-t5 draw")


def corrected(wrong, right):
    deal, moves = correct_card(READING.start, READING.moves, CARD_NAMED[wrong], CARD_NAMED[right])
    return deal.position, " ".join(move.notation for move in moves)


def test_each_card_is_as_likely_in_each_place():
    layouts = list(islice(Layouts(as_seen(Game(OPENING))).sample(0), 4200))
    for place in (0, 20):
        counts = Counter(layout[place] for layout in layouts)
        assert len(counts) == 21
        assert 150 < min(counts.values()) <= max(counts.values()) < 250


def test_a_correction_keeps_the_moves_that_are_still_legal():
    position, moves = corrected("6S", "6C")
    assert (str(position.tableau[5].up[0]), moves) == ("6C", "AC-f 6C-t5 draw")
    assert corrected("6S", "6H")[1] == "AC-f"


def test_only_a_card_that_was_given_can_be_corrected():
    with pytest.raises(InputError, match="7H has not been given"):
        correct_card(as_seen(READING.start), (), CARD_NAMED["7H"], CARD_NAMED["7D"])

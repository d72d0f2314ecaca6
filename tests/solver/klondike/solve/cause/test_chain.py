import math
import random
import re
from collections import Counter

import pytest

from solver.budget import Budget
from solver.cards import CARD_NAMED, PACK, SUITS, UNSEEN, names
from solver.klondike.formats import read_game
from solver.klondike.game import Game
from solver.klondike.moves import COLUMN_INDEX
from solver.klondike.position import Column
from solver.klondike.solve import solve
from solver.klondike.solve.cause.chain import MOST_SENTENCES, find_chain
from solver.klondike.solve.search import search
from tests.support.small_games import every_family, family_name, random_rules, small_game

CARD = r"\b[2-9ATJQK][CDHS]\b"


def numbered(number, **rules):
    return read_game(f"solvitaire:{number}", rules=rules).game


@pytest.mark.parametrize(
    ("game", "code", "text"),
    [
        (
            numbered(22, draw=1),
            "chain",
            "QS can never leave column 7. It cannot go home before 6S. It needs both red kings "
            "free, as QC moves first and keeps one until 9C is home. 6S, KH and 9C lie under QS.",
        ),
        (
            numbered(854, draw=3),
            "chain",
            "QD can never leave column 7. It needs a free black king, as it cannot go home before "
            "7D. KS cannot come to the top of the waste until QH is played. QH needs a free black "
            "king, as it cannot go home before 9H. 7D, KC and 9H lie under QD.",
        ),
        (numbered(682, draw=3), "chain", "No column can be emptied until 9S, JH, KS, QH, KD, 6C"),
        (numbered(693, draw=3), "two_chains", "If QH moves before QD, JC can never leave column 7"),
        (
            numbered(271, draw=1, passes=1),
            "two_chains",
            "If TH is drawn while JS is in the waste, 6S can never leave column 7. JS cannot come "
            "to the top of the waste until TH is played.",
        ),
    ],
)
def test_each_kind_of_step_is_told(game, code, text):
    cause = solve(game).cause
    assert (cause.code, cause.by_eye) == (code, True)
    assert text in cause.text


def test_a_chain_that_is_too_long_does_not_count_as_checkable_by_eye():
    game = numbered(45, draw=3)
    assert find_chain(game, math.inf).text.count(".") > MOST_SENTENCES
    assert not solve(game).cause.by_eye


def endgame(tableau, heights, **rules):
    """Columns as `down | up`. The cards that are left over are the stock."""
    columns = [[part.split() for part in column.split("|")] for column in tableau]
    out = [card for card in PACK if card.rank > heights[SUITS.index(card.suit)]]
    deal = {
        "tableau": [{"down": down, "up": up} for down, up in columns + [[[], []]] * 7][:7],
        "stock": [name for name in names(out) if name not in " ".join(tableau)],
        "foundations": dict(zip(SUITS, heights, strict=True)),
    }
    return read_game(deal, rules=rules).game


def test_a_parent_at_home_is_no_help_if_it_may_not_come_back():
    table = ["8S TD | 9S"], (9, 9, 10, 7)
    assert find_chain(endgame(*table)) is None
    assert find_chain(endgame(*table, foundation_to_tableau=False)).text == (
        "9S can never leave column 1. It needs a free red ten, as it cannot go home before 8S. "
        "TH is at home for good. 8S and TD lie under 9S."
    )


def test_a_card_of_a_run_may_be_stuck_on_its_parent():
    assert find_chain(endgame(["JD JH 8H TS | TC 9H"], (9, 9, 7, 9))).text == (
        "TC can never leave column 1. It needs a free red jack, as it cannot go home while it is "
        "covered. It lies under 9H. 9H needs a free black ten to come off TC, as it cannot go home "
        "before 8H. JD, JH, 8H and TS lie under TC."
    )


def pile_of(position, name):
    if name in COLUMN_INDEX:
        return sum(position.tableau[COLUMN_INDEX[name]], ())
    return getattr(position, name)


def check_its_words(cause, position):
    """The cards are those of the text, they lie where it says, and the first is the stuck one."""
    assert {placed.card for placed in cause.cards} == set(re.findall(CARD, cause.text))
    assert re.search(r"(..) can never", cause.text)[1] == cause.cards[0].card
    for name, pile, index in cause.cards:
        card = CARD_NAMED[name]
        if pile == "foundation":
            assert index + 1 == card.rank <= position.height(card.suit)
        else:
            assert pile_of(position, pile)[index] == card
    places = {name: (pile, index) for name, pile, index in cause.cards}
    for under, over in re.findall(r"([^.]*) lies? under (..)", cause.text):
        for name in re.findall(CARD, under):
            assert places[name][0] == places[over][0]
            assert places[name][1] < places[over][1]


def with_some_unseen(game, rng):
    def hide(pile):
        return tuple(UNSEEN if rng.random() < 0.15 else card for card in pile)

    tableau = tuple(Column(hide(down), up) for down, up in game.position.tableau)
    position = game.position._replace(tableau=tableau, stock=hide(game.position.stock))
    return Game(position, game.rules)


@every_family
def test_the_search_agrees_with_every_chain_whatever_the_unseen_cards_are(family):
    rng, found = random.Random(family_name(family)), Counter()
    while found["chain"] < 10 or not found["two_chains"]:
        game = small_game(rng, random_rules(rng, family), home=rng.randint(5, 7))
        known = with_some_unseen(game, rng) if rng.random() < 0.3 else game
        if cause := find_chain(known, math.inf):
            found[cause.code] += 1
            check_its_words(cause, known.position)
            assert search(game, Budget()).verdict == "unwinnable", (game.rules, cause)
            if cause.code == "chain" and (stuck := cause.cards[0]).pile in COLUMN_INDEX:
                down = game.position.tableau[COLUMN_INDEX[stuck.pile]].down
                if 0 < stuck.offset <= len(down):
                    under = [down[stuck.offset - 1]]
                    assert search(game, Budget(), unseen=under).verdict == "unwinnable"

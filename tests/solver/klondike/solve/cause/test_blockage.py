import random
import re
from collections import Counter

import pytest

from solver.budget import Budget
from solver.cards import CARD_NAMED
from solver.klondike.formats import read_game
from solver.klondike.solve import Goal, solve
from solver.klondike.solve.cause.blockage import _Blockage
from solver.klondike.solve.search import SharedBudget
from tests.support.differential.reference import Reference
from tests.support.small_games import every_family, family_name, random_rules, small_game


def vegas(number):
    return read_game(f"solvitaire:{number}", rules={"draw": 3, "passes": 3}).game


@pytest.mark.parametrize(
    ("number", "reason", "cards"),
    [
        (
            3,
            "A search shows that QH can never leave column 3. It needs a black king, but no line "
            "of play frees one for it. Nor can it ever go home.",
            ["QH", "KC", "KS"],
        ),
        (
            4,
            "A search shows that 8C can never leave column 7. It needs a red nine, but 9D stays "
            "face down and 9H lies under it. Nor can it go home, as 5C never comes to the top of "
            "the waste.",
            ["8C", "9D", "9H", "5C"],
        ),
    ],
)
def test_a_loss_names_the_card_that_is_stuck_and_what_blocks_it(number, reason, cards):
    answer = solve(vegas(number))
    assert (answer.reason, answer.cause.code, answer.cause.by_eye) == (reason, "stuck_card", False)
    assert [placed.card for placed in answer.cause.cards] == cards


def test_a_cause_is_not_claimed_without_the_states_to_prove_it():
    states = solve(vegas(4), Goal.VERDICT).stats.states
    answer = solve(vegas(4), budget=Budget(states=states))
    assert answer.reason == "Every line of play was tried, and none wins."
    assert answer.stats.states == states


def never_shown(game, reason):
    """The cards of which `reason` says so."""
    if stuck := re.search(r"(..) can never leave column (.)", reason):
        down, up = game.position.tableau[int(stuck[2]) - 1]
        yield from down[: (down + up).index(CARD_NAMED[stuck[1]])]
        names = re.findall(r"(\b[0-9A-Z]{2}) (?:stays face down|never comes)", reason)
    else:
        names = re.findall(r"\b[0-9A-Z]{2}\b", reason)
    yield from map(CARD_NAMED.get, names)


@every_family
def test_no_line_at_all_shows_a_card_that_is_said_never_to_show(family):
    rng, checked = random.Random(family_name(family)), Counter()
    while min(checked["stuck_card"], checked["unreached_cards"]) < 2:
        game = small_game(rng, random_rules(rng, family), home=rng.randint(6, 9))
        if solve(game, Goal.VERDICT).verdict == "winnable":
            continue
        blockage = _Blockage(game, SharedBudget(None))
        for cause in filter(None, [blockage.in_a_column(), blockage.in_the_talon()]):
            if checked[cause.code] < 4 and (truth := Reference(game).search(3_000)):
                assert not any(map(truth.shows, never_shown(game, cause.text))), (game, cause)
                checked[cause.code] += 1

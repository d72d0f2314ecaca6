import random
import re
from collections import Counter

import pytest

from solver.budget import Budget
from solver.cards import CARD_NAMED
from solver.klondike.formats import read_game
from solver.klondike.hint import hint
from solver.klondike.odds import odds
from solver.klondike.review import review
from solver.klondike.solve import Goal, solve
from tests.support.differential.reference import Reference
from tests.support.small_games import every_family, family_name, random_rules, small_game

LOST = read_game("solvitaire:1", rules={"draw": 3}).game
CAUSE = (
    "JD can never leave column 7, so the 6 cards under it can never be turned. It needs a black "
    "queen, but neither is ever free for it. Nor can it go home, as 5D lies under it."
)


@pytest.mark.parametrize(
    ("number", "reason"),
    [
        (1, CAUSE),
        (
            3,
            "QH can never leave column 3, so 5C, under it, can never be turned. It needs a black "
            "king, but neither is ever free for it. Nor can it ever go home.",
        ),
        (
            4,
            "8C can never leave column 7, so the 6 cards under it can never be turned. It needs a "
            "red nine, but 9D stays face down and 9H lies under it. Nor can it go home, as 5C "
            "never comes to the top of the waste.",
        ),
    ],
)
def test_a_loss_names_the_card_that_is_stuck_and_what_blocks_it(number, reason):
    game = read_game(f"solvitaire:{number}", rules={"draw": 3, "passes": 3}).game
    assert solve(game).reason == reason


def test_every_other_answer_gives_the_cause_too():
    assert solve(LOST, Goal.FURTHEST).reason.startswith(CAUSE)
    assert hint(LOST).reason.endswith(CAUSE)
    assert hint(LOST, undo=True).reason == CAUSE
    assert odds(LOST).reason == CAUSE
    assert review(LOST, ()).reason.endswith(CAUSE)


def test_a_cause_is_not_claimed_without_the_states_to_prove_it():
    states = solve(LOST, Goal.VERDICT).stats.states
    answer = solve(LOST, budget=Budget(states=states))
    assert answer.reason == "Every line of play was tried, and none wins."
    assert answer.stats.states == states


def never_shown(game, reason):
    """The cards of which `reason` says so."""
    if stuck := re.match(r"(..) can never leave column (.)", reason):
        down, up = game.position.tableau[int(stuck[2]) - 1]
        yield from down[: (down + up).index(CARD_NAMED[stuck[1]])]
        names = re.findall(r"(\b[0-9A-Z]{2}) (?:stays face down|never comes)", reason)
    else:
        names = re.findall(r"\b[0-9A-Z]{2}\b", reason) if "whichever" in reason else []
    yield from map(CARD_NAMED.get, names)


@every_family
def test_no_line_at_all_shows_a_card_that_is_said_never_to_show(family):
    rng, checked = random.Random(family_name(family)), Counter()
    while min(checked["column"], checked["talon"]) < 2:
        game = small_game(rng, random_rules(rng, family), home=rng.randint(6, 9))
        if solve(game, Goal.VERDICT).verdict == "winnable":
            continue
        reason = solve(game).reason
        if (cards := [*never_shown(game, reason)]) and (truth := Reference(game).search(3_000)):
            assert not any(map(truth.shows, cards)), (game, reason)
            checked["column" if "column" in reason else "talon"] += 1

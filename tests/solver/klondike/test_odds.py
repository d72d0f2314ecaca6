import random
from collections import Counter
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver.budget import Budget
from solver.errors import InputError
from solver.klondike.formats import read_game
from solver.klondike.game import Game
from solver.klondike.hint import hint
from solver.klondike.odds import odds
from solver.klondike.rules import Rules
from solver.klondike.solve import Goal, solve
from solver.klondike.unseen.layouts import Layouts, as_seen, fill
from tests.support.examples import DEAL, LOST_DEAL
from tests.support.klondike_examples import OPENING, hidden_cards, table, with_unseen
from tests.support.small_games import small_game

ANY_RULES = st.builds(
    Rules,
    st.sampled_from((1, 1, 2, 3)),
    st.sampled_from((None, None, 1, 2)),
    st.booleans(),
    st.booleans(),
)
FRESH = as_seen(Game(OPENING, Rules(3)))


def every_layout(game):
    layouts = permutations(Layouts(game).cards)
    games = (fill(game.position, game.rules, layout) for layout in layouts)
    return Counter(solve(filled, Goal.VERDICT).verdict for filled in games)


@settings(max_examples=250)
@given(ANY_RULES, st.integers(0, 10**6), st.integers(0, 4))
def test_a_small_position_gets_what_trying_every_layout_gives(rules, seed, count):
    rng = random.Random(seed)
    whole = small_game(rng, rules, home=rng.randint(4, 9))
    game = with_unseen(whole, rng.sample(hidden_cards(whole), count))
    answer, truth = odds(game), every_layout(game)
    assert answer.exact
    assert 0 <= answer.win_chance <= answer.winnable_share
    assert answer.winnable_share == pytest.approx(truth["winnable"] / truth.total())
    assert answer.interval == (answer.winnable_share,) * 2
    assert answer.verdict == (truth.most_common()[0][0] if len(truth) == 1 else "unknown")


def test_with_few_samples_the_interval_holds_the_share_and_a_verdict_is_still_a_proof():
    rng, held, verdicts = random.Random(0), [], Counter()
    for seed in range(60):
        whole = small_game(rng, Rules(rng.choice((1, 3))), home=rng.randint(5, 8))
        game = with_unseen(whole, rng.sample(hidden_cards(whole), 5))
        answer, truth = odds(game, seed=seed, samples=12), every_layout(game)
        assert answer.verdict == "unknown" or set(truth) == {answer.verdict}
        held.append(answer.interval[0] <= truth["winnable"] / truth.total() <= answer.interval[1])
        verdicts[answer.verdict] += 1
    assert sum(held) >= 54
    assert set(verdicts) >= {"unwinnable", "unknown"}


def test_a_gamble_has_its_exact_share():
    gamble = table("?? ?? / KH", home=(13, 13, 10, 13))
    answer = odds(Game(gamble, Rules(foundation_to_tableau=False)))
    assert (answer.verdict, answer.winnable_share, answer.exact) == ("unknown", 0.5, True)
    assert answer.reason == "1 of the 2 possible layouts of the unseen cards can be won."


def test_the_common_dead_end_is_proved_with_every_card_still_face_down():
    tops = ("2C", "2S", "4C", "4S", "6C", "6S", "8C")
    stock = "2H 2D KH KD QH QD QC QS TC TS TH TD 8S 8H 8D 6H 6D 4H 4D KC KS 3C 3S 5C"
    columns = [f"{'?? ' * depth}/ {top}" for depth, top in enumerate(tops)]
    answer = odds(Game(table(*columns, stock=stock)))
    assert (answer.verdict, answer.winnable_share, answer.exact) == ("unwinnable", 0, True)
    assert answer.reason == "No face-down card can ever be turned, whatever lies there."


def test_samples_never_make_a_verdict():
    answer = odds(as_seen(Game(OPENING)), samples=3)
    assert (answer.winnable_share, answer.samples) == (1, 3)
    assert (answer.verdict, answer.exact) == ("unknown", False)
    assert answer.interval[0] < 0.5


@pytest.mark.parametrize(("deal", "verdict"), [(DEAL, "winnable"), (LOST_DEAL, "unwinnable")])
def test_a_deal_with_no_unseen_card_gets_its_verdict(deal, verdict):
    answer = odds(read_game(deal).game)
    assert (answer.verdict, answer.exact) == (verdict, True)


def test_undecided_layouts_widen_the_interval():
    answer = odds(FRESH, Budget(states=300), samples=50)
    assert 0 < answer.undecided <= answer.samples < 50
    decided = odds(FRESH, samples=answer.samples)
    assert answer.interval[0] <= decided.interval[0] < decided.interval[1] <= answer.interval[1]
    assert answer.interval != decided.interval


def test_the_odds_give_the_chance_with_undo_and_without():
    vegas = as_seen(read_game("solvitaire:7", rules={"preset": "vegas", "draw": 3}).game)
    answer = odds(vegas, samples=40)
    assert answer.to_json()["win_chance"] == hint(vegas).win_chance < answer.winnable_share - 0.3
    assert answer.summary.endswith(f"with undo, and {answer.win_chance:.0%} without")


def test_a_spent_budget_says_nothing():
    answer = odds(FRESH, Budget(seconds=0))
    assert (answer.verdict, answer.winnable_share, answer.interval) == ("unknown", None, (0, 1))
    assert answer.win_chance is None


def test_the_seed_chooses_the_samples():
    states = [odds(FRESH, seed=seed, samples=5).stats.states for seed in (1, 1, 2)]
    assert states[0] == states[1] != states[2]


@pytest.mark.parametrize(("field", "value"), [("seed", -1), ("samples", 0), ("samples", 100_001)])
def test_numbers_out_of_range_are_refused(field, value):
    with pytest.raises(InputError, match=f"^{field}: must be from"):
        odds(FRESH, **{field: value})

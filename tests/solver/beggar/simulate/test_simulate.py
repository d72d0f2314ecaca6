import itertools
import json
import random

import pytest

from solver.beggar.decks import read_deck
from solver.beggar.hands import Hands
from solver.beggar.simulate import _loops, simulate
from solver.beggar.simulate.playing import MAX_TRACE_TRICKS
from solver.budget import Budget
from solver.errors import InputError
from tests.support.beggar_rules import play
from tests.support.examples import ENDLESS_DECK, ENDLESS_ITALIAN_DECK, ITALIAN_DECK, RECORD_DECK


def result(deck, **options):
    return simulate(read_deck(deck), **options).to_json()


def assert_follows_rules(deck, stop=None):
    expected = play(deck, stop)
    found = result(deck, stop_after_cards=stop)
    assert {name: found[name] for name in expected} == expected, (deck, stop)
    return found


@pytest.mark.parametrize(
    ("deck", "outcome", "winner", "cards", "tricks"),
    [
        (RECORD_DECK, "finished", "second", 8344, 1164),
        (ENDLESS_DECK, "endless", None, 474, 66),
        (ITALIAN_DECK, "finished", "second", 332, 58),
        (ENDLESS_ITALIAN_DECK, "endless", None, 546, 84),
        pytest.param("-/-", "finished", "second", 2, 1, id="the last card does not lose"),
        pytest.param("J/-", "finished", "first", 2, 1, id="no cards after a trick"),
        pytest.param("--J/---J", "finished", "first", 22, 5, id="same hands, other leader"),
    ],
)
def test_known_games(deck, outcome, winner, cards, tricks):
    found = assert_follows_rules(deck)
    assert (found["outcome"], found["winner"]) == (outcome, winner)
    assert (found["cards"], found["tricks"]) == (cards, tricks)


def test_an_endless_game_has_a_loop_and_no_duration():
    found = result(ENDLESS_DECK)
    assert found["loop"] == {
        "lead_in": {"cards": 34, "tricks": 4},
        "period": {"cards": 440, "tricks": 62},
    }
    assert found["duration_seconds"] is None


def test_every_small_game_follows_the_rules_at_every_stop():
    outcomes = set()
    for cards in itertools.product("-JQ", repeat=6):
        for cut in (1, 3, 4):
            deck = "".join(cards[:cut]) + "/" + "".join(cards[cut:])
            whole = assert_follows_rules(deck)
            outcomes.add(whole["outcome"])
            for stop in range(40 if whole["loop"] else 0, whole["cards"] - 2, -1):
                assert_follows_rules(deck, stop)
            assert_follows_rules(deck, whole["cards"])
            assert_follows_rules(deck, whole["cards"] - 1)
    assert outcomes == {"finished", "endless"}


@pytest.mark.parametrize("slices", [(1 << 20, 1 << 14), (5, 1)])
def test_random_games_follow_the_rules(slices, monkeypatch):
    monkeypatch.setattr(_loops, "_SLICE_CARDS", slices[0])
    monkeypatch.setattr(_loops, "_SLICE_TRICKS", slices[1])
    rng = random.Random(1)
    for _ in range(600):
        pack = rng.choice(["---------JQKA", "---J", "----JQ"])
        deck = "/".join("".join(rng.choices(pack, k=rng.randint(1, 20))) for _ in range(2))
        assert_follows_rules(deck, 3000)
        assert_follows_rules(deck, rng.randrange(100))


def test_the_largest_deck():
    cards = list("---------JQKA" * 80)
    random.Random(2).shuffle(cards)
    assert_follows_rules(str(read_deck(cards)), 20_000)


@pytest.mark.parametrize("stop", [0, 1, 33, 34, *range(468, 480), 913, 914, 915, 5000])
def test_an_endless_game_can_be_stopped_anywhere(stop):
    found = assert_follows_rules(ENDLESS_DECK, stop)
    assert (found["loop"] is not None) == (stop >= 474)


def test_a_huge_stop_goes_round_the_loop_by_arithmetic():
    laps = 10**18 // 440 - 2
    near, far = play(ENDLESS_DECK, 500), result(ENDLESS_DECK, stop_after_cards=500 + laps * 440)
    assert far["tricks"] == near["tricks"] + laps * 62
    assert (far["winner"], far["final_sizes"]) == (near["winner"], near["final_sizes"])


@pytest.mark.parametrize(
    ("options", "cards", "seconds"),
    [
        ({}, 8344, 8344),
        ({"seconds_per_card": 0.1}, 8344, 834.4),
        ({"stop_after_minutes": 1, "seconds_per_card": 0.1}, 600, 60),
        ({"stop_after_minutes": 1, "seconds_per_card": 7}, 8, 56),
        ({"stop_after_minutes": 1, "stop_after_cards": 10}, 10, 10),
        ({"stop_after_minutes": 1, "stop_after_cards": 100}, 60, 60),
        ({"stop_after_minutes": 1e18, "seconds_per_card": 1e-300}, 8344, 8.344e-297),
    ],
)
def test_pace_and_stops(options, cards, seconds):
    found = result(RECORD_DECK, **options)
    assert (found["cards"], found["duration_seconds"]) == (cards, seconds)


@pytest.mark.parametrize("field", ["stop_after_cards", "stop_after_minutes", "seconds_per_card"])
@pytest.mark.parametrize("value", [-1, float("nan"), float("inf"), 10**400])
def test_numbers_out_of_range_are_refused(field, value):
    with pytest.raises(InputError) as refusal:
        result("-/-", **{field: value})
    assert refusal.value.field == field


def test_the_trace_gives_both_hands_after_each_trick():
    assert result("J/-J", trace=True)["trace"] == [
        {"trick": 1, "cards": 2, "first": 2, "second": 1, "taken_by": "first"},
        {"trick": 2, "cards": 5, "first": 0, "second": 3, "taken_by": "second"},
    ]
    assert result("J/-J", trace=True, stop_after_cards=3)["trace"][1:] == [
        {"trick": 2, "cards": 3, "first": 1, "second": 1, "taken_by": None}
    ]
    assert result("J/-J")["trace"] is None


def test_a_trace_says_when_it_is_cut():
    whole, cut = (
        result(RECORD_DECK, trace=True),
        result(ENDLESS_DECK, trace=True, stop_after_cards=10**12),
    )
    assert (len(whole["trace"]), whole["trace_truncated"]) == (1164, False)
    assert (len(cut["trace"]), cut["trace_truncated"]) == (MAX_TRACE_TRICKS, True)
    assert json.loads(json.dumps(cut)) == cut


def test_a_spent_budget_is_unknown():
    stopped = Budget()
    stopped.stop.set()
    for budget in (stopped, Budget(seconds=-1)):
        found = result(RECORD_DECK, budget=budget)
        assert (found["outcome"], found["winner"], found["percentile"]) == ("unknown", None, None)


def test_hands_must_be_in_record_notation():
    with pytest.raises(InputError, match="may hold only"):
        Hands("X", "J")
    with pytest.raises(InputError, match="may hold only 0123"):
        Hands("10", "J-")

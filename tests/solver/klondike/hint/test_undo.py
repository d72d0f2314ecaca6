"""Whole games by undo, against a referee that holds the hidden cards."""

import random
from collections import Counter

import pytest

from solver.budget import Budget
from solver.errors import InputError
from solver.klondike.formats import read_game
from solver.klondike.game import Game
from solver.klondike.hint import hint
from solver.klondike.moves import length
from solver.klondike.rules import Rules
from solver.klondike.solve import Goal, solve
from solver.klondike.unseen.layouts import Layouts, as_seen, fill
from tests.support.examples import DEAL
from tests.support.klondike_examples import table
from tests.support.referee import Referee
from tests.support.small_games import every_family, family_name, random_rules, small_game


def documents(hints):
    return [{**advice.to_json(), "stats": None} for advice in hints]


@every_family
def test_a_winnable_game_is_won_and_any_other_is_proved_lost(family):
    rng, ends = random.Random(family_name(family)), Counter()
    while min(ends["winnable"], ends["unwinnable"]) < 3:
        game = small_game(rng, random_rules(rng, family), home=rng.randint(4, 8))
        truth = solve(game, Goal.VERDICT).verdict
        if ends[truth] < 3:
            referee = Referee(
                game, stock_unseen=rng.random() < 0.5, sees_whole_draw=rng.random() < 0.5
            )
            referee.follow_undo_hints(samples=40)
            *earlier, last = referee.hints
            assert last.verdict == truth
            assert referee.game.position.is_won == (truth == "winnable")
            assert {advice.verdict for advice in earlier} <= {"unknown", truth} - {"unwinnable"}
            ends[truth] += 1


@pytest.mark.parametrize("stock_unseen", [False, True])
def test_a_whole_deal_is_won_through_a_retreat(stock_unseen):
    retreats = 0
    for number in range(2, 40):
        game = read_game(f"solvitaire:{number}", rules={"draw": 3}).game
        if not retreats and solve(game, Goal.VERDICT).verdict == "winnable":
            referee = Referee(game, stock_unseen)
            referee.follow_undo_hints(samples=20)
            assert referee.game.position.is_won
            retreats += referee.retreats
    assert retreats


def test_no_answer_changes_when_the_unnamed_cards_are_swapped_about():
    rng = random.Random(0)
    for seed in range(4):
        first = Referee(small_game(rng, read_game(DEAL, rules={"draw": 3}).game.rules, home=4))
        first.follow_undo_hints(samples=20)
        # The other deal differs only in the cards that were unnamed half way through.
        half = len(first.hints) // 2
        start = Game(first.hints[half].retreat.start, first.deal.rules)
        other = Referee(fill(start.position, start.rules, next(Layouts(start).sample(seed))))
        other.follow_undo_hints(samples=20)
        assert documents(other.hints[: half + 1]) == documents(first.hints[: half + 1])


def test_a_losing_move_is_taken_back():
    reading = read_game("solvitaire:54", moves="AS-f 6C-t7 draw", rules={"draw": 3})
    advice = hint(reading.start, moves=reading.moves, undo=True)
    assert (advice.undo, advice.verdict, advice.reason_code) == (2, "winnable", "finishes")
    assert advice.reason == f"Take back 2 moves, and then play {len(advice.steps)} moves to win."
    assert reading.start.after([*reading.moves[:1], *advice.steps]).position.is_won


def test_a_lost_deal_has_no_steps():
    advice = hint(read_game("solvitaire:1", rules={"draw": 3}).game, undo=True)
    assert (advice.verdict, advice.steps, advice.undo, advice.stuck) == ("unwinnable", (), 0, True)
    assert "from here" not in advice.reason


def test_the_answer_says_where_the_card_to_name_lies():
    game = as_seen(read_game(DEAL).game)
    answer = hint(game, undo=True).to_json()
    pile, index = answer["shows"]["pile"], answer["shows"]["index"]
    assert pile == answer["steps"][-1]["from"]
    assert index == len(answer["start"]["tableau"][int(pile[1]) - 1]["down"]) - 1


def test_aiming_for_cards_ends_a_lost_deal_with_the_most():
    game = read_game("kpat:7", rules={"draw": 3, "passes": 3}).game
    referee = Referee(game)
    referee.follow_undo_hints(aim="cards", samples=20)
    assert sum(referee.game.position.foundations) == solve(game, Goal.FURTHEST).max_foundation_cards
    assert referee.hints[-1].verdict == "unwinnable"


@pytest.mark.parametrize("budget", [Budget(seconds=0), Budget(states=1), Budget(states=200)])
@pytest.mark.parametrize("hide", [as_seen, lambda game: game])
def test_a_spent_budget_never_calls_a_winnable_deal_lost(budget, hide):
    game = hide(read_game(DEAL, rules={"draw": 3}).game)
    advice = hint(game, budget, undo=True)
    assert advice.verdict != "unwinnable"
    assert length(advice.steps) or advice.reason_code == "undecided"


@pytest.mark.parametrize("aim", ["win", "cards"])
@pytest.mark.parametrize("hide", [as_seen, lambda game: game])
def test_a_lost_table_in_the_middle_of_a_game_is_only_lost_from_here(hide, aim):
    lost = Game(table("TH JH / QH", "/ KH", home=(13, 13, 9, 13)), Rules(1, None, True, False))
    referee = Referee(lost)
    referee.follow_undo_hints(aim=aim, samples=20)
    advice = hint(hide(lost), moves=referee.moves, undo=True, aim=aim)
    assert advice.is_lost_from_here
    assert advice.reason.startswith("The game is lost from here. ")
    assert "An earlier table may still be won: take back" in advice.reason


def test_undo_never_peeks_when_told_not_to():
    with pytest.raises(InputError, match=r"^peek: .* write \?\? for each card"):
        hint(read_game(DEAL).game, undo=True, peek=False)
    assert hint(as_seen(read_game(DEAL).game), undo=True, peek=False).steps

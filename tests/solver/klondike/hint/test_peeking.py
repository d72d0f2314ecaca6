"""Hints with all cards known."""

import random
from dataclasses import replace

import pytest

from solver.budget import Budget
from solver.klondike.formats import read_game
from solver.klondike.game import Game
from solver.klondike.hint import hint
from solver.klondike.moves import Play, length
from solver.klondike.solve import Goal, solve
from solver.klondike.stuck import is_stuck
from tests.support.examples import DEAL
from tests.support.known_verdicts import known_verdicts
from tests.support.referee import Referee
from tests.support.small_games import every_family, family_name, random_rules, small_game


def follow_hints(game, verdict):
    """Plays one move of each hint, as a client with no memory would, to the end."""
    seen = set()
    while (advice := hint(game)).move is not None:
        assert advice.verdict == verdict
        table = game.position if game.rules.passes else game.position._replace(current_pass=1)
        assert table not in seen, "the hints circle"
        seen.add(table)
        game = game.after([advice.move])
    assert game.position.is_won == (verdict == "winnable")
    assert advice.stuck == (verdict == "unwinnable")
    assert (advice.reason_code == "stuck") == is_stuck(game)


@every_family
def test_hints_lead_to_a_win_or_to_being_stuck(family):
    rng = random.Random(family_name(family))
    for _ in range(8):
        game = small_game(rng, random_rules(rng, family), home=6)
        follow_hints(game, solve(game, Goal.VERDICT).verdict)


def test_hints_win_games_that_need_a_card_back_or_a_run_split():
    for game, verdict, _ in [known for known in known_verdicts() if known.needs != "-"][::2]:
        follow_hints(game, verdict)


def test_a_card_hops_before_it_is_covered_when_runs_cannot_be_split():
    position = (
        "k1.8D.7H-6D.KHQCJHTC9H8S7D.KDQSJDTS9D.9C9S6S5D-8H7S.KCQHJCTH.KSQDJSTD.0.0.8C4D6H5S.1"
    )
    rules = {"partial_runs": False, "foundation_to_tableau": False}
    follow_hints(read_game(position, rules=rules).game, "winnable")


@pytest.mark.parametrize("states", range(5, 40, 3))
def test_a_tight_budget_does_not_undo_the_last_hint(states):
    position = (
        "k1.KDQCJHTS9D.KSQD.KC-2C.7C9S-5C4H3C.QSJDTC9H8C7D6C.ACQH6D5H-9C8D.2H-4C.0."
        "JSTHTDKH7H6H8HJC3H.5DAH8S.1"
    )
    games = [read_game(position, rules={"draw": 3}).game]
    while steps := hint(games[-1], Budget(states=states)).steps:
        games.append(games[-1].after(steps))
        assert len(games) < 200


@every_family
def test_each_option_has_its_own_verdict_and_the_best_comes_first(family):
    rng = random.Random(family_name(family))
    for _ in range(15):
        game = small_game(rng, random_rules(rng, family), home=4)
        advice = hint(game)
        verdicts = [solve(game.after(o.steps), Goal.VERDICT).verdict for o in advice.options]
        assert [option.verdict for option in advice.options] == verdicts
        assert verdicts == sorted(verdicts, reverse=True)
        assert advice.stuck or advice.options[0].steps == advice.steps


def test_the_options_are_every_distinct_play():
    game = read_game(DEAL).game
    options = {option.move.notation: option for option in hint(game).options}
    assert {m.notation for m in game.legal_moves() if isinstance(m, Play)} <= options.keys()
    assert options["5C-t5"].reason == "turns a card in column 2"
    assert [step.notation for step in options["AH-f"].steps] == ["draw"] * 11 + ["AH-f"]


def test_a_lost_game_is_called_lost_once_and_still_gets_a_move():
    advice = hint(read_game("solvitaire:1", rules={"draw": 3}).game)
    assert advice.reason.startswith("Moving AS to the foundation ")
    assert advice.reason.endswith(solve(advice.game).reason)
    assert advice.move in advice.game.legal_moves()


@pytest.mark.parametrize(
    ("deal", "moves", "take_back"),
    [
        ("solvitaire:54", "AS-f 6C-t7 draw draw", 3),
        ("solvitaire:54", "AS-f 6C-t7", 1),
        ("solvitaire:54", "AS-f", None),
        ("solvitaire:1", "draw draw", None),
    ],
)
def test_a_lost_game_says_how_many_moves_to_take_back(deal, moves, take_back):
    reading = read_game(deal, moves=moves, rules={"draw": 3})
    answer = hint(reading.start, moves=reading.moves).to_json()
    assert answer["take_back"] == take_back
    assert (f"Taking back {take_back} move" in answer["reason"]) == bool(take_back)


def test_the_most_cards_go_home_even_if_it_takes_many_rearrangements():
    position = (
        "k1.KDQC.KH.KSQDJSTH9S8D7C.0.KCQHJCTD9C8H7S6H5C.8C7D6C.JD3S6D5S9DJH-TC9H8S7H6S5H4S"
        ".0.QSTS.4C5D4H2S.8"
    )
    referee = Referee(read_game(position, rules={"draw": 3}).game)
    referee.follow_hints(peek=True)
    assert sum(referee.game.position.foundations) == referee.hints[0].max_foundation_cards == 23


def test_aiming_for_cards_rates_each_option_by_its_cards():
    game = read_game("kpat:7", rules={"draw": 3, "passes": 3}).game
    advice = hint(game, aim="cards")
    cards = [option.max_foundation_cards for option in advice.options]
    ends = [solve(game.after(option.steps), Goal.FURTHEST) for option in advice.options]
    assert cards == [end.max_foundation_cards for end in ends] == sorted(cards, reverse=True)
    assert advice.max_foundation_cards == cards[0] > cards[-1]
    assert "max_foundation_cards" not in hint(game).to_json()["options"][0]


def test_a_lost_game_brings_home_the_most_cards():
    referee = Referee(read_game("kpat:7", rules={"draw": 3, "passes": 3}).game)
    referee.follow_hints(peek=True)
    assert sum(referee.game.position.foundations) == 18
    assert {advice.max_foundation_cards for advice in referee.hints} == {18}


@pytest.mark.parametrize("draw", [1, 3])
def test_no_trip_through_the_stock_and_no_card_back_is_wasted(draw):
    game = read_game("kpat:18", rules={"draw": draw}).game
    referee = Referee(game)
    referee.follow_hints(peek=True)
    assert referee.game.position.is_won
    assert referee.played <= 1.1 * length(solve(game).solution)
    assert "returns_card" not in {advice.reason_code for advice in referee.hints}


def test_a_card_comes_back_only_when_the_win_needs_it():
    returns = 0
    for game, verdict, _ in [known for known in known_verdicts() if known.needs != "-"][::2]:
        referee = Referee(game)
        referee.follow_hints(peek=True)
        for advice in referee.hints:
            if advice.reason_code == "returns_card" and verdict == "winnable":
                strict = Game(
                    advice.game.position, replace(game.rules, foundation_to_tableau=False)
                )
                assert solve(strict, Goal.VERDICT).verdict == "unwinnable"
                returns += 1
    assert returns


def test_a_budget_that_only_finds_the_win_promises_no_more_than_it_keeps():
    promises = 0
    for game, verdict, _ in known_verdicts()[:80]:
        advice = hint(game, Budget(states=solve(game, Goal.VERDICT).stats.states))
        assert advice.verdict in (verdict, "unknown")
        if advice.verdict == "winnable":
            promises += 1
            assert solve(game.after(advice.steps), Goal.VERDICT).verdict == "winnable"
    assert promises > 20


def test_a_spent_budget_still_gives_a_move():
    advice = hint(read_game(DEAL).game, Budget(states=1))
    assert advice.verdict == "unknown"
    assert advice.move in advice.game.legal_moves()


@pytest.mark.parametrize("peek", [True, False])
def test_a_stop_or_a_deadline_ends_a_long_search_for_a_way_forward(peek):
    """Thousands of arrangements come before the first that has a place for 2S."""
    position = "k1.KDQS.KSQDJS.0.0.0.0.0.0.6S7S3STSAS5S9S8S4S2S.KCJDKH.1"
    game = read_game(position, rules={"draw": 3, "passes": 1}).game
    stopped = Budget()
    stopped.stop.set()
    for budget in stopped, Budget(seconds=0):
        advice = hint(game, budget, peek=peek)
        assert advice.move in game.legal_moves()
        assert advice.verdict in ("unknown", None)
        assert not peek or "2S" not in advice.reason

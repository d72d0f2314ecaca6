import random

import pytest

from solver.budget import Budget
from solver.errors import IllegalMoveError, UnseenCardError
from solver.klondike.formats import read_game
from solver.klondike.moves import RECYCLE
from solver.klondike.review import review
from solver.klondike.solve import Goal, solve
from tests.support.examples import DEAL, LOST_DEAL
from tests.support.small_games import every_family, family_name, random_rules, small_game


def careless_moves(rng, game, count):
    moves = []
    while len(moves) < count and (legal := game.legal_moves()):
        moves.append(rng.choice(legal))
        game = game.after(moves[-1:])
    return moves


@every_family
def test_a_review_agrees_with_a_solve_after_every_move(family):
    rng = random.Random(family_name(family))
    blunders = 0
    while blunders < 2:
        game = small_game(rng, random_rules(rng, family), home=4)
        moves = careless_moves(rng, game, 20)
        verdicts = [
            solve(game.after(moves[:n]), Goal.VERDICT).verdict for n in range(len(moves) + 1)
        ]
        judged = review(game, moves)
        assert [judged.start_verdict, *judged.verdicts] == verdicts
        if len(set(verdicts)) == 1:
            assert (judged.losing_move, judged.better) == (None, None)
            continue
        blunders += 1
        assert judged.losing_move == verdicts.index("unwinnable") - 1
        instead = game.after([*moves[: judged.losing_move], *judged.better_steps])
        assert solve(instead, Goal.VERDICT).verdict == "winnable"


def test_a_won_game_has_no_mistake():
    game = read_game(DEAL).game
    judged = review(game, solve(game).solution)
    assert set(judged.verdicts) == {"winnable"}
    assert judged.reason == "No move was a mistake: the game is won."


def test_a_game_lost_from_the_start_blames_no_move():
    reading = read_game(LOST_DEAL, moves="draw draw")
    judged = review(reading.start, reading.moves)
    assert (judged.losing_move, judged.verdicts) == (None, ("unwinnable", "unwinnable"))
    assert judged.reason.startswith("The game was lost before any move.")


def test_a_spent_budget_blames_no_move():
    reading = read_game("solvitaire:54", moves="AS-f 6C-t7", rules={"draw": 3})
    judged = review(reading.start, reading.moves, Budget(states=1))
    assert (judged.losing_move, judged.start_verdict) == (None, "unknown")


def test_what_cannot_be_reviewed_is_refused():
    with pytest.raises(IllegalMoveError):
        review(read_game(DEAL).game, [RECYCLE])
    with pytest.raises(UnseenCardError):
        review(read_game(DEAL.replace("KD", "??")).game, [])

"""The search for a way to show an unseen card, on which every proof of a dead end rests."""

import random
from collections import Counter

from solver.budget import Budget
from solver.klondike.play import apply_all, last_shown
from solver.klondike.solve.replay import replay_to_show
from solver.klondike.solve.search import NO_SHORTCUTS, search
from solver.klondike.unseen.layouts import Layouts, fill
from tests.support.endgames import crowded_game
from tests.support.klondike_examples import hidden_cards, with_unseen
from tests.support.plain_lines import TooLargeError, positions_by_distance
from tests.support.small_games import every_family, family_name, random_rules, small_game


def games_with_unseen_cards(family, homes):
    """Often the unseen cards are the deepest, so that showing one takes a long line."""
    rng = random.Random(family_name(family))
    while True:
        rules = random_rules(rng, family)
        game = small_game(rng, rules, rng.choice(homes)) if rng.random() < 0.7 else None
        game = game or crowded_game(rng, rules)
        deepest = [down[0] for down, _ in game.position.tableau if down]
        if pool := rng.choice([hidden_cards(game), deepest, game.position.stock]):
            yield game, rng.sample(pool, min(len(pool), rng.choice((1, 1, 2, 3, 30))))


def can_show(game, unseen, **options):
    """None if it takes too long to tell. A line that is found is replayed on the plain rules."""
    finding = search(game, Budget(600, 5_000), unseen=unseen, want_line=True, **options)
    if finding.line is not None:
        end = apply_all(game.position, game.rules, replay_to_show(game, finding.line, set(unseen)))
        assert set(unseen) & set(last_shown(end))
    return {"winnable": True, "unwinnable": False}.get(finding.verdict)


@every_family
def test_it_agrees_with_trying_every_legal_move(family):
    compared = Counter()
    for game, unseen in games_with_unseen_cards(family, range(5, 10)):
        shows = can_show(game, unseen, first_round=1)
        try:
            if shows is False:
                for position, _ in positions_by_distance(game, limit=300):
                    assert not set(unseen) & set(last_shown(position)), (game, unseen)
            compared[shows] += 1
        except TooLargeError:
            continue
        if compared[False] == 12:
            break
    assert compared[True] > 3


@every_family
def test_it_agrees_with_itself_without_any_shortcut_and_in_any_layout(family):
    dead_ends = 0
    for game, unseen in games_with_unseen_cards(family, range(1, 8)):
        if can_show(game, unseen, first_round=1) is False:
            covered = with_unseen(game, unseen)
            other = fill(covered.position, game.rules, next(Layouts(covered).sample(dead_ends)))
            shows = can_show(other, unseen, shortcuts=NO_SHORTCUTS)
            assert not shows, (game, unseen)
            dead_ends += shows is False
        if dead_ends == 60:
            break

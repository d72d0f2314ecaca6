"""The checker's lemmas, as properties of random legal play by the plain rules."""

import random

import pytest

from solver.cards import PACK
from solver.klondike.game import Game
from solver.klondike.moves import Play
from solver.klondike.play import apply, legal_moves
from solver.klondike.position import Position
from solver.klondike.proof import checker
from solver.klondike.proof.checker import BIT, FLOOR, PLACES, Pattern
from solver.klondike.proof.prove import checkers_game
from tests.support.endgames import crowded_game
from tests.support.false_proofs import Walk
from tests.support.small_games import every_family, random_rules, small_game

GAMES, MOVES = 4, 40


def random_game(rng, family):
    rules, kind = random_rules(rng, family), rng.randrange(3)
    if kind == 0:
        return Game(Position.deal(rng.sample(PACK, len(PACK))), rules)
    return small_game(rng, rules, rng.randint(1, 10)) if kind == 1 else crowded_game(rng, rules)


def widened(rng, exact):
    """A pattern that matches the position: now barely wider, now with most cards anywhere."""

    def some(sparseness):
        bits = checker.PACK
        for _ in range(sparseness):
            bits &= rng.getrandbits(52)
        return bits

    anywhere, played = some(rng.randint(1, 6)), some(rng.randint(0, 3)) & ~exact.dealt
    sparseness = rng.choice((1, 3, 9))
    places = [
        exact[place] | anywhere | some(sparseness) | (played if place else 0) for place in PLACES
    ]
    return Pattern(*places, exact.marks | some(sparseness), exact.recycles + rng.randint(0, 1))


def steps(family):
    """Along random lines: the checker's game, a position, a pattern for it, and each move on."""
    rng = random.Random(str(family))
    for _ in range(GAMES):
        game = random_game(rng, family)
        model, walk = checkers_game(game), Walk.starting(game)
        assert walk.pattern() == model.start
        for _ in range(MOVES):
            onward = walk.onward()
            if not onward:
                break
            exact = walk.pattern()
            yield model, exact, widened(rng, exact), {m: w.pattern() for m, w in onward.items()}
            walk = rng.choice(list(onward.values()))


@every_family
def test_lemma_1_narrowing_keeps_every_matching_position(family):
    for model, exact, wide, _ in steps(family):
        assert model.narrow(exact) == exact
        assert model.narrow(wide).includes(exact)


@every_family
def test_lemma_2_each_draw_and_recycle_is_foreseen(family):
    for model, _, wide, onward in steps(family):
        foreseen = list(model.draws(model.narrow(wide)))
        for move, after in onward.items():
            assert isinstance(move, Play) or any(each.includes(after) for each in foreseen)


def all_but(exact):
    """The widest patterns that do not match a position."""
    everything = Pattern(*[checker.PACK] * 6, exact.recycles)
    for part in range(6):
        for bit in checker.each(exact[part]):
            yield everything._replace(**{Pattern._fields[part]: checker.PACK ^ bit})


@every_family
def test_lemmas_3_and_4_each_play_stays_in_its_pattern_or_is_followed_out(family):
    followed = 0
    for model, exact, wide, onward in steps(family):
        plays = list(model.plays(wide, model.narrow(wide)))
        for move, after in onward.items():
            if not isinstance(move, Play) or wide.includes(after):
                continue
            card = BIT[str(move.card)]
            [target] = [place for place in PLACES if after[place] & card]
            assert after == exact.having(card, target)
            [before] = [b for b, *what in plays if what == [card, target] and b.includes(exact)]
            assert model.narrow(before, 6 if target == FLOOR else 7).includes(exact)
            assert not model.stays_in(list(all_but(after)), before, card, target)
            followed += 1
    assert followed > 20


@every_family
def test_links_that_match_all_but_one_real_successor_are_not_enough(family):
    rng, tried = random.Random(1), 0
    for model, _, wide, onward in steps(family):
        if outside := [after for after in onward.values() if not wide.includes(after)]:
            assert model.way_out(wide, list(all_but(rng.choice(outside))))
            tried += 1
    assert tried > 10


@every_family
def test_on_one_position_the_checker_foresees_no_move_that_the_rules_forbid(family):
    """This is not needed for soundness. It is why every loss has a proof."""
    for model, exact, _, onward in steps(family):
        assert model.way_out(exact, list(onward.values())) is None


@every_family
def test_the_replay_allows_just_the_plays_that_the_rules_do(family):
    rng = random.Random(str(family))
    game = random_game(rng, family)
    position, rules = game.position, checker.read_rules(game.rules.to_json())
    targets = ["f", *(f"t{number}" for number in range(1, 8))]
    table = checker.read_position(position.to_json(), rules)
    for _ in range(15):
        legal = {move.notation: move for move in legal_moves(position, game.rules)}
        for notation in {f"{card}-{to}" for card in PACK for to in targets} - set(legal):
            assert not checker.play(table, rules, notation)
        if not legal:
            break
        move = legal[rng.choice(sorted(legal))]
        position = apply(position, game.rules, move)
        expected = checker.read_position(position.to_json(), rules)
        if isinstance(move, Play):
            assert checker.play(table, rules, move.notation)
            assert table == expected
        table = expected


@pytest.mark.parametrize("card", PACK, ids=str)
def test_the_bits_of_a_card_give_its_neighbours(card):
    def named(bits):
        return {name for name, bit in BIT.items() if bit & bits}

    def cards(rank, suits):
        return {str(other) for other in PACK if other.rank == rank and other.suit in suits}

    bit, (own, other) = BIT[str(card)], ("DH", "CS") if card.is_red else ("CS", "DH")
    assert named(bit | checker.twins(bit)) == cards(card.rank, own)
    assert named((bit | checker.twins(bit)) << 4) == cards(card.rank + 1, other)
    assert named(checker.next_higher(bit)) == cards(card.rank + 1, card.suit)
    assert named(checker.next_lower(bit)) == cards(card.rank - 1, card.suit)

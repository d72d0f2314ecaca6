import functools
import math
import random
from collections import Counter

import pytest

from solver.beggar._engine.kernel import BLOCK_GAMES, INSTRUCTION_SETS, SEED_BYTES, Block
from solver.beggar.decks import read_deck
from solver.beggar.hands import Pack
from solver.beggar.simulate import simulate
from tests.support.beggar_rules import play
from tests.support.examples import ENDLESS_DECK, ENDLESS_ITALIAN_DECK, RECORD_DECK

SEED = random.Random(1).randbytes(SEED_BYTES)
each_instruction_set = pytest.mark.parametrize("instructions", INSTRUCTION_SETS)
each_pack = pytest.mark.parametrize("pack", Pack)
LONG_ITALIAN_DECK = "00000000000000030023/00010001312200300021"
ENDLESS_AND_LONG = {
    Pack.STANDARD: (ENDLESS_DECK, RECORD_DECK),
    Pack.ITALIAN: (ENDLESS_ITALIAN_DECK, LONG_ITALIAN_DECK),
}


def played(pack, games, instructions=None):
    block = Block(pack, instructions)
    block.play_random(SEED, games)
    return block


def exact(hands):
    game = simulate(hands)
    return (game.cards, game.tricks, game.winner) if game.outcome == "finished" else None


@functools.cache
def simulated(pack, games):
    block = played(pack, games, "portable")
    return [(hands, exact(hands)) for hands in map(block.hands, range(games))]


@each_pack
@each_instruction_set
@pytest.mark.parametrize("games", [1, 17, 257, 10_000])
def test_deals_and_outcomes_agree_with_the_simulator_game_by_game(pack, instructions, games):
    block = played(pack, games, instructions)
    found = [(block.hands(game), block.outcome(game)) for game in range(games)]
    assert found == simulated(pack, 10_000)[:games]


@each_pack
@each_instruction_set
@pytest.mark.sanitized
def test_a_whole_block_is_played(pack, instructions):
    block, portable = played(pack, BLOCK_GAMES, instructions), played(pack, BLOCK_GAMES, "portable")
    games = range(BLOCK_GAMES)
    assert list(map(block.outcome, games)) == list(map(portable.outcome, games))
    for game in (*block.lasting(1500), BLOCK_GAMES - 1):
        plain = play(str(block.hands(game)))
        assert block.outcome(game) == (plain["cards"], plain["tricks"], plain["winner"])


def bunched_deals(pack):
    """Courts crowded together, which chance rarely gives: full queues, long runs, empty hands."""
    rng = random.Random(2)
    courts = pack.cards.lstrip(pack.plain)
    for width in (len(courts) + spare for spare in (0, 2, 8)):
        for start in range(pack.size):
            for _ in range(8):
                bunch = rng.sample(pack.cards[-width:], width)
                deck = "".join(bunch).ljust(pack.size, pack.plain)
                yield read_deck(deck[start:] + deck[:start], pack=pack)


@each_pack
@each_instruction_set
def test_extreme_deals_agree_with_the_simulator(pack, instructions):
    endless, long = map(read_deck, ENDLESS_AND_LONG[pack])
    deals = [endless, long, *bunched_deals(pack), endless]
    block = Block(pack, instructions)
    block.play_deals(deals)
    assert [block.outcome(game) for game in range(len(deals))] == list(map(exact, deals))
    assert block.lasting(10**6) == [0, len(deals) - 1]


@each_pack
def test_every_card_is_as_likely_in_every_place(pack):
    block = played(pack, BLOCK_GAMES)
    decks = [str(block.hands(game)).replace("/", "") for game in range(BLOCK_GAMES)]
    assert len(set(decks)) == BLOCK_GAMES
    chi_squared = 0
    for place in zip(*decks, strict=True):
        for symbol, count in Counter(place).items():
            expected = BLOCK_GAMES * pack.cards.count(symbol) / pack.size
            chi_squared += (count - expected) ** 2 / expected
    freedom = pack.size * (len(pack.symbols) - 1)
    assert abs(chi_squared - freedom) < 4 * math.sqrt(2 * freedom)


def test_misuse_is_refused():
    with pytest.raises(ValueError, match="this processor runs"):
        Block(Pack.STANDARD, "mmx")
    with pytest.raises(ValueError, match="does not fit"):
        played(Pack.STANDARD, BLOCK_GAMES + 1)
    for deck in ("J/-", ENDLESS_ITALIAN_DECK):
        with pytest.raises(ValueError, match="do not fit"):
            Block(Pack.STANDARD).play_deals([read_deck(deck)])
    with pytest.raises(IndexError):
        played(Pack.STANDARD, 1).hands(1)

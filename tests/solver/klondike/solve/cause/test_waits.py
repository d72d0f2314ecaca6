"""A way may never ask more than the game does, so real play must keep to the ways."""

import random

from solver.budget import Budget
from solver.cards import PACK
from solver.klondike.game import Game
from solver.klondike.moves import COLUMN_INDEX, Pile, Play
from solver.klondike.play import apply, legal_moves
from solver.klondike.position import Position
from solver.klondike.solve.cause.waits import Act, Event, Waits
from solver.klondike.solve.replay import replay_win
from solver.klondike.solve.search import search
from tests.support.endgames import crowded_game
from tests.support.small_games import every_family, family_name, random_rules, small_game


def events_in(position):
    yield from (Event(Act.TOPS_WASTE, card) for card in position.waste[-1:])
    for _, up in position.tableau:
        yield Event(Act.UNCOVERED, up[-1]) if up else Event(Act.FINDS_SPACE)


def events_of(move):
    if move.target in COLUMN_INDEX:
        yield Event(Act.FOLLOWS_TWIN, move.card)
        if move.source in (Pile.WASTE, Pile.FOUNDATION):
            yield Event(Act.ENTERS, move.card)
    yield Event(Act.MOVES, move.card)


def random_moves(game, rng):
    position = game.position
    for _ in range(80):
        if moves := legal_moves(position, game.rules):
            yield (move := rng.choice(moves))
            position = apply(position, game.rules, move)


def line_of(game, moves):
    """The events of the moves, each with the time at which it first happened."""
    position, events = game.position, [*events_in(game.position)]
    for move in moves:
        position = apply(position, game.rules, move)
        events += [*(events_of(move) if isinstance(move, Play) else ()), *events_in(position)]
    return {event: time for time, event in enumerate(dict.fromkeys(events))}


def as_played(line):
    """The line in which a card tops the waste only just before it is played."""
    kept = {event: time for event, time in line.items() if event.act is not Act.TOPS_WASTE}
    for act, card in line:
        if act is Act.TOPS_WASTE and (time := line.get(Event(Act.MOVES, card))):
            kept[Event(act, card)] = time - 0.5
    return kept


def events_out_of_turn(line, ways, listed):
    """Those that happened although none of their ways had."""

    def is_done(way, time):
        return all(line.get(need, time) < time for need in way if need in listed)

    return [
        event
        for event in ways.keys() & line.keys()
        if not any(is_done(way, line[event]) for way in ways[event])
    ]


def count_cases_ruled_out(game, moves):
    """The moves must keep to the game's ways, and to those of one case of each pair."""
    waits, line = Waits(game), line_of(game, moves)
    assert not events_out_of_turn(line, waits.ways, waits.ways), game.position.to_json()
    line, count = as_played(line), 0
    waits.loses = lambda case: True  # so that no pair is left out
    for cases in waits.alternatives():
        broken = [bool(events_out_of_turn(line, case.ways, waits.ways)) for case in cases]
        assert not all(broken), (game.position.to_json(), cases[0].condition)
        count += any(broken)
    return count


@every_family
def test_no_event_comes_before_all_that_it_waits_for(family):
    """Random play makes odd moves, and a win makes every card move."""
    rng, ruled_out = random.Random(family_name(family)), 0
    for _ in range(4):
        rules = random_rules(rng, family)
        opening = Game(Position.deal(rng.sample(PACK, len(PACK))), rules)
        for game in opening, small_game(rng, rules, rng.randint(3, 8)), crowded_game(rng, rules):
            ruled_out += count_cases_ruled_out(game, random_moves(game, rng))
            if win := search(game, Budget(states=2_000), want_line=True).line:
                ruled_out += count_cases_ruled_out(game, replay_win(game, win))
    assert ruled_out

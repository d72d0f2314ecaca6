"""What the best lines of a small game are, by trying every legal move on the plain rules."""

import math
from collections import deque

from solver.cards import PACK
from solver.klondike.moves import RECYCLE
from solver.klondike.play import apply, legal_moves


class TooLargeError(Exception):
    """The game has more positions than the test can afford."""


def identity_of(position, rules):
    """Equal for positions that differ only in the order of columns, or in a pass with no limit."""
    current_pass = position.current_pass if rules.passes else None
    return frozenset(position.tableau), position.stock, position.waste, current_pass


def positions_by_distance(game, limit, within=math.inf):
    """Every position that can be reached, with the length of its shortest line, nearest first.

    It leaves out only those with too many cards from home for a win `within` so many moves.
    """
    rules = game.rules
    done = set()
    pending = deque([(game.position, 0)])
    while pending:
        position, distance = pending.popleft()
        identity = identity_of(position, rules)
        if identity in done or distance + len(PACK) - sum(position.foundations) > within:
            continue
        done.add(identity)
        if len(done) > limit:
            raise TooLargeError
        yield position, distance
        for move in legal_moves(position, rules):
            if move is RECYCLE:
                pending.appendleft((apply(position, rules, move), distance))
            else:
                pending.append((apply(position, rules, move), distance + 1))


def shortest_win(game, limit, within):
    """Its length, or None if there is none within so many moves."""
    reached = positions_by_distance(game, limit, within)
    return next((distance for position, distance in reached if position.is_won), None)


def most_cards_home(game, limit):
    return max(sum(position.foundations) for position, _ in positions_by_distance(game, limit))

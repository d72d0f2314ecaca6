"""Random endgames, and a search with no shortcuts to decide them."""

import itertools

from solver.cards import KING, SUITS, Card
from solver.klondike.game import Game
from solver.klondike.moves import Pile, Play
from solver.klondike.play import apply, legal_moves
from solver.klondike.position import Column, Position
from solver.klondike.rules import Rules

FAMILIES = [
    {"passes": passes, "partial_runs": partial_runs, "foundation_to_tableau": back}
    for passes, partial_runs, back in itertools.product((None, 1, 2), (True, False), (True, False))
]


def family_name(family):
    runs = "partial" if family["partial_runs"] else "whole"
    return f"{family['passes']}-{runs}-{'back' if family['foundation_to_tableau'] else 'stay'}"


def small_game(rng, rules, home):
    """About `home` cards of each suit are home. The rest lie deep, so that many games are lost."""
    heights = tuple(max(0, min(KING, home + rng.randint(-1, 1))) for _ in SUITS)
    cards = [
        Card(rank, suit)
        for suit, height in zip(SUITS, heights, strict=True)
        for rank in range(height + 1, KING + 1)
    ]
    rng.shuffle(cards)
    talon = [cards.pop() for _ in range(max(len(cards) - 28, rng.randint(0, len(cards) * 2 // 5)))]
    columns = []
    for depth in range(7, 0, -1):
        pile, cards = cards[:depth], cards[depth:]
        columns.append(Column(tuple(pile[:-1]), tuple(pile[-1:])))
    rng.shuffle(columns)
    position = Position(tuple(columns), tuple(talon), (), heights)
    for _ in range(rng.randint(0, 12)):
        moves = [move for move in legal_moves(position, rules) if not _is_homeward(move)]
        if moves:
            position = apply(position, rules, rng.choice(moves))
    return Game(position, rules)


def _is_homeward(move):
    return isinstance(move, Play) and move.target is Pile.FOUNDATION


def random_rules(rng, family):
    return Rules(draw=rng.choice((1, 1, 2, 3, 3, 4, 5, 6, 7)), **family)


def plain_search(game, limit):
    """Whether the game can be won, by trying every legal move. None after `limit` positions."""
    rules = game.rules
    seen = {_identity(game.position, rules)}
    pending = [game.position]
    while pending and len(seen) <= limit:
        position = pending.pop()
        if position.is_won:
            return True
        for move in sorted(legal_moves(position, rules), key=_is_homeward):
            after = apply(position, rules, move)
            if (identity := _identity(after, rules)) not in seen:
                seen.add(identity)
                pending.append(after)
    return None if pending else False


def _identity(position, rules):
    current_pass = position.current_pass if rules.passes else None
    return frozenset(position.tableau), position.stock, position.waste, current_pass

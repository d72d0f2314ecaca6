"""Random Klondike endgames, small enough to be searched without shortcuts."""

from random import Random

from solver.cards import KING, SUITS, Card
from solver.klondike.game import Game
from solver.klondike.moves import Move, Pile, Play
from solver.klondike.play import apply, legal_moves
from solver.klondike.position import Column, Position
from solver.klondike.rules import Rules


def small_game(rng: Random, rules: Rules, home: int) -> Game:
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
        moves = [move for move in legal_moves(position, rules) if not is_homeward(move)]
        if moves:
            position = apply(position, rules, rng.choice(moves))
    return Game(position, rules)


def is_homeward(move: Move) -> bool:
    return isinstance(move, Play) and move.target is Pile.FOUNDATION

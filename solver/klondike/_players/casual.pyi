from solver.klondike.position import Position
from solver.klondike.rules import Rules

def casual_wins(position: Position, rules: Rules, games: int) -> int: ...

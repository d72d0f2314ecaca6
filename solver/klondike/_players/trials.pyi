from solver.budget import Budget
from solver.cards import Card
from solver.klondike.game import Game
from solver.klondike.position import Position

class Trials:
    def __init__(self, game: Game, weights: bytes, seed: int, samples: int) -> None: ...
    def plans(
        self, position: Position
    ) -> list[tuple[list[tuple[Card, int | None]], bytes, int]]: ...
    def end_at(self, position: Position, looking: bool = False) -> bytes: ...
    def play(
        self, ends: list[bytes], least: int, budget: Budget, racing: bool = False
    ) -> list[tuple[int, int, int]]: ...

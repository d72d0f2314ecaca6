from solver.budget import Budget
from solver.klondike._kernel.enums import Halt
from solver.klondike._lines import Line
from solver.klondike.game import Game

def search_game(
    game: Game, budget: Budget, shortcuts: int, first_round: int, want_line: bool
) -> tuple[int, Halt, int, Line | None]: ...

from solver.budget import Budget
from solver.klondike._kernel.enums import Halt
from solver.klondike._lines import Line
from solver.klondike.game import Game

def search_beam(
    game: Game, guide: Line | None, weights: dict[str, int], width: int, pull: int, budget: Budget
) -> tuple[Line | None, bool, Halt, int]: ...

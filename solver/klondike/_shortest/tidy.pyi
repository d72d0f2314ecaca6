from solver.klondike._lines import Line
from solver.klondike.game import Game

def tidy_line(game: Game, line: Line, home: int) -> Line: ...

"""Verdicts put into words."""

from solver.klondike.game import Game
from solver.klondike.solve.search import Halt

HALT_WORDS = {
    Halt.TIME: "the time limit was reached",
    Halt.STATES: "the state limit was reached",
    Halt.MEMORY: "the memory limit was reached",
    Halt.STOPPED: "the search was stopped",
}


def explain_win(game: Game) -> str:
    return "The game is won." if game.position.is_won else "A winning line was found."


def explain_halt(halt: Halt) -> str:
    return f"Undecided: {HALT_WORDS[halt]} before a win was found or ruled out."

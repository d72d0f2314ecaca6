"""`dealwise hint --undo` at a real terminal, answered by a player who holds the cards."""

import os
import pty
import re
import select
import shlex
import subprocess
import sys

import pytest

from solver.klondike.formats import read_game, write_position
from solver.klondike.unseen.layouts import as_seen
from tests.support.processes import ROOT

DEAL = read_game("solvitaire:7", rules={"draw": 3}).game
SEEN = write_position(as_seen(DEAL).position, "text")
PROMPT = re.compile(r"(\?|finish\.|\]:?) $")


class Terminal:
    def __init__(self, *arguments):
        self._ours, theirs = pty.openpty()
        self.process = subprocess.Popen(
            [sys.executable, "-m", "service", *arguments],
            cwd=ROOT,
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env={**os.environ, "TERM": "dumb"},
        )
        os.close(theirs)
        self.screen = self._read()

    def type(self, text):
        os.write(self._ours, f"{text}\n".encode())
        self.screen = self._read()
        return self.screen

    def _read(self):
        """Up to the next question, or the end."""
        text = ""
        while not PROMPT.search(text):
            assert select.select([self._ours], [], [], 120)[0], text
            try:
                text += os.read(self._ours, 4096).decode()
            except OSError:
                break
        return text.replace("\r", "")

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._ours)


@pytest.fixture
def terminal():
    opened = []

    def start(*arguments):
        opened.append(Terminal(*arguments))
        return opened[-1]

    yield start
    for each in opened:
        each.close()


def follow(screen, moves):
    """The moves that stand once the screen's advice is followed, and the card that they show."""
    undo = re.search(r"Take back (\d+) move", screen)
    moves = moves[: len(moves) - int(undo[1])] if undo else list(moves)
    for notation, times in re.findall(r"^ +\d+  (\S+) .*?(?: (\d+) times)?\.$", screen, re.M):
        moves += [notation] * int(times or 1)
    position = read_game("solvitaire:7", moves=moves, rules={"draw": 3}).game.position
    column = re.search(r"turned up in column (\d)\? $", screen)
    return moves, str(position.tableau[int(column[1]) - 1].up[0]) if column else position


def test_a_game_is_won_through_a_slip_and_a_break(terminal):
    session = terminal("hint", "--undo", SEEN, "--draw", "3", "--samples", "40")
    moves, card = follow(session.screen, [])
    assert "is not a card" in session.type("7X")
    assert "has been given already" in session.type(str(DEAL.position.stock[0]))
    assert "Stock, next first" in session.type("table")

    slip = next(str(other) for other in DEAL.position.tableau[6].down if str(other) != card)
    session.type(slip)
    assert "How many of the" in session.type(f"fix {slip} {card.lower()}")
    advice = session.type("0").partition("Your table should now be this:")[2]
    moves, card = follow(advice, moves)
    session.type(card)

    command = shlex.split(session.type("quit").splitlines()[-1])
    assert session.process.wait() == 0
    session = terminal(*command[1:], "--samples", "40")
    while "finish." not in session.screen:
        moves, card = follow(session.screen, moves)
        session.type(card)
    assert follow(session.screen, moves)[1].is_won
    session.type("")
    assert session.process.wait() == 0


def test_a_lost_deal_is_proved_lost_and_can_still_be_corrected(terminal):
    session = terminal("hint", "--undo", "solvitaire:1", "--draw", "3")
    assert "Unwinnable at draw 3. JD can never leave column 7" in session.screen
    assert "Your table should now be this" in session.type("fix AS AC")


def test_the_end_of_input_says_how_to_go_on(terminal):
    session = terminal("hint", "--undo", SEEN, "--draw", "3")
    assert f"dealwise hint --undo {SEEN} --draw 3" in session.type("\x04")
    assert session.process.wait() == 130

"""Options and input that several commands share."""

import json
import math
import sys
from collections.abc import Callable
from typing import Any, BinaryIO, TypeAlias

import click

from solver.beggar.decks import SPLITS
from solver.documents import Document
from solver.errors import InputError
from workers.settings import Settings

_Decorator: TypeAlias = Callable[[Callable[..., None]], Callable[..., None]]

MAX_COUNT = 2**53
"""Of states, deals or games: the most that any reader of JSON holds exactly."""
COUNT = click.IntRange(1, MAX_COUNT)
PROCESSES = click.IntRange(1, 1024)
TAKING_A_DECK = {"ignore_unknown_options": True, "help_option_names": ["--help"]}
"""A deck in record notation begins with dashes, and must not be taken for an option."""


def together(*parameters: _Decorator) -> _Decorator:
    """One decorator for several of click's."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        for parameter in reversed(parameters):
            command = parameter(command)
        return command

    return decorate


class Finite(click.FloatRange):
    """Its base lets nan through any range."""

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> float:
        number = float(super().convert(value, param, ctx))
        if not math.isfinite(number):
            self.fail(f"{value} is not a finite number.", param, ctx)
        return number


as_json = click.option(
    "--json", "as_json", is_flag=True, help="Print the result as the API gives it, on one line."
)
seconds = click.option(
    "--seconds",
    type=Finite(0, min_open=True),
    metavar="S",
    help="Time for each answer, after which it is unknown.  [default: 10]",
)
states = click.option(
    "--states",
    type=COUNT,
    metavar="N",
    help="Positions to search for each answer, after which it is unknown.",
)
file = click.option(
    "--file",
    type=click.File("rb"),
    help="Answer for each line of a file, in order; - is standard input.",
)
workers = click.option(
    "--workers",
    type=PROCESSES,
    metavar="N",
    help="Processes for --file.  [default: one for each core, up to 8]",
)
searching = together(seconds, states, file, workers, as_json)
"""For a command that searches one Klondike deal, or each in a file."""
deck = together(
    click.argument("deck", required=False),
    click.option(
        "--split", type=click.Choice(SPLITS), help="How one deck is shared.  [default: cut]"
    ),
    click.option(
        "--cut-at", type=int, metavar="N", help="Cards for the first player.  [default: half]"
    ),
)


def limits(seconds: float | None, states: int | None = None) -> Document:
    """A payload's `limits`. The server's maximum does not apply: this time is the user's own."""
    default = Settings.from_environment().default_search_seconds
    return {"seconds": seconds or default, "states": states}


def argument_or_input(argument: str | None, name: str) -> str:
    """The argument or, if it is - or left out, standard input."""
    if argument is None and (sys.stdin is None or sys.stdin.isatty()):
        raise InputError("is required, as an argument or on standard input", name)
    return read_text(sys.stdin.buffer) if argument in (None, "-") else str(argument)


def refuse_both(argument: object, file: object, name: str) -> None:
    if argument is not None and file is not None:
        raise InputError("cannot be given together with --file", name)


def read_text(stream: BinaryIO) -> str:
    """UTF-8, -16 or -32, with or without a byte-order mark, or else Windows' own encoding."""
    data = stream.read()
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")

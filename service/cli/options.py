"""Options and input that the commands of both games share."""

import math
import sys
from collections.abc import Callable
from typing import IO, Any, BinaryIO, TypeAlias

import click

from service.cli.feed import own_stream
from service.settings import Settings
from solver.budget import Budget
from solver.errors import InputError, NotationError
from solver.files import decode
from solver.seeds import MAX_SEED

_Decorator: TypeAlias = Callable[[Callable[..., None]], Callable[..., None]]

MAX_COUNT = 2**53
"""Of states, deals or games: the most that any reader of JSON holds exactly."""
COUNT = click.IntRange(1, MAX_COUNT)
PROCESSES = click.IntRange(1, 1024)


def together(*parameters: _Decorator) -> _Decorator:
    """One decorator for several of click's."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        for parameter in reversed(parameters):
            command = parameter(command)
        return command

    return decorate


class _Finite(click.FloatRange):
    """A finite number in a range. Click's FloatRange lets nan through."""

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> float:
        number = float(super().convert(value, param, ctx))
        if not math.isfinite(number):
            self.fail(f"{value} is not a finite number.", param, ctx)
        return number


class _InputFile(click.File):
    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> IO[Any]:
        if value == "-" and sys.stdin is None:
            self.fail("standard input is closed", param, ctx)
        return super().convert(value, param, ctx)


def seconds_for(help: str) -> _Decorator:
    return click.option("--seconds", type=_Finite(0, min_open=True), metavar="S", help=help)


def seed(help: str, default: int | None = None) -> _Decorator:
    return click.option(
        "--seed",
        type=click.IntRange(0, MAX_SEED),
        default=default,
        metavar="N",
        help=f"{help}  [default: {'random' if default is None else default}]",
    )


def offset(noun: str, most: int) -> _Decorator:
    return click.option(
        "--offset",
        type=click.IntRange(0, most),
        default=0,
        metavar="N",
        help=f"Go on from an earlier result with this --seed, and repeat no {noun}.",
    )


def file(help: str) -> _Decorator:
    return click.option(
        "--file",
        type=_InputFile("rb"),
        callback=lambda ctx, param, opened: opened and own_stream(opened),
        help=f"{help}; - is standard input.",
    )


as_json = click.option(
    "--json", "as_json", is_flag=True, help="Print the result as the API gives it, on one line."
)
seconds = seconds_for("Time for each answer, after which it is unknown.  [default: 10]")
states = click.option(
    "--states",
    type=COUNT,
    metavar="N",
    help="Positions to search for each answer, after which it is unknown.",
)
workers = click.option(
    "--workers",
    type=PROCESSES,
    metavar="N",
    help="Processes that share the work.  [default: one for each core]",
)


def budget(seconds: float | None, states: int | None = None) -> Budget:
    """What --seconds and --states allow. The server's maximum does not apply here."""
    settings = Settings.from_environment()
    return Budget(seconds or settings.default_search_seconds, states, settings.search_memory_bytes)


def argument_or_input(argument: str | None, name: str) -> str:
    """The argument or, if it is - or left out, standard input."""
    if argument == "-" and sys.stdin is None:
        raise InputError("standard input is closed", name)
    if argument is None and (sys.stdin is None or sys.stdin.isatty()):
        raise InputError("is required, as an argument or on standard input", name)
    return read_text(sys.stdin.buffer) if argument in (None, "-") else str(argument)


def refuse_both(argument: object, file: object, name: str) -> None:
    if argument is not None and file is not None:
        raise InputError("cannot be given together with --file", name)


def read_text(stream: BinaryIO) -> str:
    """All of a stream, decoded as a file of deals is. Raises NotationError if it is not text."""
    text = "".join(decode(stream))
    if "\0" in text:
        raise NotationError("the input is not text; send it as plain text, in UTF-8")
    return text

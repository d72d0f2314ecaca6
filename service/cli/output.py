"""What every command prints with, and its exit status: 0 for an answer, whatever the verdict."""

import json
from collections.abc import Iterable

import click

from solver.documents import Result

FAILED = 1
BAD_INPUT = 2
"""Also for one bad line in a file of good ones."""
INTERRUPTED = 130


def complain(message: str) -> None:
    """Say something on standard error. It is one line, unless an example follows it."""
    click.echo(f"dealwise: {message}", err=True)


def warn(details: Iterable[str]) -> None:
    """Warn on standard error, which leaves output such as an export fit for other programs."""
    for detail in details:
        complain(f"warning: {detail}")


def json_line(result: Result) -> str:
    return json.dumps(result.to_json())

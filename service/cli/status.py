"""How a command ends. An answer gives status 0, whatever its verdict."""

import click

FAILED = 1
BAD_INPUT = 2
"""Also for one bad line in a file of good ones."""
INTERRUPTED = 130


def complain(message: str) -> None:
    """One line on standard error."""
    click.echo(f"dealwise: {' '.join(message.split())}", err=True)

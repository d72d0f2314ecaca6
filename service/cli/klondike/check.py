"""`dealwise check`."""

import sys
from typing import BinaryIO

import click

from service.cli.options import InputFile
from solver.klondike.proof import checker


@click.command(epilog=f"The checker is one file that runs alone: {checker.__file__}")
@click.argument("file", type=InputFile("rb"))
def check(file: BinaryIO) -> None:
    """Check a proof that `solve --proof` or `batch --proofs` wrote.

    It prints the position, the rules and what was proved. The exit status is 0 if the proof holds,
    1 if it does not, and 2 if it cannot be read. FILE may be - for standard input.
    """
    sys.exit(checker.report(file))

"""The `dealwise` command."""

import os
import sys
from importlib import import_module
from pathlib import Path
from typing import TextIO

import click

from service.cli.output import BAD_INPUT, FAILED, INTERRUPTED, complain
from solver import __version__
from solver.errors import InputError

_COMMAND_MODULES = {
    "solve": "klondike.solve",
    "check": "klondike.check",
    "hint": "klondike.hint",
    "odds": "klondike.odds",
    "review": "klondike.review",
    "deals": "klondike.deals",
    "beggar": "beggar.commands",
    "batch": "klondike.batch",
    "survey": "beggar.commands",
    "hunt": "beggar.commands",
    "position": "klondike.position",
    "export": "klondike.position",
    "serve": "serve",
    "api": "serve",
    "worker": "serve",
    "jobs": "jobs",
    "purge": "jobs",
}
"""Each module defines a command of that name, and is imported only if the command is used."""


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMAND_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMAND_MODULES:
            return None
        module = import_module(f"{__name__}.{_COMMAND_MODULES[cmd_name]}")
        command: click.Command = getattr(module, cmd_name)
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def _dealwise() -> None:
    """A solver and analysis service for Klondike and Beggar-My-Neighbour."""


def main() -> None:
    """Run the command line. Every refusal is one line on standard error."""
    sys.stdout, sys.stderr = sys.stdout or _discard(), sys.stderr or _discard()  # None if closed.
    try:
        sys.exit(_dealwise.main(prog_name="dealwise", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
    except click.ClickException as error:
        complain(" ".join(error.format_message().split()))
    except InputError as error:
        complain(str(error))
    except click.Abort:
        sys.exit(INTERRUPTED)
    except OSError as error:  # Such as a full disk. Click has dealt with a broken pipe.
        complain(f"cannot go on: {error.strerror or error}")
        sys.stdout = _discard()  # Or else Python would fail again as it flushes on its way out.
        sys.exit(FAILED)
    sys.exit(BAD_INPUT)


def _discard() -> TextIO:
    return Path(os.devnull).open("w")

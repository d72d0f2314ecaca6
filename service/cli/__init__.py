"""The `dealwise` command.

Exit status: 0 for an answer, whatever its verdict; 2 for bad input, even one line of a file;
130 after Ctrl-C.
"""

import sys
from importlib import import_module

import click

from solver.errors import InputError

_BAD_INPUT = 2
_INTERRUPTED = 130
_COMMAND_MODULES = {
    "serve": "serve",
    "api": "serve",
    "worker": "serve",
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
@click.version_option(package_name="dealwise")
def _dealwise() -> None:
    """A solver and analysis service for Klondike and Beggar-My-Neighbour."""


def main() -> None:
    """Run the command line. Every refusal is one line on standard error."""
    try:
        sys.exit(_dealwise.main(prog_name="dealwise", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
    except click.ClickException as error:
        _complain(error.format_message())
    except InputError as error:
        _complain(str(error))
    except click.Abort:
        sys.exit(_INTERRUPTED)
    sys.exit(_BAD_INPUT)


def _complain(message: str) -> None:
    click.echo(f"dealwise: {' '.join(message.split())}", err=True)

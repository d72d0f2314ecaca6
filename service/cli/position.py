"""`dealwise position` and `dealwise export`."""

import click

from service import positions
from service.cli import options
from service.cli.asking import print_result
from service.cli.games import DEAL_HELP, GameOptions, game_options
from solver.documents import Document


@click.command(epilog=DEAL_HELP)
@game_options
@options.as_json
def position(game: GameOptions, as_json: bool) -> None:
    """Show a Klondike position and its legal moves."""
    print_result(positions.describe_position(game.read(game.entry())), _show, as_json)


@click.command(epilog=DEAL_HELP)
@game_options
@click.option(
    "--to",
    type=click.Choice(positions.EXPORTS),
    default="text",
    show_default=True,
    help="A format for the position, or letters for the moves as MinimalKlondike writes them.",
)
@options.as_json
def export(game: GameOptions, to: str, as_json: bool) -> None:
    """Write a Klondike position for another program."""
    exported = positions.export(game.read(game.entry()), to)
    print_result(exported, lambda result: click.echo(result["text"].rstrip("\n")), as_json)


def _show(result: Document) -> None:
    from service.cli.table import show_game

    show_game(result)
    click.echo(result["text"])
    click.echo(f"Legal moves: {' '.join(m['notation'] for m in result['legal_moves']) or 'none'}")
    if result["won"] or result["stuck"]:
        click.secho("The game is won." if result["won"] else "You are stuck.", bold=True)

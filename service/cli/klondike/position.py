"""`dealwise position` and `dealwise export`, which take no search."""

from typing import Any

import click

from service.cli.klondike.games import ask, game_command
from solver.klondike.export import Export, ExportRequest
from solver.klondike.overview import PositionAnswer, PositionRequest


@game_command(PositionRequest, takes_file=False)
def position(**values: Any) -> None:
    ask(PositionRequest, _show_position, **values)


@game_command(ExportRequest, takes_file=False)
def export(**values: Any) -> None:
    ask(ExportRequest, _show_export, **values)


def _show_position(answer: PositionAnswer) -> None:
    from service.cli.klondike import table  # Slow to import.

    table.show_game(answer.game, answer.deal)
    click.echo("\n".join(answer.trace or [answer.text]))
    click.echo(f"Legal moves: {' '.join(move.notation for move in answer.legal_moves) or 'none'}")
    for notation, text, _ in answer.previews or ():
        click.echo(f"{notation:9}{text or 'turns up a ??'}")
    for notation, reason, _ in answer.objections or ():
        click.echo(f"{notation:9}is not legal: {reason}")
    if answer.stopped_by:
        click.echo(f"The attempts stopped: {answer.stopped_by}")
    if answer.won or answer.stuck:
        stuck = f"You are stuck at draw {answer.rules.draw}."
        click.secho("The game is won." if answer.won else stuck, bold=True)


def _show_export(export: Export) -> None:
    click.echo(export.text.rstrip("\n"))

"""The commands about one game of Klondike in which every card is known."""

from typing import Any

import click

from service.cli.klondike import render
from service.cli.klondike.games import ask, game_command
from solver.errors import InputError
from solver.klondike.export import ExportRequest
from solver.klondike.overview import PositionRequest
from solver.klondike.review import ReviewRequest
from solver.klondike.solve import SolveRequest


@game_command(SolveRequest)
@click.option("--letters", is_flag=True, help="Print one line, with MinimalKlondike's letters.")
def solve(letters: bool, **values: Any) -> None:
    if letters and values["as_json"]:
        raise InputError("cannot be given together with --json", "--letters")
    if letters:
        ask(SolveRequest, render.show_letters, render.letters, **values)
    else:
        ask(
            SolveRequest, render.show_solve, render.summarise_solve, tries_both_draws=True, **values
        )


@game_command(ReviewRequest)
def review(**values: Any) -> None:
    ask(ReviewRequest, render.show_review, render.summarise_review, **values)


@game_command(PositionRequest, takes_file=False)
def position(**values: Any) -> None:
    ask(PositionRequest, render.show_position, **values)


@game_command(ExportRequest, takes_file=False)
def export(**values: Any) -> None:
    ask(ExportRequest, render.show_export, **values)

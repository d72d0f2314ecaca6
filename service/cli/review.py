"""`dealwise review`."""

from functools import partial
from typing import BinaryIO

import click

from service.cli import options
from service.cli.asking import Question
from service.cli.games import DEAL_HELP, GameOptions, game_options
from solver.documents import Document
from solver.klondike.formats.files import Entry
from workers.kinds.games import history_payload


@click.command(epilog=DEAL_HELP)
@game_options
@options.searching
def review(
    game: GameOptions,
    seconds: float | None,
    states: int | None,
    file: BinaryIO | None,
    workers: int | None,
    as_json: bool,
) -> None:
    """Find which of --moves lost a game of Klondike."""
    to_payload = partial(_payload, game, {"limits": options.limits(seconds, states)})
    game.ask(Question("klondike/review", to_payload, _show, _summary, as_json), file, workers)


def _payload(game: GameOptions, shared: Document, entry: Entry) -> Document:
    return {**history_payload(game.read(entry)), **shared}


def _show(result: Document) -> None:
    from service.cli.table import show_game, show_verdict

    show_game(result)
    show_verdict([result["start_verdict"], *result["verdicts"]][-1], result["reason"])


def _summary(result: Document) -> str:
    return str(result["reason"])

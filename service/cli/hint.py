"""`dealwise hint`."""

from functools import partial
from typing import BinaryIO

import click

from service.cli import options
from service.cli.asking import Question
from service.cli.games import DEAL_HELP, GameOptions, game_options
from solver.documents import Document
from solver.klondike.formats.files import Entry
from workers.kinds.games import seen_game_payload


@click.command(epilog=DEAL_HELP)
@game_options
@options.seconds
@options.states
@options.file
@options.workers
@options.as_json
def hint(
    game: GameOptions,
    seconds: float | None,
    states: int | None,
    file: BinaryIO | None,
    workers: int | None,
    as_json: bool,
) -> None:
    """Get the next move in a game of Klondike."""
    to_payload = partial(_payload, game, {"limits": options.limits(seconds, states)})
    game.ask(Question("klondike/hint", to_payload, _show, _summary, as_json), file, workers)


def _payload(game: GameOptions, shared: Document, entry: Entry) -> Document:
    return {**seen_game_payload(game.read(entry)), **shared}


def _show(result: Document) -> None:
    from service.cli.table import show_game, show_moves, show_options, show_verdict

    show_game(result)
    show_moves(result["steps"])
    show_verdict(result["verdict"], result["reason"])
    show_options(result["options"])


def _summary(result: Document) -> str:
    steps = " ".join(move["notation"] for move in result["steps"])
    return f"{steps or ('stuck' if result['stuck'] else 'no move')} ({result['verdict']})"

"""`dealwise hint`."""

from functools import partial
from typing import BinaryIO

import click

from service.cli import options
from service.cli.asking import Question
from service.cli.games import DEAL_HELP, GameOptions, game_options
from solver.documents import MAX_SEED, Document
from solver.klondike.formats.files import Entry
from solver.klondike.hint import DEFAULT_SAMPLES, DEFAULT_SEED, MAX_SAMPLES
from workers.kinds.games import game_payload


@click.command(epilog=DEAL_HELP)
@game_options
@click.option(
    "--peek/--no-peek",
    default=True,
    help="Whether to use the face-down cards. With --no-peek or any ??, the hint is fair.",
)
@click.option(
    "--seed",
    type=click.IntRange(0, MAX_SEED),
    default=DEFAULT_SEED,
    metavar="N",
    help=f"For a fair hint: chooses the samples.  [default: {DEFAULT_SEED}]",
)
@click.option(
    "--samples",
    type=click.IntRange(1, MAX_SAMPLES),
    default=DEFAULT_SAMPLES,
    metavar="N",
    help=f"For a fair hint: the most layouts to try a play on.  [default: {DEFAULT_SAMPLES}]",
)
@options.searching
def hint(
    game: GameOptions,
    peek: bool,
    seed: int,
    samples: int,
    seconds: float | None,
    states: int | None,
    file: BinaryIO | None,
    workers: int | None,
    as_json: bool,
) -> None:
    """Get the next move in a game of Klondike."""
    manner = {"peek": peek, "seed": seed, "samples": samples}
    shared = {"options": manner, "limits": options.limits(seconds, states)}
    to_payload = partial(_payload, game, shared)
    game.ask(Question("klondike/hint", to_payload, _show, _summary, as_json), file, workers)


def _payload(game: GameOptions, shared: Document, entry: Entry) -> Document:
    return {**game_payload(game.read(entry)), **shared}


def _show(result: Document) -> None:
    from service.cli.table import show_chance, show_game, show_moves, show_options, show_verdict

    show_game(result)
    show_moves(result["steps"])
    if "verdict" in result:
        show_verdict(result["verdict"], result["reason"])
    else:
        show_chance(result)
    show_options(result["options"])


def _summary(result: Document) -> str:
    steps = " ".join(move["notation"] for move in result["steps"])
    prospects = result.get("verdict") or f"win chance {result['win_chance']:.0%}"
    return f"{steps or ('stuck' if result['stuck'] else 'no move')} ({prospects})"

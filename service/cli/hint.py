"""`dealwise hint`."""

import click

from service.cli import options
from service.cli.games import DEAL_HELP
from service.cli.searching import SearchOptions, search_options
from solver.documents import Document
from solver.klondike.hint import DEFAULT_SAMPLES, DEFAULT_SEED, MAX_SAMPLES
from workers.kinds.games import game_payload


@click.command(epilog=DEAL_HELP)
@search_options
@click.option(
    "--peek/--no-peek",
    default=True,
    help="Whether to use the face-down cards. With --no-peek or any ??, the hint is fair.",
)
@options.seed("For a fair hint: chooses the samples.", DEFAULT_SEED)
@click.option(
    "--samples",
    type=click.IntRange(1, MAX_SAMPLES),
    default=DEFAULT_SAMPLES,
    metavar="N",
    help=f"For a fair hint: the most layouts to try a play on.  [default: {DEFAULT_SAMPLES}]",
)
def hint(search: SearchOptions, **hint_options: object) -> None:
    """Get the next move in a game of Klondike."""
    search.ask("klondike/hint", game_payload, _show, _summary, options=hint_options)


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

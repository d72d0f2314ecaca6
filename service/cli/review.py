"""`dealwise review`."""

import click

from service.cli.games import DEAL_HELP
from service.cli.searching import SearchOptions, search_options
from solver.documents import Document
from workers.kinds.games import history_payload


@click.command(epilog=DEAL_HELP)
@search_options
def review(search: SearchOptions) -> None:
    """Find which of --moves lost a game of Klondike."""
    search.ask("klondike/review", history_payload, _show, _summary)


def _show(result: Document) -> None:
    from service.cli.table import show_game, show_verdict

    show_game(result)
    show_verdict([result["start_verdict"], *result["verdicts"]][-1], result["reason"])


def _summary(result: Document) -> str:
    return str(result["reason"])

"""`dealwise deals`."""

from typing import Any

import click

from service.cli import options
from service.cli.asking import answer
from service.cli.games import pop_rules, rule_options
from service.cli.status import complain
from service.cli.words import counted
from solver.documents import Document
from solver.klondike.grades import Difficulty
from workers.kinds.deals import deals_payload


@click.command()
@click.option(
    "--count", type=options.COUNT, default=1, metavar="N", help="Deals to find.  [default: 1]"
)
@click.option(
    "--difficulty",
    type=click.Choice([level.value for level in Difficulty]),
    help="By how often a model of a casual player wins.  [default: any]",
)
@options.seed("Gives the same deals again.")
@rule_options
@options.seconds_for("Time to look for them.  [default: 10]")
@options.as_json
def deals(
    count: int,
    difficulty: str | None,
    seed: int | None,
    seconds: float | None,
    as_json: bool,
    **rules: Any,
) -> None:
    """Get winnable deals of Klondike, graded.

    Each line has a deal's name, its difficulty, the casual player's win rate, and its cards.
    """
    payload = deals_payload(count, difficulty, seed, pop_rules(rules))
    answer("klondike/deals", {**payload, "limits": options.limits(seconds)}, _show, as_json)


def _show(result: Document) -> None:
    for deal in result["deals"]:
        grade = f"{deal['difficulty']:6} {deal['win_rate']:4.0%}"
        click.echo(f"{deal['deal']:21}  {grade}  {' '.join(deal['cards'])}")
    if not result["complete"]:
        found = counted(len(result["deals"]), "deal")
        complain(f"found only {found} among {result['tried']:,}; --seconds allows more time")

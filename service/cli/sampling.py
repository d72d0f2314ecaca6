"""`dealwise survey` and `dealwise hunt`."""

import sys
from collections import deque
from collections.abc import Callable, Sequence

import click

from service.cli import options
from service.cli.asking import print_result
from service.cli.bulk import LocalJob
from service.cli.words import counted
from solver.beggar.decks import read_deck
from solver.documents import Document
from solver.errors import InputError
from workers.kinds.sampling import hunt_payload, survey_payload

_HISTOGRAM_BINS = 20
_BAR_WIDTH = 50

_seed = options.seed("Chooses the deals.")


@click.command()
@click.option("--games", type=options.COUNT, metavar="N", required=True, help="Games to play.")
@_seed
@options.workers
@options.as_json
def survey(games: int, seed: int | None, workers: int | None, as_json: bool) -> None:
    """Play many random games of Beggar-My-Neighbour.

    Ctrl-C keeps what is done.
    """
    payload = survey_payload(games, seed)
    _run(LocalJob("beggar/survey", payload, workers), _show_survey, as_json)


@click.command(context_settings=options.TAKING_A_DECK)
@options.deck
@options.seconds_for("Time to hunt for.  [default: 10, unless there is --games]")
@click.option("--games", type=options.COUNT, metavar="N", help="Deals to sample.")
@_seed
@options.workers
@options.as_json
def hunt(
    deck: str | None,
    split: str | None,
    cut_at: int | None,
    seconds: float | None,
    games: int | None,
    seed: int | None,
    workers: int | None,
    as_json: bool,
) -> None:
    """Look for long games of Beggar-My-Neighbour.

    With DECK, deals that lead into its game are sought too. Ctrl-C keeps what is found.
    """
    start = None
    if deck is not None:
        start = read_deck(options.argument_or_input(deck, "deck"), split=split, cut_at=cut_at)
    elif split or cut_at is not None:
        raise InputError("needs a deck", "--split" if split else "--cut-at")
    seconds = seconds if games else options.limits(seconds)["seconds"]
    payload = hunt_payload(seed, start, games or options.MAX_COUNT, seconds)
    _run(LocalJob("beggar/hunt", payload, workers), _show_hunt, as_json)


def _run(job: LocalJob, show: Callable[[Document], None], as_json: bool) -> None:
    deque(job.run(), maxlen=0)
    print_result(job.result(), show, as_json)
    job.exit_if_interrupted()


def _show_survey(result: Document) -> None:
    click.secho(f"{counted(result['games'], 'game')}, with seed {result['seed']}.", bold=True)
    if result["mean_cards"] is not None:
        click.echo(
            f"The mean is {result['mean_cards']:.2f} cards and {result['mean_tricks']:.2f} tricks, "
            f"and the median {counted(result['median_cards'], 'card')}.\n"
            f"The first player wins {result['first_player_share']:.2%}."
        )
        _show_histogram(result["distribution"])
    _show_finds(result)


def _show_histogram(bins: Sequence[Document]) -> None:
    shown, tail = bins[:_HISTOGRAM_BINS], bins[_HISTOGRAM_BINS:]
    rows = [("{min_cards}-{max_cards}".format_map(row), row["games"]) for row in shown]
    if tail:
        rows.append((f"{tail[0]['min_cards']}+", sum(row["games"] for row in tail)))
    total, most = sum(games for _, games in rows), max(games for _, games in rows)
    block = "█" if sys.stdout.encoding.lower().startswith("utf") else "#"
    click.echo(f"\n{'Cards':>7} {'Games':>7}")
    for label, games in rows:
        bar = block * round(_BAR_WIDTH * games / most)
        click.echo(f"{label:>7} {games / total:7.2%} {bar}".rstrip())


def _show_hunt(result: Document) -> None:
    click.secho(
        f"{counted(result['games'], 'game')}, with seed {result['seed']}; "
        f"{result['played_backwards']:,} played backwards.",
        bold=True,
    )
    _show_finds(result)
    if start := result["start"]:
        click.echo(f"\nLeading into the game of {start['deck']}:")
        _show_finds(start)
    if record := result["record"]:
        verdict = "It is beaten!" if record["beaten"] else f"This is {record['share']:.0%} of it."
        click.echo(f"\nThe record is {record['cards']:,} cards ({record['holder']}). {verdict}")


def _show_finds(finds: Document) -> None:
    click.echo(f"\n{'Cards':>7} {'Tricks':>7} Deck")
    for find in finds["endless"]:
        click.echo(f"{'endless':>7} {'':7} {find['deck']}")
    for find in finds["longest"]:
        click.echo("{cards:7,} {tricks:7,} {deck}".format_map(find))

"""`dealwise beggar`, `survey` and `hunt`."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, BinaryIO, TypeVar

import click

from service.cli import options
from service.cli.answerer import Answerer
from service.cli.beggar import render
from service.cli.bulk import ParallelRun
from service.cli.output import json_line
from solver.beggar.decks.files import Entry, read_entries
from solver.beggar.hunt import HuntRequest
from solver.beggar.simulate import SimulateRequest, Simulation
from solver.beggar.survey import SurveyRequest
from solver.bulk import BulkRequest
from solver.documents import Document, Result

_Result = TypeVar("_Result", bound=Result)

_TAKING_A_DECK = {"ignore_unknown_options": True, "help_option_names": ["--help"]}
"""A deck in record notation begins with dashes, and must not be taken for an option."""
_DECK_HELP = """DECK is one deck, top card first, or two hands joined by /. Cards are J, Q, K, A
and - for any other, or ranks, or full cards. A pack for Camicia is 40 digits: 1, 2, 3, and 0 for
any other. Without DECK, it is read from standard input."""
_HUNT_HELP = "With DECK, deals that lead into its game are sought too. Ctrl-C keeps what is found."


def _deck_or_help(ctx: click.Context, param: click.Parameter, value: str | None) -> str | None:
    """Click cannot be told of -h, for it would find that among a deck's letters too."""
    if value == "-h":
        click.echo(ctx.get_help())
        ctx.exit()
    return value


_deck = click.argument("deck", required=False, callback=_deck_or_help, is_eager=True)


@dataclass(frozen=True)
class _Simulator(Answerer[Entry, Simulation]):
    given: Document

    def request_for(self, entry: Entry) -> SimulateRequest:
        return SimulateRequest.parse({**self.given, **entry.read()}, options.local_settings())


@options.command(SimulateRequest, _DECK_HELP, context_settings=_TAKING_A_DECK)
@_deck
@options.each_line
@options.workers
@options.as_json
def beggar(
    deck: str | None, file: BinaryIO | None, workers: int | None, as_json: bool, **values: Any
) -> None:
    options.refuse_both(deck, file, "deck")
    given = options.given(SimulateRequest, values)
    simulator = _Simulator(render.show_simulation, render.summarise_simulation, as_json, given)
    if file:
        entries = read_entries(file, as_written=given.get("as_written", False))
        simulator.answer_each(entries, file, workers)
    else:
        simulator.answer(Entry(1, {"deck": options.argument_or_input(deck, "deck")}))


@options.command(SurveyRequest, "Ctrl-C keeps what is done.")
@options.workers
@options.as_json
def survey(**values: Any) -> None:
    _run_bulk(SurveyRequest, render.show_survey, **values)


@options.command(HuntRequest, _HUNT_HELP, context_settings=_TAKING_A_DECK)
@_deck
@options.workers
@options.as_json
def hunt(deck: str | None, **values: Any) -> None:
    text = None if deck is None else options.argument_or_input(deck, "deck")
    _run_bulk(HuntRequest, render.show_hunt, deck=text, **values)


def _run_bulk(
    request: type[BulkRequest[_Result, Any]],
    show: Callable[[_Result], None],
    workers: int | None,
    as_json: bool,
    **values: Any,
) -> None:
    run = ParallelRun(
        request.parse(options.given(request, values), options.local_settings()), workers
    )
    deque(run.on_all_cores(), maxlen=0)
    if as_json:
        click.echo(json_line(run.result()))
    else:
        show(run.result())
    run.exit_if_interrupted()

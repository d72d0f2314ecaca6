"""Answering a question about the game that DEAL gives, or about each one in --file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, BinaryIO, TypeVar

import click

from service.cli import options
from service.cli.answerer import Answerer
from service.cli.output import warn
from solver.documents import Document
from solver.errors import InputError
from solver.fields import inputs_of
from solver.klondike.formats import Reading
from solver.klondike.formats.files import Entry, read_entries
from solver.klondike.requests import DealResult, GameInput, GameRequest

_Result = TypeVar("_Result", bound=DealResult)

_DEAL_HELP = """DEAL is 52 cards in dealing order, a numbered deal such as greenfelt:7, random, a
position, or another program's text. Without DEAL, it is read from standard input."""
_USUAL_DRAWS = (1, 3)
_GAME_FIELDS = [field.name for field in inputs_of(GameInput)]


def game_command(
    request: type[GameRequest[Any]], *, takes_file: bool = True
) -> Callable[[Callable[..., None]], click.Command]:
    """Make a command whose keywords are those that `ask` takes."""

    def joined(_context: click.Context, _deal: click.Parameter, words: Sequence[str]) -> str | None:
        return " ".join(words) if words else None

    def decorate(function: Callable[..., None]) -> click.Command:
        function = options.as_json(function)
        if takes_file:
            function = options.each_line(options.workers(function))
        function = click.argument("deal", nargs=-1, callback=joined)(function)
        return options.command(request, epilog=_DEAL_HELP)(function)

    return decorate


@dataclass(frozen=True)
class GameAnswerer(Answerer[Entry, _Result]):
    request: type[GameRequest[_Result]]
    given: Document
    """The options that were given, as the request's JSON has them."""
    tries_both_draws: bool = False
    """Whether a person who gives one deal and no draw gets an answer for each usual draw."""

    def run(self, deal: str | None, file: BinaryIO | None, workers: int | None) -> None:
        options.refuse_both(deal, file, "deal")
        if file:
            self.answer_each(read_entries(file, format=self.given.get("format")), file, workers)
        else:
            self.answer(Entry(1, options.argument_or_input(deal, "deal")))

    def read(self, entry: Entry, default_draw: int = 1) -> Reading:
        """An entry's own rules and format win over the options."""
        if "moves" in self.given:
            if entry.moves:
                raise InputError("are given both in the file and by --moves", "moves")
            entry = replace(entry, moves=self.given["moves"])
        how = {name: self.given.get(name) for name in ("rules", "format", "current_pass")}
        return entry.read(**how, default_draw=default_draw)

    def request_about(self, reading: Reading) -> GameRequest[_Result]:
        others = {name: value for name, value in self.given.items() if name not in _GAME_FIELDS}
        return self.request.parse({**others, "reading": reading}, options.local_settings())

    def request_for(self, entry: Entry) -> GameRequest[_Result]:
        return self.request_about(self.read(entry))

    def shared_warnings(self, result: _Result) -> Sequence[str]:
        return [warning.detail for warning in result.warnings]

    def answer(self, entry: Entry) -> None:
        is_for_person = self.tries_both_draws and not self.as_json
        readings = self.at_each_draw(entry) if is_for_person else [self.read(entry)]
        results: list[_Result] = []
        for request in [self.request_about(reading) for reading in readings]:
            if results:
                click.echo()
            results.append(self.run_and_print(request))
        if len(results) > 1:
            click.echo("\nNo --draw was given, so here are both of the usual draws:")
            click.secho("\n".join(f"  {self.summarise(result)}" for result in results), bold=True)
        if not self.as_json:  # Warnings come last, where a long solution does not hide them.
            warn(dict.fromkeys(each for result in results for each in self.shared_warnings(result)))

    def at_each_draw(self, entry: Entry) -> list[Reading]:
        """One reading if a draw is given or implied, or else one for each draw that fits."""
        readings, refusals = [], []
        for draw in _USUAL_DRAWS:
            try:
                readings.append(reading := self.read(entry, draw))
            except InputError as error:  # The moves may be legal at only one draw.
                refusals.append(error)
                continue
            if reading.has_draw:
                return [reading]
            entry = pinned(entry, reading.name)
        if not readings:
            raise refusals[0]
        return readings


def pinned(entry: Entry, name: str | None) -> Entry:
    """The entry with the deal that `random` chose, so that reading it again gives the same."""
    return replace(entry, deal=name) if name and "random" in str(entry.deal).lower() else entry


def ask(
    request: type[GameRequest[_Result]],
    show: Callable[[_Result], None],
    summarise: Callable[[_Result], str] = str,
    *,
    deal: str | None,
    as_json: bool,
    file: BinaryIO | None = None,
    workers: int | None = None,
    tries_both_draws: bool = False,
    **values: Any,
) -> None:
    """Run a `game_command`. `values` are the options of its request."""
    given = options.given(request, values)
    GameAnswerer(show, summarise, as_json, request, given, tries_both_draws).run(
        deal, file, workers
    )

"""What the commands that search one game of Klondike, or each in a file, have in common."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, wraps
from typing import Any, BinaryIO

from service.cli import options
from service.cli.asking import Question
from service.cli.games import GameOptions, game_options
from solver.documents import Document
from solver.klondike.formats import Reading
from solver.klondike.formats.files import Entry, read_entries

_parameters = options.together(
    options.seconds, options.states, options.file, options.workers, options.as_json
)


@dataclass(frozen=True, slots=True)
class SearchOptions:
    game: GameOptions
    limits: Document
    file: BinaryIO | None
    workers: int | None
    as_json: bool

    def ask(
        self,
        kind: str,
        hold_game: Callable[[Reading], Document],
        show: Callable[[Document], None],
        summarise: Callable[[Document], str],
        **fields: object,
    ) -> None:
        """Each payload has its game as `hold_game` writes it, `fields` and the limits."""
        options.refuse_both(self.game.deal, self.file, "deal")
        to_payload = partial(_payload, self.game, hold_game, {**fields, "limits": self.limits})
        question = Question(kind, to_payload, show, summarise, self.as_json)
        if self.file:
            question.ask_each(read_entries(self.file.read()), self.workers)
        else:
            question.ask(self.game.entry())


def _payload(
    game: GameOptions, hold_game: Callable[[Reading], Document], shared: Document, entry: Entry
) -> Document:
    return {**hold_game(game.read(entry)), **shared}


def search_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the parameters, and passes them to `command` as one SearchOptions named `search`."""

    @wraps(command)
    def gather(
        game: GameOptions,
        seconds: float | None,
        states: int | None,
        file: BinaryIO | None,
        workers: int | None,
        as_json: bool,
        **rest: Any,
    ) -> None:
        limits = options.limits(seconds, states)
        command(search=SearchOptions(game, limits, file, workers, as_json), **rest)

    return game_options(_parameters(gather))

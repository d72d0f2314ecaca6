"""The two Klondike answers that take no search, for the API and the command line alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from solver.documents import Document
from solver.errors import IllegalMoveError, NotationError, UnseenCardError
from solver.klondike.formats import (
    EXPORT_FORMATS,
    Reading,
    play_moves,
    write_letters,
    write_position,
)
from solver.klondike.game import Game
from solver.klondike.moves import COLUMN_PILES, DRAW, FOUNDATION, RECYCLE, Move, Play
from solver.klondike.play import apply, face_up_cards, objection, shows_unseen
from solver.klondike.rules import Rules
from solver.klondike.unseen.layouts import places, shown_index

_LETTERS = "letters"
EXPORTS = (*EXPORT_FORMATS, _LETTERS)


class Export(NamedTuple):
    format: str
    text: str

    def to_json(self) -> Document:
        return self._asdict()


@dataclass(frozen=True, slots=True)
class ExportRequest:
    reading: Reading
    to: str
    """One of EXPORTS: a format for the position after the moves, or `letters` for the moves."""

    def run(self) -> Export:
        start, moves, game = self.reading.start, self.reading.moves, self.reading.game
        if self.to == _LETTERS:
            return Export(self.to, write_letters(start, moves))
        return Export(self.to, write_position(game.position, self.to, game.rules))


@dataclass(frozen=True, slots=True)
class PositionRequest:
    """All but `reading` is for clients that leave the rules to the server."""

    reading: Reading
    trace: bool = False
    previews: bool = False
    objections: bool = False
    stopped_by: str | None = None
    """Why an attempt was not played."""

    def attempting(self, attempts: Sequence[str]) -> "PositionRequest":
        """The request once `attempts` are played too, as far as the first that cannot be."""
        moves, game, cause = list(self.reading.moves), self.reading.game, None
        for index, attempt in enumerate(attempts):
            try:
                played, game = play_moves(game, [attempt])
            except (IllegalMoveError, UnseenCardError) as error:
                cause = error.cause
                break
            except NotationError as error:
                raise NotationError(error.cause, f"attempts[{index}]") from None
            moves += played
        reading = replace(self.reading, moves=tuple(moves), game=game)
        return replace(self, reading=reading, stopped_by=cause)


@dataclass(frozen=True, slots=True)
class PositionAnswer:
    """How a deal and its moves were read, and what can be played next."""

    request: PositionRequest
    stuck: bool | None
    """From `is_stuck`, which each caller bounds in its own way."""

    def to_json(self) -> Document:
        reading = self.request.reading
        game, legal_moves = reading.game, reading.game.legal_moves()
        document = {
            **game.to_json(),
            "text": write_position(game.position, "text"),
            "start_text": write_position(reading.start.position, "text"),
            "format": reading.format,
            "moves": [move.to_json() for move in reading.moves],
            "legal_moves": [move.to_json() for move in legal_moves],
            "stuck": self.stuck,
            "won": game.position.is_won,
        }
        if self.request.trace:
            document["trace"] = _trace(reading)
        if self.request.previews:
            document["previews"] = [_preview(reading, move) for move in legal_moves]
        if self.request.objections:
            document["objections"] = list(_objections(game))
        if self.request.stopped_by:
            document["stopped_by"] = self.request.stopped_by
        return document


def _trace(reading: Reading) -> list[str]:
    """The start, and the position after each move."""
    positions = [reading.start.position]
    for move in reading.moves:
        positions.append(apply(positions[-1], reading.game.rules, move))
    return [write_position(position, "text") for position in positions]


def _preview(reading: Reading, move: Move) -> Document:
    """Where a move leads or, if it turns up a ??, where the deal has that card."""
    after = apply(reading.game.position, reading.game.rules, move)
    if not shows_unseen(after):
        return {"notation": move.notation, "text": write_position(after, "text"), "unseen": None}
    place = places(reading.start.position)[shown_index(after)]
    return {"notation": move.notation, "text": None, "unseen": place.to_json()}


def _objections(game: Game) -> Iterator[Document]:
    """What forbids each move that a player could try."""
    position, rules = game.position, game.rules
    plays: list[Move] = [
        Play(card, source, target)
        for card, source in face_up_cards(position)
        for target in (FOUNDATION, *COLUMN_PILES)
        if target is not source
    ]
    for move in [*plays, DRAW if position.stock else RECYCLE]:
        if reason := objection(position, rules, move):
            by_option = reason != objection(position, Rules(rules.draw), move)
            yield {"notation": move.notation, "reason": reason, "by_option": by_option}

"""Deals and moves, read from the forms that people bring and written for other programs.

A format is one module with a `FORMAT`, listed in `_FORMATS`.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from solver._spelling import read_card
from solver.errors import InputError, InputWarning, NotationError
from solver.klondike.formats import (
    _address,
    _cards,
    _digits,
    _klondike_solver,
    _kpat,
    _labelled,
    _position,
    _pysol,
    _solvitaire,
    _text,
    numbered,
)
from solver.klondike.formats._format import Deal, Format, in_field
from solver.klondike.formats._moves import play_moves, write_letters
from solver.klondike.formats._values import (
    as_integer,
    chosen_options,
    describe,
    read_rules,
    unwrap,
)
from solver.klondike.formats.numbered import SOURCES, implied_rules
from solver.klondike.game import Game
from solver.klondike.moves import Move
from solver.klondike.position import Position
from solver.klondike.rules import Rules, rule_warnings

__all__ = [
    "EXPORT_FORMATS",
    "FORMAT_NAMES",
    "Reading",
    "play_moves",
    "read_card",
    "read_game",
    "read_rules",
    "source_rules",
    "write_letters",
    "write_position",
]

# The first to recognise a deal reads it, so the least particular come last.
_FORMATS: dict[str, Format] = {
    module.FORMAT.name: module.FORMAT
    for module in (
        _kpat,
        _solvitaire,
        _position,
        _text,
        _address,
        _labelled,
        _klondike_solver,
        _pysol,
        _digits,
        numbered,
        _cards,
    )
}
_BOARDS = (_klondike_solver.FORMAT, _pysol.FORMAT, _cards.FORMAT)
"""The formats that a board in some other layout may be taken for."""
_WRITERS = {name: form.write for name, form in _FORMATS.items() if form.write}

FORMAT_NAMES: tuple[str, ...] = tuple(sorted({*_FORMATS, *SOURCES}))
"""What `read_game` takes as `format`. A source's name says whose deal a bare number is."""
EXPORT_FORMATS: tuple[str, ...] = tuple(sorted(_WRITERS))


@dataclass(frozen=True, slots=True)
class Reading:
    """What a request was understood to say."""

    start: Game
    moves: tuple[Move, ...]
    game: Game
    """The game after the moves."""
    format: str
    name: str | None
    """A numbered deal's name, such as `solvitaire:7`."""
    has_draw: bool
    """Whether the request or the deal gave or implied a draw."""
    preset: str | None
    """The preset that the request named or the deal implied. Single options may override it."""

    @property
    def warnings(self) -> tuple[InputWarning, ...]:
        return rule_warnings(self.name, self.game.rules)


def read_game(
    deal: object,
    *,
    moves: object = None,
    rules: Rules | Mapping[str, object] | None = None,
    format: str | None = None,
    current_pass: int | None = None,
    default_draw: int = 1,
    max_moves: int | None = None,
) -> Reading:
    """Read a deal and play its moves. Each may be text or any value parsed from JSON.

    A mapping of `rules` holds only the options that the user gave. The format is detected unless
    it is named. `moves` follow any that the deal itself records. `current_pass` is the pass
    that the deal is in before those moves. `default_draw` holds only if nothing else gives a draw.
    Raises an InputError whose `field` is set.
    """
    if format is not None and format not in FORMAT_NAMES:
        raise _unknown_format(format, FORMAT_NAMES)
    with in_field("deal"):
        format, written = _read_deal(unwrap(deal), format)
        options = chosen_options(rules, {**written.implied_rules, **written.stated_rules})
        position = written.position
        if current_pass is not None:
            position = position._replace(current_pass=as_integer(current_pass, "current_pass"))
        start = Game(position, _rules_for(written, {"draw": default_draw, **options}))
    recorded, game = _play_recorded_moves(start, written, max_moves)
    played, game = play_moves(game, moves, max_moves, len(recorded))
    preset = str(options["preset"]) if "preset" in options else None
    return Reading(start, recorded + played, game, format, written.name, "draw" in options, preset)


def source_rules(source: str, given: Rules | Mapping[str, object] | None) -> Rules:
    """The rules for a source's numbered deals, when a request gives only some of the options."""
    return read_rules(given, implied_rules(source))


def _rules_for(written: Deal, given: object) -> Rules:
    """Other rules would make a recorded game another game, so they are refused."""
    rules = read_rules(given)
    for name, stated in written.stated_rules.items():
        if (asked := getattr(rules, name)) != stated:
            raise InputError(
                f"is {describe(asked)}, but the deal itself says {describe(stated)}; "
                "leave the option out, or export the position to ask about it under other rules",
                f"rules.{name}",
            )
    return rules


def _play_recorded_moves(
    start: Game, written: Deal, max_moves: int | None
) -> tuple[tuple[Move, ...], Game]:
    try:
        return play_moves(start, written.moves, max_moves) if written.moves else ((), start)
    except InputError as error:
        raise type(error)(f"its own {error}", "deal") from None


def _read_deal(deal: object, format: str | None) -> tuple[str, Deal]:
    if deal == "":
        raise NotationError("no deal was given")
    if format is None:
        return _read_detected(deal)
    if format in SOURCES:
        return _read_from_source(deal, format)
    return format, _FORMATS[format].read(deal)


def _read_from_source(deal: object, source: str) -> tuple[str, Deal]:
    format, written = _read_deal(numbered.with_source(deal, source), None)
    found = written.name.partition(":")[0] if written.name else format
    if found != source:
        raise NotationError(f"the format is given as {source}, but this is written as {found}")
    return format, written


def _read_detected(deal: object) -> tuple[str, Deal]:
    form = next((form for form in _FORMATS.values() if form.recognises(deal)), None)
    if form is None:
        raise NotationError(f"must be text, a list of cards or a position, not {describe(deal)}")
    try:
        if form is _cards.FORMAT:
            _cards.check_order(deal)
        return form.name, form.read(deal)
    except NotationError as error:
        if form in _BOARDS and isinstance(deal, str) and _cards.is_unknown_board(deal):
            fault, _, _advice = error.cause.partition("; ")
            raise NotationError(
                f"this looks like a board, but its layout is not known: {fault}; {_pysol.ADVICE}"
            ) from None
        raise


def write_position(
    position: Position, format: str, rules: Rules | Mapping[str, object] | None = None
) -> str:
    """`position` in one of EXPORT_FORMATS. Raises InputError if the format cannot hold it.

    Other programs' formats lack the current pass. It is left out if `rules` make it meaningless.
    """
    if format not in EXPORT_FORMATS:
        raise _unknown_format(format, EXPORT_FORMATS)
    has_endless_passes = rules is not None and read_rules(rules).passes is None
    if has_endless_passes and format not in ("position", "text"):
        position = position._replace(current_pass=1)
    return _WRITERS[format](position)


def _unknown_format(format: object, known: tuple[str, ...]) -> NotationError:
    return NotationError(f"must be one of {', '.join(known)}, not {describe(format)}", "format")

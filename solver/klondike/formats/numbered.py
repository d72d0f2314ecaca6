"""The deals that other programs give a number to, named as in `kpat:1`, and `random`."""

import re
import secrets
from collections.abc import Callable, Mapping
from math import factorial
from operator import itemgetter
from types import MappingProxyType

from pysol_cards.cards import createCards
from pysol_cards.deal_game import Game as PysolGame
from pysol_cards.random import MTRandom

from solver._spelling import count_cards
from solver.cards import ACE, KING, PACK, Card
from solver.errors import NotationError, quote
from solver.klondike.formats import _shuffles
from solver.klondike.formats._format import Deal, Format, as_dealt
from solver.klondike.position import COLUMNS, STOCK_SIZE, Position

SOURCES: Mapping[str, range] = MappingProxyType(
    {
        "greenfelt": range(1, 2**31 - 1),
        "klondike-solver": range(2**31),
        "kpat": range(1, 2**31),
        "microsoft": range(factorial(len(PACK))),
        "pysolfc": range(1, 10**20),
        "solvitaire": range(2**32),
    }
)
"""The numbers that each source deals. Some ranges are too long for `len`: use `stop`."""

_RANKS = range(ACE, KING + 1)
_SOLVITAIRE_PACK = tuple(Card(rank, suit) for rank in _RANKS for suit in "CHSD")
_KPAT_PACK = tuple(Card(rank, suit) for rank in _RANKS for suit in "CDHS")
_KLONDIKE_SOLVER_PACK = tuple(Card(rank, suit) for suit in "CDSH" for rank in _RANKS)
_MICROSOFT_PACK = tuple(Card(rank, suit) for suit in "SHCD" for rank in _RANKS)
_FIRST_TWISTED_PYSOLFC = 32000
_PYSOLFC_MS_NUMBERS = range(1, 2**33)
_SOURCE_SPELLED = {source.replace("-", ""): source for source in SOURCES}

_RANDOM = "random"
_LONGEST_NUMBER = 100
# Every source has these numbers, and they are short enough to copy by hand.
_RANDOM_NUMBERS = range(1, 2**31 - 1)
_BARE = re.compile(r"(?:[-+#]|#?ms)?[0-9][0-9,. ]*", re.IGNORECASE)
_MISTYPED = re.compile("#?[0-9A-Za-z]{3,68}")
_GAME_LABEL = re.compile(r"\Agame ?: *", re.IGNORECASE)  # As in Klondike-Solver's files.
_ROUNDED = re.compile(r"[0-9][.,]?[0-9]*E\+?[0-9]{2,3}", re.IGNORECASE)
_NAMED = re.compile(r"([a-z][a-z _-]{1,30}): *#?(\S*)", re.IGNORECASE)
_KNOWN = re.compile(rf"({'|'.join(SOURCES)})\b[ :#]*(.*)", re.IGNORECASE | re.DOTALL)


def deal_numbered(source: str, number: int) -> Position:
    """The opening that `source` deals for `number`. Raises NotationError if it has none."""
    if source not in SOURCES:
        raise NotationError(f"unknown source {quote(source)}; the sources are {', '.join(SOURCES)}")
    numbers = SOURCES[source]
    if not numbers.start <= number < numbers.stop:
        raise NotationError(f"{source} numbers go from {numbers.start} to {numbers.stop - 1}")
    return _DEALERS[source](number)


def _solvitaire_order() -> list[int]:
    """Cards 27 down to 0 fill each row from the right, and card 28 is drawn first."""
    order: list[int] = []
    end = len(PACK) - STOCK_SIZE
    for row_size in range(COLUMNS, 0, -1):
        order += range(end - row_size, end)
        end -= row_size
    return order + list(range(len(order), len(PACK)))


_in_solvitaire_order = itemgetter(*_solvitaire_order())


def _solvitaire(number: int) -> Position:
    deck = list(_SOLVITAIRE_PACK)
    _shuffles.solvitaire(deck, number)
    return Position.deal(_in_solvitaire_order(deck))


def _greenfelt(number: int) -> Position:
    deck = list(PACK)
    _shuffles.greenfelt(deck, number)
    return Position.deal(deck)


def _klondike_solver(number: int) -> Position:
    deck = list(_KLONDIKE_SOLVER_PACK)
    _shuffles.klondike_solver(deck, number)
    return Position.deal(deck)


def _kpat(number: int) -> Position:
    deck = list(_KPAT_PACK)
    _shuffles.kpat(deck, number)
    return Position.deal(deck)


def _microsoft(number: int) -> Position:
    deck = list(_MICROSOFT_PACK)
    for i in range(len(deck) - 1, 0, -1):
        number, j = divmod(number, i + 1)
        deck[i], deck[j] = deck[j], deck[i]
    return Position.deal(deck[::-1])


def _pysolfc(number: int, generator: int = MTRandom.DEALS_PYSOLFC) -> Position:
    game = PysolGame("klondike", number, generator)
    if (number, generator) == (_FIRST_TWISTED_PYSOLFC, MTRandom.DEALS_PYSOLFC):
        # The app changes to the Mersenne Twister here, and the package one number later.
        game.new_cards(MTRandom(number).shuffle(createCards(1))[::-1])
    else:
        game.deal()
    game.klondike()
    *piles, stock = (
        tuple(Card(card.rank, card.suit_s()) for card in pile)
        for pile in (*game.board.columns.cols, game.board.talon)
    )
    return Position(tuple(map(as_dealt, piles)), stock)


_DEALERS: Mapping[str, Callable[[int], Position]] = {
    "greenfelt": _greenfelt,
    "klondike-solver": _klondike_solver,
    "kpat": _kpat,
    "microsoft": _microsoft,
    "pysolfc": _pysolfc,
    "solvitaire": _solvitaire,
}


def _recognises(deal: object) -> bool:
    if not isinstance(deal, str):
        return isinstance(deal, int | float) and not isinstance(deal, bool)
    patterns = (_BARE, _ROUNDED, _NAMED, _KNOWN)
    is_named = deal.lower() == _RANDOM or any(pattern.fullmatch(deal) for pattern in patterns)
    return is_named or _is_mistyped_number(deal)


def _is_mistyped_number(text: str) -> bool:
    """Whether a word is mostly digits, as `2834O9412` is, and is not cards, as `10H10S` is."""
    is_word = bool(_MISTYPED.fullmatch(text)) and not _ROUNDED.fullmatch(text)
    return is_word and 3 * sum(map(str.isdigit, text)) >= 2 * len(text) and not count_cards(text)


def _read(deal: object) -> Deal:
    if isinstance(deal, str):
        deal = _GAME_LABEL.sub("", deal)
        if deal.lower() == _RANDOM:
            return numbered_deal("solvitaire", _RANDOM)
        if named := _KNOWN.fullmatch(deal) or _NAMED.fullmatch(deal):
            source = re.sub("[ _-]", "", named[1].lower())
            return numbered_deal(_SOURCE_SPELLED.get(source, source), named[2])
    raise NotationError(_why_unnamed(deal))


def _why_unnamed(number: object) -> str:
    """Why a number that has no source cannot be dealt."""
    advice = f"write source:number, as in kpat:1, where the source is one of {', '.join(SOURCES)}"
    if isinstance(number, int | float) and number > SOURCES["microsoft"].stop:
        return "send the digits in quotes; as a number they may have been changed"
    if isinstance(number, str):
        if _ROUNDED.fullmatch(number):
            return (
                f"{quote(number)} has been rounded, as a spreadsheet does to long numbers; "
                "store the digits as text"
            )
        if not _BARE.fullmatch(number):
            return f"{_why_not_digits(number.removeprefix('#'))}; {advice}"
        if "ms" in number.lower():
            return f"write pysolfc: before {quote(number)} if it is PySolFC's game number"
    return f"a number alone could be any program's deal; {advice}"


def _why_not_digits(text: str) -> str:
    slip = re.search("[^0-9]", text)
    place = f": character {slip.start() + 1}, {slip[0]!r}, is not a digit" if slip else ""
    return f"{quote(text)} is not a deal's number{place}"


def implied_rules(source: str) -> Mapping[str, object]:
    """The options under which a source's program plays, where they are not the defaults."""
    return {"preset": "kpat"} if source == "kpat" else {}


def numbered_deal(source: str, written: str) -> Deal:
    """The deal that a source gives the number as it was written. Raises NotationError."""
    if written.lower() == _RANDOM:
        number = secrets.choice(_RANDOM_NUMBERS)
    elif source == "pysolfc" and written[:2].lower() == "ms":
        return _pysolfc_ms_deal(_number(written[2:]))
    else:
        number = _number(written)
    return Deal(deal_numbered(source, number), f"{source}:{number}", implied_rules(source))


def _number(digits: str) -> int:
    if not re.fullmatch("-?[0-9]+", digits):
        raise NotationError(_why_not_digits(digits))
    return int(digits) if len(digits) <= _LONGEST_NUMBER else -1


def _pysolfc_ms_deal(number: int) -> Deal:
    """`ms` asks PySolFC for Microsoft's generator, which it uses for the low numbers anyway."""
    if number not in _PYSOLFC_MS_NUMBERS:
        raise NotationError(f"pysolfc's ms numbers go from 1 to {_PYSOLFC_MS_NUMBERS[-1]}")
    prefix = "ms" if number >= _FIRST_TWISTED_PYSOLFC else ""
    return Deal(_pysolfc(number, MTRandom.DEALS_MS), f"pysolfc:{prefix}{number}")


def with_source(deal: object, source: str) -> object:
    """`deal` as source:number, if it is a number alone."""
    if isinstance(deal, int) and not isinstance(deal, bool):
        return f"{source}:{deal if abs(deal) < 10**_LONGEST_NUMBER else -1}"
    if isinstance(deal, str):
        number = _GAME_LABEL.sub("", deal)
        if number.lower() == _RANDOM or _BARE.fullmatch(number) or _is_mistyped_number(number):
            return f"{source}:{number}"
    return deal


FORMAT = Format("numbered", _recognises, _read)

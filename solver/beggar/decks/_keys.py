"""The columns of a table, or the keys of a JSON object, that hold a deck and its options."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from difflib import get_close_matches
from functools import lru_cache

from solver.beggar.hands import PLAYERS
from solver.documents import Document
from solver.errors import InputError, NotationError, quote
from solver.files import Header
from solver.files.tables import column_name

_STOPS = ("stop_after_cards", "stop_after_minutes", "seconds_per_card")
_OPTIONS = ("pack", "split", "cut_at", "as_written", *_STOPS)
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_DECK_KEYS = ("deck", "deal", "hands")
_KEYS = frozenset((*_DECK_KEYS, *PLAYERS, *_OPTIONS))

_HAND_KEY = re.compile(r"(?:player|hand|p)_?([12ab])|(first|second)(?:_player|_hand)?")
_CARD_KEY = re.compile(r"card_?([0-9]{1,6})")
_UNCLEAR_NUMBER = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}|[0-9.]*,[0-9.,]*")
"""2.000 is two thousand in much of Europe, and 2,000 is two."""


def names_a_deck(header: Header) -> bool:
    keys = keys_of(header)
    series = [name for name in header.names if _CARD_KEY.fullmatch(name)]
    # Taken for a title, a header with an option would lose that option.
    has_option = len(header.names) > 1 and not keys.isdisjoint(_OPTIONS)
    return not keys.isdisjoint(_DECK_KEYS) or keys >= set(PLAYERS) or len(series) > 1 or has_option


@lru_cache(maxsize=16)  # A short row must not cost as much as its wide header.
def keys_of(header: Header) -> frozenset[str]:
    return _KEYS.intersection(map(_key, header.names))


def known_values(members: Iterable[tuple[str, object]]) -> dict[str, object]:
    """The values that mean something here, by key. Raises NotationError for a misspelt option."""
    values: dict[str, object] = {}
    for name, value in members:
        if (key := _key(name)) in _KEYS or _CARD_KEY.fullmatch(key):
            if values.setdefault(key, value) != value:
                raise NotationError("is given twice", key)
        elif meant := _options_like(key):
            raise NotationError(f"{quote(name)} is not an option; did you mean {meant[0]!r}?")
    return values


def fields_in(values: Mapping[str, object]) -> Document:
    """The deck and the options among `known_values`, as the fields of a request."""
    options = {key: _option(key, values[key]) for key in _OPTIONS if _is_given(values.get(key))}
    return {"deck": _deck_in(values), **options}


def _deck_in(values: Mapping[str, object]) -> object:
    """Beside `deck`, two hands or a series of cards, `deal` is only a label."""
    if _is_given(values.get("deck")):
        return values["deck"]
    if values.keys() >= set(PLAYERS):
        return {player: values[player] for player in PLAYERS}
    if cards := _series(values):
        return cards
    key = next((key for key in _DECK_KEYS if key in values), "deck")
    if not _is_given(values.get(key)):
        raise NotationError('is missing; give it, or "first" and "second"', "deck")
    return values[key]


def _is_given(value: object) -> bool:
    return value not in (None, "")


def _series(values: Mapping[str, object]) -> list[object]:
    """`card1`, `card2` and so on, in order. A short deck leaves the last ones empty."""
    places = {key: int(found[1]) for key in values if (found := _CARD_KEY.fullmatch(key))}
    cards = [values[key] for key in sorted(places, key=places.__getitem__)]
    while cards and not _is_given(cards[-1]):
        cards.pop()
    return cards


@lru_cache(maxsize=256)
def _key(name: str) -> str:
    """A heading or a JSON key in lower case, and a hand's as `first` or `second`."""
    key = column_name(name)
    if hand := _HAND_KEY.fullmatch(key):
        return hand[2] or ("first" if hand[1] in "1a" else "second")
    return key


@lru_cache(maxsize=256)
def _options_like(key: str) -> list[str]:
    return get_close_matches(key[:30], _OPTIONS, n=1, cutoff=0.8)


def _option(key: str, value: object) -> object:
    """The number, truth or word that a cell spells. The request checks that it fits the field."""
    if not isinstance(value, str):
        return value
    if _UNCLEAR_NUMBER.fullmatch(value):
        raise InputError(f"must be a number such as 1500 or 0.5, not {quote(value)}", key)
    for number in (int, float):
        with suppress(ValueError):
            return number(value)
    return _TRUTHS.get(value.lower(), value.lower())

"""The columns of a table, or the keys of a JSON object, that hold a deck and its options."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache

from solver.beggar.hands import PLAYERS
from solver.errors import InputError, NotationError, quote
from solver.files import Header
from solver.files.tables import column_name

_WORD_OPTIONS = ("pack", "split")
_COUNT_OPTIONS = ("cut_at", "stop_after_cards")
_OPTIONS = (*_WORD_OPTIONS, *_COUNT_OPTIONS, "stop_after_minutes", "seconds_per_card", "as_written")
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_DECK_KEYS = ("deck", "deal", "hands")
_KEYS = frozenset((*_DECK_KEYS, *PLAYERS, *_OPTIONS))

_HAND_KEY = re.compile(r"(?:player|hand|p)_?([12ab])|(first|second)(?:_player|_hand)?")
_CARD_KEY = re.compile(r"card_?([0-9]{1,6})")
_WHOLE_NUMBER = re.compile(r"([0-9]{1,30})(?:\.0)?")
"""Not 2.000, which is two thousand in much of Europe."""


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
        elif meant := _misspelt_option(key):
            raise NotationError(f"{quote(name)} is not an option; did you mean {meant!r}?")
    return values


def deck_in(values: Mapping[str, object]) -> object:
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


def options_in(values: Mapping[str, object]) -> dict[str, object]:
    return {key: _option(key, values[key]) for key in _OPTIONS if _is_given(values.get(key))}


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
def _misspelt_option(key: str) -> str | None:
    return next(iter(get_close_matches(key[:30], _OPTIONS, n=1, cutoff=0.8)), None)


def _option(key: str, value: object) -> object:
    """A cell holds text where JSON would have a number."""
    text = str(value)
    if key in _WORD_OPTIONS:
        return text.lower()
    if key == "as_written":
        if text.lower() in _TRUTHS:
            return _TRUTHS[text.lower()]
        raise InputError(f"must be true or false, not {quote(text)}", key)
    if key in _COUNT_OPTIONS:
        if whole := _WHOLE_NUMBER.fullmatch(text):
            return int(whole[1])
        raise InputError(f"must be a whole number in digits alone, not {quote(text)}", key)
    try:
        return float(text)
    except ValueError:
        raise InputError(f"must be a number such as 1500 or 0.5, not {quote(text)}", key) from None

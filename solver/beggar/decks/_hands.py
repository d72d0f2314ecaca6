"""The ways of saying where one hand ends and the other begins."""

import re
from collections.abc import Sequence
from contextlib import suppress

from solver._spelling import clean
from solver.beggar.decks._cards import DASHES, symbols_in
from solver.beggar.hands import PLAYERS, Pack
from solver.errors import NotationError, quote
from solver.files.json_values import parse_json

LABEL = re.compile(
    r"""
      ^[ \t]*(?![JQKAT]+\b)[^\W\d_]{2}[\w '()#-]{0,40}:  # Some words at the start of a line.
    | (?<!\S)(?:(?:player|hand|p)[ ])?\w{1,20}[ ]?:      # One word anywhere.
    | (?<!\S)(?:first|second)(?:[ ](?:player|hand))?(?:[ ]?:|(?=\s))  # As the command prints.
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_PLACE_IN_LABEL = re.compile(r"(?<![0-9])[012]$|\b(?:[ab]$|first|second|one$|two$)")
_PLACES = {"0": 0, "1": 1, "a": 1, "first": 1, "one": 1, "2": 2, "b": 2, "second": 2, "two": 2}
# Two quoted strings, as a CSV row or a Python tuple or list has them.
_QUOTED_PAIR = re.compile(
    r"""(?P<bracket>[(\[])?\s*["'](?P<first>[^"']*)["'] *[,;\t]\s*["'](?P<second>[^"']*)["']"""
    r"(?(bracket)\s*[)\]])"
)
_JOINED_DIGITS = re.compile(rf"([0-3][0-3\s,;]*)[{DASHES}](\s*[0-3][0-3\s,;]*)")


def from_text(text: str) -> object:
    """The list, object or string that a text holds, as a command line or a file brings them."""
    if pair := _QUOTED_PAIR.fullmatch(text):
        with suppress(NotationError):
            return parse_json(text)  # It may have escapes.
        return [pair["first"], pair["second"]]
    try:
        return parse_json(text) if text.startswith(("{", "[", '"')) else text
    except NotationError as error:
        raise NotationError(error.cause, "deck") from None


def divide(deck: object, pack: Pack) -> dict[str, object]:
    """The one deck or the two hands, each under the field that an error should name."""
    runs = _runs_in(deck, pack)
    if len(runs) == 1:
        return {"deck": runs[0]}
    if len(runs) != len(PLAYERS):
        raise NotationError(f"must be two hands, not {len(runs)}", "deck")
    return {f"deck.{player}": hand for player, hand in zip(PLAYERS, runs, strict=True)}


def _runs_in(deck: object, pack: Pack) -> Sequence[object]:
    if isinstance(deck, str):
        return _labelled_runs(deck, pack) if LABEL.match(deck) else _runs_in_text(deck, pack)
    if isinstance(deck, dict):
        if set(deck) != set(PLAYERS):
            raise NotationError('must have the keys "first" and "second", and no others', "deck")
        return [deck[player] for player in PLAYERS]
    if isinstance(deck, list | tuple) and len(deck) > 1:
        # Two items that are one card each are a deck, to which a split may apply.
        is_pair = len(deck) == len(PLAYERS) and any(
            isinstance(item, str) and len(item) > 1 and not symbols_in([item], pack)
            for item in deck
        )
        if is_pair or all(isinstance(item, list | tuple) for item in deck):
            return deck
    return [deck]


def _runs_in_text(text: str, pack: Pack) -> Sequence[str]:
    # Where 0 marks the plain cards, a dash is none.
    if pack is Pack.ITALIAN and "0" in text and (joined := _JOINED_DIGITS.fullmatch(clean(text))):
        return joined.groups()
    return text.split("/")


def _labelled_runs(text: str, pack: Pack) -> Sequence[str]:
    """Two labelled hands in the order of play, or a deck that has a label of its own."""
    labels, runs = LABEL.findall(text), LABEL.split(text)[1:]
    if len(runs) == 1:
        deck = _runs_in_text(runs[0], pack)
        if len(deck) > 1 or pack.is_near(symbols_in(deck[0], pack)):
            return deck
    names = [re.sub(r"\(.*\)|:", "", label).strip().lower() for label in labels]
    if len(names) != len(PLAYERS) or names[0] == names[1]:
        listed = ", ".join(quote(label.strip()) for label in labels[:4])
        raise NotationError(f"needs two hands with different labels, but has {listed}", "deck")
    hands = [runs[0].rstrip().removesuffix("/"), runs[1]]
    places = [_PLACES[found[0]] for name in names if (found := _PLACE_IN_LABEL.search(name))]
    is_reversed = names[0] == "dealer" or places != sorted(places)
    return hands[::-1] if is_reversed else hands

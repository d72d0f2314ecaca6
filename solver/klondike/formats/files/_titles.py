"""Telling a title from a mistyped deal.

To refuse a title costs its writer a #. To pass over a deal loses it without a word. So a line is
a title only if it is plainly prose.
"""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from itertools import pairwise

from solver.cards import PACK, RANKS, SUITS
from solver.klondike.formats.files._signs import might_be_deal, names_a_rule_or_move
from solver.klondike.formats.numbered import SOURCES

_DATE_OR_TIME = re.compile(
    r"\b[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{1,4}(?![0-9])|[0-9]{1,2}(?::[0-9]{2}){1,2}\b"
    r"|\b(?:[0-9]{1,2} [a-z]{3,9}|[a-z]{3,9} [0-9]{1,2}),? 20[0-9]{2}\b"
)
_ADDRESS = re.compile(r"^\W*(?:https?:|www\.)|\.net\b")
_NAME_AND_VALUE = re.compile(r"(\w{1,20}) ?: *\w+")
_TOKEN = re.compile(r"\d+|[^\W\d_]+")
_YEAR = re.compile("20[0-9]{2}")
_SMALL_NUMBER_OR_YEAR = re.compile(f"[0-9]{{1,3}}|{_YEAR.pattern}")
_SERIAL_NUMBER = re.compile("(?<![0-9])[0-9]{1,9}(?![0-9])")
_CARD_LETTERS = frozenset(f"{RANKS}{SUITS}X".lower())
_RANDOM = "random"
_MOST_NUMBERS = 2
_MOST_TOKENS = len(PACK) // 2


def is_title(line: str) -> bool:
    """Whether a line is a few words, with perhaps a date or a small number that names no deal."""
    text, dates = _DATE_OR_TIME.subn(" ", line.strip().lower())
    if might_be_deal(line) or names_a_rule_or_move(line) or _ADDRESS.search(text):
        return False
    tokens = _TOKEN.findall(text)
    numbers = [token for token in tokens if token.isdigit()]
    words = [token for token in tokens if token.isalpha() and not set(token) <= _CARD_LETTERS]
    if len(tokens) > _MOST_TOKENS or len(numbers) > _MOST_NUMBERS:
        return False
    if not all(map(_SMALL_NUMBER_OR_YEAR.fullmatch, numbers)) or _names_a_deal(text, tokens):
        return False
    if len(words) == 1 and numbers:
        # "Deal 1" opens a series of headings, but "Deal 37" may be some program's deal.
        return len(words[0]) > len("10H") and numbers in (["0"], ["1"])
    return bool(words or dates)


def unnumbered(title: str) -> str:
    """The same for "Deal 1" and "Deal 2"."""
    return _SERIAL_NUMBER.sub("0", title.strip())


def _names_a_deal(text: str, tokens: Sequence[str]) -> bool:
    """As a slip for `random` or for source:number would."""
    if get_close_matches("".join(tokens), [_RANDOM], cutoff=0.8):
        return True
    if named := _NAME_AND_VALUE.fullmatch(text):
        return _is_like_a_source(named[1])
    if tokens[2:] and _YEAR.fullmatch(tokens[-1]):  # Then the word is the game's name.
        tokens = [token for token in tokens if token != "solitaire"]
    numbers = (i for i, token in enumerate(tokens) if token.isdigit() or token == _RANDOM)
    before = tokens[: max(numbers, default=0)]
    return any(map(_is_like_a_source, [*before, *map("".join, pairwise(before))]))


def _is_like_a_source(word: str) -> bool:
    sources = [source for source in SOURCES if source[0] == word[0]]
    return bool(get_close_matches(word, sources, cutoff=0.7))

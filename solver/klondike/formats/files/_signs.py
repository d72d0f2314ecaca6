"""Signs that a piece of text is a deal, or part of one, whether or not it can be read."""

import re
from difflib import get_close_matches
from itertools import pairwise

from solver._spelling import count_cards, read_cards
from solver.cards import PACK
from solver.errors import NotationError
from solver.files import line_kinds as signs
from solver.klondike.formats import _digits, _klondike_solver, _solvitaire
from solver.klondike.formats.numbered import SOURCES
from solver.klondike.position import STOCK_SIZE

FEW_CARDS = 3
"""A title may seem to hold this many: "as" and "ad" are words too."""

_SOURCE = "|".join(SOURCES)
_NUMBERED = re.compile(rf"(?:{_SOURCE}) ?[:#] ?#?(?:(?:-|ms)?[0-9][^\s,;|]*|random)", re.IGNORECASE)
_OTHER_FORMS = re.compile(
    r'k1\.[^\s,;|]+|[^\s,;|#]*#v[0-9]+/[^\s,;|]*|[\w:/.]{0,16}greenfelt\.net/[^\s,;|]+|\{\s*".*\}|[0-9?]{69,}',
    re.IGNORECASE | re.DOTALL,
)
_DOUBTFUL = re.compile(
    rf"(?:{_SOURCE})(?:\W{{0,3}}[0-9]|:$)|^\w+:\S+$|[a-z]:[0-9]|^random\W*$"  # a numbered deal
    r"|[0-9]{15}|[0-9]E\+[0-9]|^[0-9\s,;.]+$"  # digits
    r"|\w{60}|\?game=|#v[0-9]|#ms[0-9]|^k1\.|\"\s*:",  # the text form, an address or JSON
    re.IGNORECASE,
)
_NAMED_NUMBER = re.compile(r"(\w{1,20}) ?: *#?[0-9]+")
_ANY_SOURCE = re.compile("[a-z]:[0-9]", re.IGNORECASE)
_RULE_OR_MOVE = re.compile(
    r"(?i:\b(?:draw|recycle|passes)(?![a-z])|\w[cdhs]-(?:f|t[1-7])\b)|@[@A-L]{2}"
)
_NAME_AND_VALUE = re.compile(r"(\w{1,20}) ?: *\w+")
_YEAR = re.compile("20[0-9]{2}")
_RANDOM = "random"
_WORD = re.compile(r'[^\s,;|"]+')


def words(text: str) -> list[str]:
    return _WORD.findall(text)


def holds_a_deal(line: str) -> bool:
    """Whether a line has a deal in it, or more cards than any pile."""
    return count_cards(line) > STOCK_SIZE or any(map(is_whole_deal, words(line)))


def is_empty(line: str) -> bool:
    """Whether a line is blank, a ruler, a comment, or what a solver prints around its board.

    `#7` before a deal only numbers it.
    """
    if _solvitaire.LOG_LINE.match(line) or _klondike_solver.CLOSING_LINE.match(line):
        return not holds_a_deal(line)
    return signs.is_empty(line, lambda text: holds_a_deal(text) or bool(_ANY_SOURCE.search(text)))


def names_a_rule_or_move(text: str) -> bool:
    return bool(_RULE_OR_MOVE.search(text))


def is_numbered(text: str) -> bool:
    return bool(_NUMBERED.fullmatch(text))


def only_cards(text: str) -> int:
    """The number of cards in a text that holds nothing else, or 0."""
    try:
        return len(read_cards(text))
    except NotationError:
        return 0


def is_whole_deal(text: str) -> bool:
    """Whether `text` is one deal and nothing else."""
    if is_numbered(text) or _OTHER_FORMS.fullmatch(text):
        return True
    if "\n" in text:
        return count_cards(text) > FEW_CARDS
    return len(text) >= len(PACK) and only_cards(text) == len(PACK)


def is_one_line_deal(line: str) -> bool:
    """A quick test for the commonest lines, which cannot be part of a longer deal."""
    line = line.strip()
    is_digits = len(line) == _digits.LENGTH and line.isdigit()
    return is_digits or is_numbered(line) or only_cards(line) >= len(PACK)


def card_places(line: str) -> int:
    """How many cards a line lists, misspelt ones included. 0 unless most of it is cards."""
    line = line.replace('"', " ")
    if found := only_cards(line):
        return found
    found, written = count_cards(line), len(words(line))
    return max(found, written) if 2 * found > written else 0


def might_be_deal(line: str) -> bool:
    """Whether a line has any of the marks of a deal, which no title or header has."""
    line = line.strip()
    if _DOUBTFUL.search(line) or count_cards(line) > FEW_CARDS:
        return True
    if named := _NAMED_NUMBER.fullmatch(line):
        return bool(get_close_matches(named[1].lower(), [*SOURCES, "game", "seed"], cutoff=0.7))
    # Cards in another language's letters.
    return sum(len(word) <= len("10H") for word in words(line)) > len(PACK) // 2


def is_title(line: str) -> bool:
    """Whether a line is prose that could be neither a mistyped deal nor a rule."""
    if might_be_deal(line) or names_a_rule_or_move(line) or not signs.is_prose(line):
        return False
    return not (_names_a_deal(signs.without_dates(line)) or card_places(line))


def _names_a_deal(text: str) -> bool:
    """Whether a text could be a slip for `random` or for source:number."""
    tokens = signs.tokens_of(text)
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
    # Many a title has the game's name in it, which is half of "klondike-solver".
    return bool(get_close_matches(word, sources, cutoff=0.85 if "klondike" in word else 0.7))

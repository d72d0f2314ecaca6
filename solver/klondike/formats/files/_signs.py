"""Signs that a piece of text is a deal, or part of one, whether or not it can be read."""

import re
from difflib import get_close_matches

from solver._spelling import count_cards, read_cards
from solver.cards import PACK
from solver.errors import NotationError
from solver.klondike.formats import _digits
from solver.klondike.formats._paste import is_comment
from solver.klondike.formats.numbered import SOURCES
from solver.klondike.position import STOCK_SIZE

FEW_CARDS = 3
"""A title may seem to hold this many: "as" and "ad" are words too."""

_SOURCE = "|".join(SOURCES)
_NUMBERED = re.compile(rf"(?:{_SOURCE}) ?[:#] ?#?(?:-?[0-9][^\s,;|]*|random)", re.IGNORECASE)
_OTHER_FORMS = re.compile(
    r'k1\.[^\s,;|]+|[\w:/.]{0,16}greenfelt\.net/[^\s,;|]+|\{\s*".*\}|[0-9?]{69,}',
    re.IGNORECASE | re.DOTALL,
)
_DOUBTFUL = re.compile(
    rf"(?:{_SOURCE})(?:\W{{0,3}}[0-9]|:$)|^\w+:\S+$|[a-z]:[0-9]|^random\W*$"  # a numbered deal
    r"|[0-9]{15}|[0-9]E\+[0-9]|^[0-9\s,;.]+$"  # digits
    r"|\w{60}|\?game=|^k1\.|\"\s*:|\0",  # the text form, an address, JSON or damage
    re.IGNORECASE,
)
_NAMED_NUMBER = re.compile(r"(\w{1,20}) ?: *#?[0-9]+")
_BLANK = re.compile(r"""[\s,;|"]*|[\s,;|:+]*[-=_*]{3}[-=_*\s,;|:+]*""")
_NUMBER_SIGN = re.compile(r"\s*#[0-9]+\b")
_ANY_SOURCE = re.compile("[a-z]:[0-9]", re.IGNORECASE)
_SPREADSHEET_ERROR = re.compile(r"\s*#(?:N/A|[A-Z/0]{3,9}[!?])\s*(?:[,;|\t]|$)")
_RULE_OR_MOVE = re.compile(
    r"(?i:\b(?:draw|recycle|passes)(?![a-z])|\w[cdhs]-(?:f|t[1-7])\b)|@[@A-L]{2}"
)
_WORD = re.compile(r'[^\s,;|"]+')


def words(text: str) -> list[str]:
    return _WORD.findall(text)


def is_empty(line: str) -> bool:
    """Blank, a ruled line or a comment."""
    return not _only_begins_with_hash(line) if is_comment(line) else bool(_BLANK.fullmatch(line))


def _only_begins_with_hash(line: str) -> bool:
    """`#7` before a deal numbers it, and `#N/A` is a cell. Neither hides the rest."""
    if _NUMBER_SIGN.match(line):
        return holds_a_deal(line) or bool(_ANY_SOURCE.search(line))
    return bool(_SPREADSHEET_ERROR.match(line))


def holds_a_deal(line: str) -> bool:
    """Whether a line has a deal in it, or more cards than any pile."""
    return count_cards(line) > STOCK_SIZE or any(map(is_whole_deal, words(line)))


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

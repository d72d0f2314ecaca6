"""What copying and pasting adds to a text, and how it is taken off again."""

import re

from solver._spelling import clean, count_cards
from solver.klondike.formats._values import parse_json

# Curly quotes, and the hyphens, dashes and minus sign of word processors.
_PLAIN_PUNCTUATION = str.maketrans(
    "\u201c\u201d\u201e\u2018\u2019\u2010\u2011\u2012\u2013\u2014\u2212", '"""\'\'------'
)
_LINE_BREAK = re.compile("\r\n|[\r\x85\u2028\u2029]")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
_ESCAPES = {r"\r": "", r"\n": "\n", r"\t": "\t", "&lt;": "<", "&gt;": ">"}
_FENCE = re.compile(r"```\w{0,12}")
_JSON_START = re.compile(r'\{|\[\s*["{\[\]]')
_LABEL = re.compile(r"\A(?:deal|deck|cards|moves) ?:\s*", re.IGNORECASE)
_WRAPPERS = ('""', "''", "``")


def plain(text: str) -> str:
    """`text` with ordinary punctuation and line breaks, and no colour codes."""
    if not text.isascii():
        text = clean(text).translate(_PLAIN_PUNCTUATION)
    return _LINE_BREAK.sub("\n", _TERMINAL_COLOUR.sub("", text))


def is_comment(line: str) -> bool:
    """Whether a line is a comment or a code fence. `##` also begins a line of unseen cards."""
    line = line.strip()
    if line.startswith("##") and line.strip("#"):
        return count_cards(line) <= max(1, len(line.split()) // 2)
    return (line.startswith(("#", "//")) and line != "##") or bool(_FENCE.fullmatch(line))


def begins_json(text: str) -> bool:
    """A list of cards without quotes, such as [AS, KD], is not JSON."""
    return bool(_JSON_START.match(text))


def unwrap(value: object) -> object:
    """The JSON value that a text holds, or else the bare text. Other values pass through."""
    if not isinstance(value, str):
        return value
    lines = plain(value).split("\n")
    if len(lines) > 1:  # Alone, #24 is more likely a deal's number than a comment.
        lines = ["" if is_comment(line) else line for line in lines]
    if all(line.startswith(">") for line in lines if line.strip()):
        lines = [line.lstrip("> ") for line in lines]
    text = _LABEL.sub("", "\n".join(lines).strip())
    while text[:1] + text[-1:] in _WRAPPERS and text[0] not in text.strip(text[0]):
        text = text.strip(text[0]).strip()
    if begins_json(text):
        return parse_json(text)
    for escape, character in _ESCAPES.items():
        text = text.replace(escape, character)
    return text.strip()

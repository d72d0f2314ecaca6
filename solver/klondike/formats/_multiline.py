"""Steps that the formats of several lines share, above all to find where a deal ends in a file."""

import re
from collections.abc import Callable, Iterable

from solver._spelling import count_cards
from solver.cards import PACK
from solver.errors import NotationError, quote
from solver.klondike.position import STOCK_SIZE

_SLIPS = 4
"""A blank line ends a deal that lacks no more cards than this."""


def is_text_with(marks: re.Pattern[str]) -> Callable[[object], bool]:
    """A test for a board: a text of several lines, with `marks` somewhere in it."""
    return lambda deal: isinstance(deal, str) and "\n" in deal and bool(marks.search(deal))


def piles_by_label(text: str, label_of: Callable[[str], str | None], needed: str) -> dict[str, str]:
    """What follows the colon on each line of a board, by the line's label."""
    piles: dict[str, str] = {}
    for line in filter(str.strip, text.split("\n")):
        if (label := label_of(line)) is None:
            raise NotationError(f"{quote(line.strip())} is not {needed}")
        if label in piles:
            raise NotationError(f"{label} appears twice")
        piles[label] = line.partition(":")[2].strip()
    return piles


def take_labelled(
    lines: Iterable[str], label_of: Callable[[str], str | None], ends: Callable[[str, str], bool]
) -> str:
    """A board's lines, while each has a new label. `ends` gets that label and the text so far."""
    taken, labels = [], set[str]()
    for line in lines:
        label = label_of(line)
        if line and (label is None or label in labels):
            break
        taken.append(line)
        if label:
            labels.add(label)
            if ends(label, "\n".join(taken)):
                break
    return "\n".join(taken).rstrip()


def is_pile(text: str) -> bool:
    """Whether a text could be the cards of one pile, even with slips."""
    words = re.sub("[-<>,;]", " ", text).split()
    is_short = len(words) <= 2 * STOCK_SIZE and count_cards(" ".join(words)) <= STOCK_SIZE
    return is_short and all(len(word) <= len("10H") or count_cards(word) for word in words)


def count_wrapped(lines: Iterable[str], size_of: Callable[[str], int], whole: int) -> int:
    """How many lines come nearest to a deal of `whole` cards or digits, or 0 if under two do."""
    count, parts, lacking = 0, 0, whole
    for number, line in enumerate(lines, 1):
        if not line and lacking > _SLIPS * whole // len(PACK):
            continue
        if not 0 < (size := size_of(line)) < min(whole, 2 * lacking):
            break
        count, parts, lacking = number, parts + 1, lacking - size
        if lacking <= 0:
            break
    # Two lines that do not add up are more likely two faulty deals than one.
    return count if parts > 2 or not lacking else 0

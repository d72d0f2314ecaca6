"""A position as a table of HTML, for notebooks."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest
from typing import TypeAlias

from solver.cards import SUITS, Card

_Cards: TypeAlias = Sequence[Card]

_SYMBOLS = str.maketrans(SUITS, "♣♦♥♠")


def html_table(
    piles: Mapping[str, _Cards], tableau: Iterable[tuple[_Cards, _Cards]], caption: str
) -> str:
    """Lay a position out as the command does. Face-down cards are in brackets."""
    columns = [[*map(_face_down, down), *map(_face_up, up)] for down, up in tableau]
    rows = [
        *(_pile(name, cards, len(columns)) for name, cards in piles.items()),
        _cells("th", (f"t{number}" for number in range(1, len(columns) + 1))),
        *(_cells("td", cards) for cards in zip_longest(*columns, fillvalue="")),
    ]
    heading = f"<caption>{caption}</caption>" if caption else ""
    return f"<table>{heading}{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"


def _pile(name: str, cards: _Cards, width: int) -> str:
    shown = " ".join(map(_face_up, cards)) or "empty"
    return f'<td colspan="{width}" style="text-align:left"><b>{name}:</b> {shown}</td>'


def _cells(tag: str, contents: Iterable[str]) -> str:
    return "".join(f'<{tag} style="text-align:center">{content}</{tag}>' for content in contents)


def _face_up(card: Card) -> str:
    name = str(card).translate(_SYMBOLS)
    return f'<span style="color:#d33">{name}</span>' if card.is_red else name


def _face_down(card: Card) -> str:
    return f'<span style="opacity:0.5">({str(card).translate(_SYMBOLS)})</span>'

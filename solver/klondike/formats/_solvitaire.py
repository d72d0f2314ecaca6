"""Solvitaire's JSON. Every pile lists its buried card first; a lower-case suit is face down."""

import json
from collections.abc import Mapping, Sequence

from solver.cards import SUITS, UNSEEN, Card
from solver.errors import InputError, NotationError
from solver.klondike.formats._format import (
    Deal,
    Format,
    column_of,
    foundations_of,
    in_field,
    require_plain,
)
from solver.klondike.formats._values import as_card, as_cards, as_list, as_object
from solver.klondike.position import COLUMNS, STOCK_SIZE, Column, Position

_TABLEAU = "tableau piles"
_FOUNDATIONS = ("foundations", "foundation")
_DEALT_SIZES = list(range(1, COLUMNS + 1))


def _read(deal: object) -> Deal:
    parts = as_object(deal, "deal", [_TABLEAU], ["stock", "waste", *_FOUNDATIONS])
    field = f"deal.{_TABLEAU}"
    piles = [
        _marked_cards(pile, f"{field}[{i}]")
        for i, pile in enumerate(as_list(parts[_TABLEAU], field))
    ]
    stock = as_cards(parts.get("stock", ()), "deal.stock")[::-1]
    marks = {is_down for pile in piles for card, is_down in pile if card != UNSEEN}
    if len(marks) == 1 and _is_opening([len(pile) for pile in piles], stock):
        # One case throughout says nothing about which cards are face down.
        piles = [[(card, i < len(pile)) for i, (card, _) in enumerate(pile, 1)] for pile in piles]
    tableau = tuple(_column(pile, f"{field}[{i}]") for i, pile in enumerate(piles))
    waste = as_cards(parts.get("waste", ()), "deal.waste")
    return Deal(Position(tableau, stock, waste, _foundations(parts)))


def _marked_cards(pile: object, field: str) -> list[tuple[Card, bool]]:
    items = as_list(pile, field)
    return [
        (card, card.suit.lower() in str(item))
        for card, item in zip(as_cards(items, field), items, strict=True)
    ]


def _is_opening(sizes: list[int], stock: Sequence[Card]) -> bool:
    return len(stock) == STOCK_SIZE and _DEALT_SIZES in (sizes, sizes[::-1])


def _column(pile: Sequence[tuple[Card, bool]], field: str) -> Column:
    with in_field(field):
        return column_of(pile)


def _foundations(parts: Mapping[str, object]) -> tuple[int, ...]:
    keys = [key for key in _FOUNDATIONS if key in parts]
    if len(keys) > 1:
        raise NotationError("give 'foundations' or 'foundation', not both")
    if not keys:
        return foundations_of(())
    field = f"deal.{keys[0]}"
    cards: list[Card] = []
    for i, item in enumerate(as_list(parts[keys[0]], field)):
        place = f"{field}[{i}]"
        pile = as_cards(item, place) if isinstance(item, list) else (as_card(item, place),)
        if len({card.suit for card in pile}) > 1:
            raise NotationError("a foundation holds only one suit", place)
        cards += pile
    with in_field(field):
        return foundations_of(cards)


def _write(position: Position) -> str:
    require_plain(position, "solvitaire")
    tableau, stock, waste, heights, _ = position
    if _is_opening([len(up) for _, up in tableau], stock):
        raise InputError("the solvitaire format would show this position as a fresh deal")
    home = [
        Card(rank, suit)
        for suit, height in zip(SUITS, heights, strict=True)
        for rank in range(1, height + 1)
    ]
    return json.dumps(
        {
            _TABLEAU: [_spelled(down, face_down=True) + _spelled(up) for down, up in tableau],
            "stock": _spelled(stock[::-1]),
            "waste": _spelled(waste),
            "foundations": _spelled(home),
        }
    )


def _spelled(cards: Sequence[Card], face_down: bool = False) -> list[str]:
    return [
        str(card)[0].replace("T", "10") + (card.suit.lower() if face_down else card.suit)
        for card in cards
    ]


FORMAT = Format(
    "solvitaire", lambda deal: isinstance(deal, Mapping) and _TABLEAU in deal, _read, _write
)

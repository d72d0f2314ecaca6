"""Solvitaire's JSON, and the board that it prints (its json_helper.cpp and state_printer.cpp).

Every pile lists its buried card first, so the stock's last card is drawn first. In JSON a
lower-case suit is face down. On the board each pile runs down the page, and ## is face down.
"""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from solver._spelling import read_card
from solver.cards import SUITS, UNSEEN, Card
from solver.errors import InputError, NotationError, PositionError, quote
from solver.klondike.formats._format import (
    Format,
    WrittenGame,
    as_dealt,
    column_of,
    foundations_of,
    in_field,
    in_place,
    is_face_up,
    is_opening,
    require_plain,
)
from solver.klondike.formats._values import as_card, as_cards, as_list, as_object
from solver.klondike.position import COLUMNS, Column, Position

TABLEAU = "tableau piles"
_FOUNDATIONS = ("foundations", "foundation")

_HEADING = re.compile(r"\s*--- (Foundations|Tableau Piles|Stock \| Waste) -*\s*")
CLOSING_ROW = re.compile(r"\s*={3,}\s*")
LOG_LINE = re.compile(
    r"\[(?:info|debug|warning)\]|(?:Deal|Solution):\s*$|Unsolvable using streamliner"
    r"|(?:Solution Type|Backtracks|Dominance Moves):"
    r"|(?:(?:Unique )?States|Final|Maximum|Time Taken) [A-Za-z ()]{1,24}: [0-9]+\s*$"
)
"""What Solvitaire prints around a board."""
_PILES_UNDER = {"Foundations": len(SUITS), "Tableau Piles": COLUMNS, "Stock | Waste": 2}
_EMPTY_PILE = "[]"
_NARROWEST_TAB = 4


def _recognises(deal: object) -> bool:
    if isinstance(deal, str):
        return "--- " in deal and any(map(_HEADING.fullmatch, deal.split("\n")))
    return isinstance(deal, Mapping) and TABLEAU in deal


def _read(deal: object) -> WrittenGame:
    return _read_board(deal) if isinstance(deal, str) else _read_json(deal)


def _read_json(deal: object) -> WrittenGame:
    parts = as_object(deal, "deal", [TABLEAU], ["stock", "waste", *_FOUNDATIONS])
    field = f"deal.{TABLEAU}"
    piles = [
        _marked_cards(pile, f"{field}[{i}]")
        for i, pile in enumerate(as_list(parts[TABLEAU], field))
    ]
    stock = as_cards(parts.get("stock", ()), "deal.stock")[::-1]
    marks = {is_down for pile in piles for card, is_down in pile if card != UNSEEN}
    if len(marks) == 1 and is_opening([len(pile) for pile in piles], stock):
        # One case throughout says nothing about which cards are face down.
        piles = [[(card, i < len(pile)) for i, (card, _) in enumerate(pile, 1)] for pile in piles]
    tableau = tuple(_column(pile, f"{field}[{i}]") for i, pile in enumerate(piles))
    waste = as_cards(parts.get("waste", ()), "deal.waste")
    return WrittenGame(Position(tableau, stock, waste, _foundations(parts)))


def _listed(pile: object) -> object:
    """What `--deal-only` prints has "" for an empty list."""
    return [] if pile == "" else pile


def _marked_cards(pile: object, field: str) -> list[tuple[Card, bool]]:
    items = as_list(_listed(pile), field)
    return [
        (card, card.suit.lower() in str(item))
        for card, item in zip(as_cards(items, field), items, strict=True)
    ]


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
    for i, item in enumerate(as_list(_listed(parts[keys[0]]), field)):
        item = _listed(item)
        place = f"{field}[{i}]"
        pile = as_cards(item, place) if isinstance(item, list) else (as_card(item, place),)
        if len({card.suit for card in pile}) > 1:
            raise NotationError("a foundation holds only one suit", place)
        cards += pile
    with in_field(field):
        return foundations_of(cards)


def _read_board(text: str) -> WrittenGame:
    sections = _sections(text)
    home, columns, (stock, waste) = (_piles(sections, heading) for heading in _PILES_UNDER)
    if all(map(is_face_up, columns)):
        tableau = [column_of([(card, False) for card in pile]) for pile in columns]
    elif is_opening([len(pile) for pile in columns], stock):
        tableau = [as_dealt(pile) for pile in columns]
    else:
        raise PositionError(
            "a column is not a run, and the board does not show which cards are face down; "
            "write ## in the place of each, or give the position as Solvitaire's JSON"
        )
    heights = foundations_of(card for pile in home for card in pile)
    return WrittenGame(Position(tuple(tableau), tuple(stock[::-1]), tuple(waste), heights))


def _sections(text: str) -> dict[str, list[str]]:
    """The rows under each heading."""
    sections: dict[str, list[str]] = {}
    rows: list[str] | None = None
    for line in filter(str.strip, text.split("\n")):
        if heading := _HEADING.fullmatch(line):
            if heading[1] in sections:
                raise NotationError("the text holds more than one board; give only one")
            rows = sections[heading[1]] = []
        elif CLOSING_ROW.fullmatch(line):
            rows = None
        elif rows is not None:
            rows.append(line.expandtabs())
        elif not LOG_LINE.match(line):
            raise NotationError(f"{quote(line.strip())} is no part of Solvitaire's Klondike board")
    return sections


def _piles(sections: Mapping[str, Sequence[str]], heading: str) -> list[list[Card]]:
    """A card belongs to the pile that it stands under, as copying often turns tabs to spaces."""
    if not (rows := sections.get(heading)):
        raise NotationError(f"the board has no rows under '--- {heading}'")
    piles: dict[int, list[Card]] = {cell.start(): [] for cell in re.finditer(r"\S+", rows[0])}
    with in_place(heading):
        if len(piles) != _PILES_UNDER[heading]:
            raise NotationError(f"{len(piles)} piles found, {_PILES_UNDER[heading]} needed")
        is_spaced = all(right - left >= _NARROWEST_TAB for left, right in pairwise(piles))
        for depth, row in enumerate(rows):
            for cell in re.finditer(r"\S+", row):
                pile = piles.get(cell.start())
                if pile is None or len(pile) != depth or (depth and not is_spaced):
                    raise NotationError(
                        f"{quote(cell[0])} in row {depth + 1} is not under a card; "
                        "copy the board with its tabs"
                    )
                if cell[0] != _EMPTY_PILE:
                    pile.append(read_card(cell[0]))
    return list(piles.values())


def _line_count(lines: Iterable[str]) -> int:
    """A board ends with its closing row or, if it was cut short, before any other text."""
    count, headings = 0, set[str]()
    for line in lines:
        heading, cells = _HEADING.fullmatch(line), line.split()
        is_row = len(cells) <= COLUMNS and all(len(cell) <= len("10H") for cell in cells)
        if headings and CLOSING_ROW.fullmatch(line):
            return count + 1
        if heading and heading[1] not in headings:
            headings.add(heading[1])
        elif not (headings and is_row):
            break
        count += 1
    return count


def _write(position: Position) -> str:
    require_plain(position, "solvitaire")
    tableau, stock, waste, heights, _ = position
    if is_opening([len(up) for _, up in tableau], stock):
        raise InputError("the solvitaire format would show this position as a fresh deal")
    home = [
        Card(rank, suit)
        for suit, height in zip(SUITS, heights, strict=True)
        for rank in range(1, height + 1)
    ]
    return json.dumps(
        {
            TABLEAU: [_spelled(down, face_down=True) + _spelled(up) for down, up in tableau],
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


FORMAT = Format("solvitaire", _recognises, _read, _write, line_count=_line_count)

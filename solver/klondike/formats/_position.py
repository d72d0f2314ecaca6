"""The position as JSON: the form in which every answer shows it."""

import json
from collections.abc import Mapping

from solver.cards import SUITS
from solver.klondike.formats._format import Deal, Format
from solver.klondike.formats._values import as_cards, as_integer, as_list, as_object
from solver.klondike.position import Column, Position


def _read(deal: object) -> Deal:
    parts = as_object(deal, "deal", ["tableau"], ["stock", "waste", "foundations", "current_pass"])
    columns = as_list(parts["tableau"], "deal.tableau")
    position = Position(
        tuple(_column(column, f"deal.tableau[{i}]") for i, column in enumerate(columns)),
        as_cards(parts.get("stock", ()), "deal.stock"),
        as_cards(parts.get("waste", ()), "deal.waste"),
        _foundations(parts.get("foundations", {})),
        as_integer(parts.get("current_pass", 1), "deal.current_pass"),
    )
    return Deal(position)


def _column(value: object, field: str) -> Column:
    parts = as_object(value, field, optional=Column._fields)
    return Column(*(as_cards(parts.get(side, ()), f"{field}.{side}") for side in Column._fields))


def _foundations(value: object) -> tuple[int, ...]:
    heights = as_object(value, "deal.foundations", optional=SUITS)
    return tuple(as_integer(heights.get(suit, 0), f"deal.foundations.{suit}") for suit in SUITS)


def _write(position: Position) -> str:
    return json.dumps(position.to_json())


FORMAT = Format("position", lambda deal: isinstance(deal, Mapping), _read, _write)

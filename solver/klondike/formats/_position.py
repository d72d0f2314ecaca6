"""The position as JSON: the form in which every answer shows it."""

import json
from collections.abc import Mapping

from solver.cards import SUITS
from solver.klondike.formats._format import Format, WrittenGame
from solver.klondike.formats._solvitaire import TABLEAU
from solver.klondike.formats._values import as_cards, as_integer, as_list, as_object
from solver.klondike.position import Column, Position
from solver.klondike.rules import RULE_KEYS


def _read(deal: object) -> WrittenGame:
    parts = as_object(deal, "deal", ["tableau"], ["stock", "waste", "foundations", "rules"])
    columns = as_list(parts["tableau"], "deal.tableau")
    position = Position(
        tuple(_column(column, f"deal.tableau[{i}]") for i, column in enumerate(columns)),
        as_cards(parts.get("stock", ()), "deal.stock"),
        as_cards(parts.get("waste", ()), "deal.waste"),
        _foundations(parts.get("foundations", {})),
    )
    options = as_object(parts.get("rules", {}), "deal.rules", optional=RULE_KEYS)
    return WrittenGame(position, implied_rules=options)


def _column(value: object, field: str) -> Column:
    parts = as_object(value, field, optional=Column._fields)
    return Column(*(as_cards(parts.get(side, ()), f"{field}.{side}") for side in Column._fields))


def _foundations(value: object) -> tuple[int, ...]:
    if isinstance(value, Mapping) and all(isinstance(key, str) and key.islower() for key in value):
        value = {key.upper(): height for key, height in value.items()}
    heights = as_object(value, "deal.foundations", optional=SUITS)
    return tuple(as_integer(heights.get(suit, 0), f"deal.foundations.{suit}") for suit in SUITS)


def _write(position: Position) -> str:
    return json.dumps(position.to_json())


def _add_rules(text: str, options: Mapping[str, object]) -> str:
    return json.dumps({**json.loads(text), "rules": options})


def _recognises(deal: object) -> bool:
    return isinstance(deal, Mapping) and TABLEAU not in deal


FORMAT = Format("position", _recognises, _read, _write, _add_rules)

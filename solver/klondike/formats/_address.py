"""The address of a game on Green Felt or on our own page. It is parsed, never fetched."""

import re
from dataclasses import replace
from urllib.parse import parse_qs, parse_qsl

from solver.errors import NotationError, quote
from solver.klondike.formats import _text, numbered
from solver.klondike.formats._format import Deal, Format
from solver.klondike.formats._values import as_text
from solver.klondike.rules import RULE_NAMES

_SIGNS = re.compile(r"<?(?:https?://|www\.|greenfelt\.net|/?klondike3?/?\?)", re.IGNORECASE)
_ADDRESS = re.compile(
    r"(?:(?:https?://)?(?:www\.)?greenfelt\.net)?/?(?P<page>[\w-]*)/?\??(?P<query>[^#\s]*)(?:#\S*)?"
)
_DRAW_ON_PAGE = {"klondike": 1, "klondike3": 3}
_EXAMPLE = "https://greenfelt.net/klondike?game=1"

_PAGE_ADDRESS = re.compile(r"[^\s#]*#v(?P<version>[0-9]+)/(?P<game>[a-z]*)\??(?P<query>\S*)")
"""Our own page's, on any host or none. docs/web.md fixes its meaning."""
_PAGE_FIELDS = ("deal", *RULE_NAMES, "moves", "at")


def _recognises(deal: object) -> bool:
    return isinstance(deal, str) and bool(_SIGNS.match(deal) or _PAGE_ADDRESS.match(deal))


def _read(deal: object) -> Deal:
    text = as_text(deal, "deal").strip("<>")
    if "greenfelt.net" in text.lower() or not (address := _PAGE_ADDRESS.match(text)):
        return _read_green_felt(text)
    if address.end() < len(text):
        raise NotationError("the address has a space or a line break in it; give it in one piece")
    if address["version"] != "1":
        raise NotationError("the address needs a later release of dealwise")
    if address["game"] != "klondike":
        raise NotationError(f"the address is of a game of {quote(address['game'])}, not Klondike")
    return _read_page(_page_fields(address["query"]))


def _page_fields(query: str) -> dict[str, str]:
    """As on the page, a field that would be passed over or read twice is refused."""
    fields: dict[str, str] = {}
    for name, value in parse_qsl(query, keep_blank_values=True):
        if name not in _PAGE_FIELDS:
            raise NotationError(f"{quote(name)} is not a field of the address")
        if name in fields:
            raise NotationError(f"the address gives {name!r} twice")
        fields[name] = value
    return fields


def _read_page(fields: dict[str, str]) -> Deal:
    if not (deal := fields.get("deal")):
        raise NotationError("the address names no deal")
    moves = [move for move in fields.get("moves", "").split(".") if move]
    played = _number_field(fields, "at", len(moves))
    if played > len(moves):
        raise NotationError(f"the address has no move {played}")
    rules = {
        "draw": _number_field(fields, "draw", 1),
        "passes": _number_field(fields, "passes", 0) if "passes" in fields else None,
        "partial_runs": _flag_field(fields, "partial_runs"),
        "foundation_to_tableau": _flag_field(fields, "foundation_to_tableau"),
    }
    form = numbered.FORMAT if numbered.FORMAT.recognises(deal) else _text.FORMAT
    return replace(form.read(deal), implied_rules={}, stated_rules=rules, moves=moves[:played])


def _number_field(fields: dict[str, str], name: str, default: int) -> int:
    if not (number := re.fullmatch(r"([0-9]{1,9})(?:\.0+)?", fields.get(name, str(default)))):
        raise NotationError(f"{name!r} in the address must be a whole number")
    return int(number[1])


def _flag_field(fields: dict[str, str], name: str) -> bool:
    if (flag := fields.get(name, "1")) not in ("0", "1"):
        raise NotationError(f"{name!r} in the address must be 0 or 1")
    return flag == "1"


def _read_green_felt(text: str) -> Deal:
    address = None if len(text.split()) > 1 else _ADDRESS.fullmatch(text.lower())
    if not address or address["page"] not in _DRAW_ON_PAGE:
        raise NotationError(
            f"{quote(text)} is not the address of a Green Felt Klondike game, such as {_EXAMPLE}, "
            "or of a game on dealwise's page"
        )
    numbers = parse_qs(address["query"]).get("game", [])
    if len(numbers) != 1 or not numbers[0].isdigit():
        raise NotationError(f"the address needs one game number, as in {_EXAMPLE}")
    rules = {"draw": _DRAW_ON_PAGE[address["page"]]}
    return replace(numbered.numbered_deal("greenfelt", numbers[0]), implied_rules=rules)


FORMAT = Format("address", _recognises, _read)

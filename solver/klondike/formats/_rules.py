"""The rules that a request and its deal choose between them."""

import re
from collections.abc import Mapping
from typing import Any

from solver.errors import NotationError
from solver.fields import fields_of
from solver.klondike.formats._values import as_object, describe
from solver.klondike.rules import PRESETS, RULE_KEYS, Rules, overlay_rules

_FLAGS = {rule.name for rule in fields_of(Rules) if rule.type is bool}
_FLAG_WORDS = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}
_NO_LIMIT = ("null", "none", "unlimited")


def chosen_options(given: object, implied: Mapping[str, object]) -> dict[str, Any]:
    """The options that a request's `rules` or its deal set. The request's win."""
    if isinstance(given, Rules):
        return given.to_json()
    own = {} if given is None else as_object(given, "rules", optional=RULE_KEYS)
    return overlay_rules(implied, own)


def read_rules(given: object, implied: Mapping[str, object] | None = None) -> Rules:
    """The rules that a request's `rules` and its deal choose. Raises InputError.

    The first of these to set an option wins: the options given, the preset given, what the deal
    implies, and the defaults. A preset does not set the draw.
    """
    options = chosen_options(given, implied or {})
    preset, rules = options.pop("preset", None), Rules(**options)
    if preset is None:
        return rules
    if not (isinstance(preset, str) and preset in PRESETS):
        cause = f"must be one of {', '.join(PRESETS)}, not {describe(preset)}"
        raise NotationError(cause, "rules.preset")
    return Rules(**PRESETS[preset].at_draw(rules.draw).to_json() | options)


def option_value(name: str, text: str) -> object:
    """An option's value from its text in a table or an address. `read_rules` checks it."""
    text = text.lower()
    if number := re.fullmatch(r"(-?[0-9]{1,18})(?:[.,]0|\.00)?", text):
        return _FLAG_WORDS.get(number[1], text) if name in _FLAGS else int(number[1])
    return None if text in _NO_LIMIT else _FLAG_WORDS.get(text, text)

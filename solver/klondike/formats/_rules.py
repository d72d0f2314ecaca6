"""The rule options of a request."""

from collections.abc import Mapping

from solver.klondike.formats._values import as_boolean, as_integer, as_object
from solver.klondike.rules import RULE_NAMES, Rules

_DEFAULTS = Rules().to_json()


def read_rules(given: object, implied: Mapping[str, object] | None = None) -> Rules:
    """Options that are given win over those that the deal implies, and those over the defaults."""
    if isinstance(given, Rules):
        return given
    options = {**_DEFAULTS, **(implied or {})}
    if given is not None:
        options.update(as_object(given, "rules", optional=RULE_NAMES))
    passes = options["passes"]
    return Rules(
        as_integer(options["draw"], "rules.draw"),
        None if passes is None else as_integer(passes, "rules.passes"),
        as_boolean(options["partial_runs"], "rules.partial_runs"),
        as_boolean(options["foundation_to_tableau"], "rules.foundation_to_tableau"),
    )

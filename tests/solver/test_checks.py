from dataclasses import dataclass
from enum import StrEnum
from types import SimpleNamespace
from typing import Annotated

import pytest

from solver.checks import parse
from solver.errors import InputError
from solver.fields import Input


class Colour(StrEnum):
    RED = "red"
    BLACK = "black"


@dataclass(frozen=True)
class Limits:
    seconds: Annotated[float, Input(above=0, high_setting="most", default_setting="usual")] = 1.0


@dataclass(frozen=True)
class Example:
    count: Annotated[int, Input(low=1, high=9)]
    limits: Limits
    colour: Annotated[Colour, Input(nullable=True)] = Colour.RED
    is_fair: bool = False


def test_values_become_their_declared_types():
    given = {"count": 3.0, "colour": "black", "limits": {"seconds": 2}}
    assert repr(parse(Example, given)) == repr(Example(3, Limits(2.0), Colour.BLACK))


def test_null_asks_for_the_default_where_it_is_taken():
    assert parse(Example, {"count": 1, "colour": None}).colour is Colour.RED


@pytest.mark.parametrize(("usual", "seconds"), [(5, 5), (50, 20)])
def test_a_server_s_default_holds_up_to_its_ceiling(usual, seconds):
    settings = SimpleNamespace(usual=usual, most=20)
    assert parse(Example, {"count": 1}, settings).limits.seconds == seconds


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"count": "3"}, "count: must be a whole number"),
        ({"count": True}, "count: must be a whole number"),
        ({"count": float("inf")}, "count: must be a whole number"),
        ({"count": 10}, "count: must be from 1 to 9, not 10"),
        ({"count": 10**5000}, "count: must be from 1 to 9"),
        ({"count": None}, "count: may not be null"),
        ({"is_fair": 1}, "is_fair: must be true or false"),
        ({"colour": ["red"]}, "colour: must be one of red, black"),
        ({"limits": {"seconds": 0}}, "limits.seconds: must be above 0, not 0"),
        ({"limits": {"seconds": 21}}, "limits.seconds: must be at most 20, not 21"),
        ({"limits": {"seconds": float("nan")}}, "limits.seconds: must be a number"),
        ({"limits": {"states": 1}}, "limits.states: is not a field; the fields are seconds"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_nothing_is_converted_and_a_refusal_names_its_field(given, message):
    with pytest.raises(InputError) as refusal:
        parse(Example, {"count": 1, **given}, SimpleNamespace(most=20.0))
    assert str(refusal.value) == message

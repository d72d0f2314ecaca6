"""Options that a caller may give as a member of an enumeration or by its value."""

from enum import StrEnum
from typing import TypeVar

from solver.errors import InputError

_Member = TypeVar("_Member", bound=StrEnum)


def member_of(options: type[_Member], given: str, field: str) -> _Member:
    """Raises InputError."""
    try:
        return options(given)
    except ValueError:
        raise InputError(f"must be one of {', '.join(options)}, not {given!r}", field) from None

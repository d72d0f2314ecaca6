"""The three answers to "can this be won?"."""

from enum import StrEnum


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    """Only ever the result of an exhausted, sound search."""
    UNKNOWN = "unknown"
    """The budget was spent first."""

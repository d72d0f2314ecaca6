"""Phrases that the messages of both games use."""

from collections.abc import Sequence


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def are_missing(cards: Sequence[str]) -> str:
    return f"{' '.join(cards)} {'is' if len(cards) == 1 else 'are'} missing"

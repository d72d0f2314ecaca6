"""Small pieces of English."""


def counted(number: int, noun: str) -> str:
    """`1 card`, `2,000 cards`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"

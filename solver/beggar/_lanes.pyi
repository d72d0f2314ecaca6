from collections.abc import Sequence

from solver.beggar.hands import Hands, Player

BLOCK_GAMES: int
SEED_BYTES: int
INSTRUCTION_SETS: tuple[str, ...]
"""Those that this processor runs, fastest first."""

class Block:
    """Up to BLOCK_GAMES standard deals and their outcomes. One thread may use it at a time."""

    def __init__(self, instructions: str | None = None) -> None: ...
    def play_random(self, seed: bytes, games: int) -> None: ...
    def play_deals(self, deals: Sequence[Hands]) -> None: ...
    def hands(self, game: int) -> Hands: ...
    def outcome(self, game: int) -> tuple[int, int, Player] | None:
        """Cards, tricks and winner, or None for a game so long that the lanes gave it up."""

    def lasting(self, cards: int) -> list[int]:
        """The games of at least this many cards, and those given up."""

class Totals:
    """Sums over the games that the lanes finished."""

    @property
    def tricks(self) -> int: ...
    @property
    def second_wins(self) -> int: ...
    def add(self, played: Block) -> None: ...
    def cards_of_longest(self, games: int) -> int:
        """The length that this many of the longest games reach; 0 if there are fewer."""

    def lengths(self) -> list[int]:
        """The number of games of 0, 1, 2... cards."""

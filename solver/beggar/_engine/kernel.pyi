from collections.abc import Sequence

from solver.beggar.hands import Hands, Pack, Player

NO_LIMIT: int
"""The highest `card_limit`."""
BLOCK_GAMES: int
SEED_BYTES: int
INSTRUCTION_SETS: tuple[str, ...]
"""The instruction sets that this processor runs, fastest first."""

class Game:
    """A game in progress. A `card_limit` counts from the start of the game."""

    def __init__(self, hands: Hands) -> None: ...
    def copy(self) -> Game: ...
    @property
    def cards(self) -> int: ...
    @property
    def tricks(self) -> int: ...
    @property
    def sizes(self) -> tuple[int, int, int]:
        """The cards in the first hand, the second hand and the pile."""

    @property
    def turn(self) -> Player: ...
    @property
    def winner(self) -> Player | None: ...
    def as_deal(self) -> Hands:
        """The hands of a new game that would go on as this one does. Call it between tricks."""

    def play_tricks(self, tricks: int, card_limit: int) -> None: ...
    def play(self, card_limit: int, until: Game | None = None) -> bool:
        """Plays to the end or the limit, but stops and returns True at the position of `until`."""

    def play_in_step(self, other: Game, tricks: int) -> bool:
        """Plays this many tricks of both games, but stops and returns True if they are equal."""

class Block:
    """Up to BLOCK_GAMES even deals and their outcomes. One thread may use it at a time."""

    def __init__(self, pack: Pack, instructions: str | None = None) -> None: ...
    def play_random(self, seed: bytes, games: int) -> None: ...
    def play_deals(self, deals: Sequence[Hands]) -> None: ...
    def hands(self, game: int) -> Hands: ...
    def outcome(self, game: int) -> tuple[int, int, Player] | None:
        """The cards, tricks and winner, or None if the game was too long for the vector code."""

    def lasting(self, cards: int) -> list[int]:
        """The indexes of the games of at least this many cards, and of those with no outcome."""

class Totals:
    """Sums over the games of one or more blocks, leaving out those with no outcome."""

    @property
    def tricks(self) -> int: ...
    @property
    def second_wins(self) -> int: ...
    def add(self, played: Block) -> None: ...
    def cards_of_longest(self, games: int) -> int:
        """The length that this many of the longest games reach; 0 if there are fewer."""

    def lengths(self) -> list[int]:
        """The number of games of 0, 1, 2... cards."""

def deals_before(hands: Hands, least_cards: int, most_positions: int) -> dict[Hands, int]:
    """The deals in equal halves whose games reach `hands` after at least `least_cards`, each with
    that number of cards. The search ends early on seeing `most_positions`."""

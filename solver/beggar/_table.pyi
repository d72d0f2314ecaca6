from solver.beggar.hands import Hands, Player

class Table:
    """A game in progress. A `card_limit` counts from the start of the game."""

    def __init__(self, hands: Hands) -> None: ...
    def copy(self) -> Table: ...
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
        """Between tricks, the hands of a new game that would go on as this one does."""

    def play_tricks(self, tricks: int, card_limit: int) -> None: ...
    def play(self, card_limit: int, watched: Table | None = None) -> bool:
        """Plays on to the end or the limit, or (True) until a trick starts as `watched` stands."""

    def play_beside(self, other: Table, tricks: int) -> bool:
        """Plays up to this many tricks on both tables, until they stand alike (True)."""

"""A checked position with its rules: what every Klondike question is about."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from solver.errors import UnseenCardError
from solver.klondike.moves import Move
from solver.klondike.play import legal_moves, play
from solver.klondike.position import Position, check_position
from solver.klondike.rules import Rules


@dataclass(frozen=True, slots=True)
class Game:
    """Raises PositionError if the position is impossible under the rules."""

    position: Position
    rules: Rules = field(default_factory=Rules)
    has_unseen: bool = field(init=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "has_unseen", check_position(self.position, self.rules) > 0)

    def require_all_seen(self) -> None:
        """Raise UnseenCardError if any card is ??."""
        if self.has_unseen:
            raise UnseenCardError(
                "a verdict needs every card, and some are given as ??; "
                "name them, or ask for a hint or the odds, which work with unseen cards",
                "deal",
            )

    def legal_moves(self) -> list[Move]:
        return legal_moves(self.position, self.rules)

    def after(self, moves: Iterable[Move]) -> "Game":
        """The game once `moves` are played. Raises IllegalMoveError or UnseenCardError."""
        position = self.position
        for move in moves:
            position = play(position, self.rules, move)
        return Game(position, self.rules)

    def __repr__(self) -> str:
        return f"<Game: {self.rules.text}; {self.position!r}>"

    def _repr_html_(self) -> str:
        return self.position._repr_html_(self.rules.text)

"""What became of one deck."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from solver.beggar.hands import PLAYERS, Hands, HandSizes, Pack, Player
from solver.beggar.simulate._loops import Loop
from solver.beggar.simulate.rarity import Rarity
from solver.documents import Result
from solver.errors import counted
from solver.fields import Choices, Output
from solver.requests import Warnings

OUTCOMES = Choices(("finished", "endless", "stopped", "unknown"), "Outcome")
PlayerOrNone = Annotated[Player | None, Choices(PLAYERS, "Player")]


class Sizes(NamedTuple):
    first: int
    second: int
    pile: Annotated[int, Output("Cards on the table, which count for nobody.")]


class Trick(NamedTuple):
    trick: Annotated[int, Output("Counted from 1.")]
    cards: Annotated[int, Output("Laid since the game began.")]
    first: Annotated[int, Output("Cards in the first hand afterwards.")]
    second: Annotated[int, Output("Cards in the second hand afterwards.")]
    taken_by: Annotated[PlayerOrNone, Output("Null if the game's end or a stop cut it short.")]


@dataclass(frozen=True, kw_only=True, slots=True)
class Simulation(Result):
    outcome: Annotated[str, OUTCOMES, Output("`unknown` if a limit was spent first.")]
    winner: Annotated[PlayerOrNone, Output("For `stopped`, whoever holds more cards.")]
    cards: Annotated[int, Output("Cards laid; if `endless`, up to the first repeat.")]
    tricks: Annotated[int, Output("An unfinished last trick counts.")]
    loop: Annotated[Loop | None, Output("Set if a cycle was found.")]
    duration_seconds: Annotated[
        float | None, Output("At the given pace. Null if `endless` or `unknown`.")
    ]
    seconds_per_card: float
    stop_after_cards: Annotated[int | None, Output("As in the request.")]
    stop_after_minutes: Annotated[float | None, Output("As in the request.")]
    rarity: Annotated[Rarity, Output(inline=True)]
    hands: Hands
    final_sizes: Sizes
    trace: tuple[Trick, ...] | None

    @property
    def trace_truncated(
        self,
    ) -> Annotated[bool, Output("Whether the game is longer than its trace.")]:
        return self.trace is not None and len(self.trace) < self.tricks

    @property
    def pack(self) -> Annotated[Pack, Output("The pack that was played with.")]:
        return self.hands.pack

    @property
    def deck(self) -> Annotated[str, Output("The hands as they were read, in record notation.")]:
        return str(self.hands)

    @property
    def hand_sizes(self) -> Annotated[HandSizes, Output("The cards that each player began with.")]:
        return self.hands.sizes

    @property
    def warnings(self) -> Warnings:
        return self.hands.warnings

    def __repr__(self) -> str:
        winner = f", {self.winner} wins" if self.winner else ""
        return f"<Simulation: {self.outcome}{winner}, {counted(self.cards, 'card')}>"

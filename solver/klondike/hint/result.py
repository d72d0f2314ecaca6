"""What a hint says."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from solver.documents import Document
from solver.klondike.game import Game
from solver.klondike.hint.wording import Reason, ReasonCode
from solver.klondike.moves import Move
from solver.klondike.position import COLUMNS, STOCK_SIZE
from solver.klondike.solve.search import Stats
from solver.klondike.unseen.layouts import Place
from solver.klondike.verdict import Verdict
from solver.statistics import interval_to_json

_DEALT = [(face_down, 1) for face_down in range(COLUMNS)]


class Aim(StrEnum):
    WIN = "win"
    CARDS = "cards"
    """The most cards home, as Vegas scoring pays."""


class Prospects(NamedTuple):
    """How a game stands: a verdict or, in a fair hint, what to expect of following the hints."""

    verdict: Verdict | None = None
    win_chance: float | None = None
    interval: tuple[float, float] | None = None
    samples: int | None = None
    expected_cards: float | None = None
    cards_interval: tuple[float, float] | None = None
    max_foundation_cards: int | None = None
    """When peeking: the cards that following the hints brings home."""

    @property
    def estimate(self) -> float:
        """What a fair hint expects of its aim: the cards at home, or else the chance of a win."""
        return self.win_chance or 0 if self.expected_cards is None else self.expected_cards

    def to_json(self) -> Document:
        return {
            name: interval_to_json(*value) if isinstance(value, tuple) else value
            for name, value in self._asdict().items()
            if value is not None
        }


@dataclass(frozen=True, slots=True)
class _Advice:
    steps: tuple[Move, ...]
    why: Reason
    prospects: Prospects

    @property
    def reason(self) -> str:
        return self.why.text

    @property
    def reason_code(self) -> ReasonCode:
        return self.why.code

    @property
    def verdict(self) -> Verdict | None:
        return self.prospects.verdict

    @property
    def win_chance(self) -> float | None:
        return self.prospects.win_chance

    @property
    def expected_cards(self) -> float | None:
        return self.prospects.expected_cards

    @property
    def max_foundation_cards(self) -> int | None:
        return self.prospects.max_foundation_cards

    def _to_json(self, move: Move | None) -> Document:
        return {
            "move": None if move is None else move.to_json(),
            "steps": [step.to_json() for step in self.steps],
            **self.prospects.to_json(),
            "reason": self.reason,
            "reason_code": self.reason_code.value,
        }


@dataclass(frozen=True, slots=True)
class Option(_Advice):
    """One play with any draws that lead to it, and the prospects after it.

    Drawing a ?? counts as a play.
    """

    @property
    def move(self) -> Move:
        return self.steps[-1]

    def to_json(self) -> Document:
        return self._to_json(self.move)


class Retreat(NamedTuple):
    """What a hint adds for a player who can undo."""

    undo: int
    """How many moves to take back before the steps."""
    start: Game
    """The deal before any move."""
    moves: tuple[Move, ...]
    shows: Place | None
    """The ?? of `start` that the last step shows."""

    @property
    def starts_from_opening(self) -> bool:
        """Whether `start` lies as it was dealt, so that there is no earlier table."""
        tableau, stock, *_ = self.start.position
        is_dealt = sorted((len(down), len(up)) for down, up in tableau) == _DEALT
        return is_dealt and len(stock) == STOCK_SIZE and self.start.position.current_pass == 1

    def to_json(self) -> Document:
        return {
            "undo": self.undo,
            "shows": None if self.shows is None else self.shows.to_json(),
            "start": self.start.position.to_json(),
            "moves": [move.to_json() for move in self.moves],
        }


@dataclass(frozen=True, slots=True)
class Hint(_Advice):
    """Its steps run up to and including the next play or, with a retreat, the next unseen card."""

    game: Game
    """With ?? for each card that the hint did not use."""
    options: tuple[Option, ...]
    """Each distinct play: the advised one, and then the best first."""
    stats: Stats
    seed: int | None = None
    take_back: int | None = None
    """When peeking at a lost game: how many moves ago it could last be won."""
    retreat: Retreat | None = None

    @property
    def move(self) -> Move | None:
        return self.steps[0] if self.steps else None

    @property
    def stuck(self) -> bool:
        return self.reason_code in (ReasonCode.STUCK, ReasonCode.NO_MORE_CARDS, ReasonCode.LOST)

    @property
    def undo(self) -> int:
        return self.retreat.undo if self.retreat else 0

    @property
    def is_lost_from_here(self) -> bool:
        """Whether a player who can undo would have to go back beyond the table that was given."""
        return bool(self.stuck and self.retreat and not self.retreat.starts_from_opening)

    def to_json(self) -> Document:
        return {
            **self._to_json(self.move),
            **({} if self.seed is None else {"seed": self.seed}),
            "take_back": self.take_back,
            **(self.retreat.to_json() if self.retreat else {}),
            "stuck": self.stuck,
            "options": [option.to_json() for option in self.options],
            **self.game.to_json(),
            "stats": self.stats.to_json(),
        }

    def __repr__(self) -> str:
        facts = [f"undo {self.undo}"] if self.undo else []
        notation = [step.notation for step in self.steps]
        shown = notation if len(notation) <= 3 else [notation[0], "...", notation[-1]]
        facts.append(" ".join(shown) or self.reason_code)
        if self.expected_cards is not None:
            facts.append(f"expect {self.expected_cards:.1f} cards home")
        elif self.win_chance is not None:
            facts.append(f"win chance {self.win_chance:.0%}")
        else:
            facts.append("lost from here" if self.is_lost_from_here else str(self.verdict))
        return f"<Hint: {', '.join(facts)}>"

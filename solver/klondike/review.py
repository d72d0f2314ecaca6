"""Which move lost the game, and what would have kept the win."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from solver.budget import Budget
from solver.documents import Document
from solver.klondike.game import Game
from solver.klondike.hint.peeking import bracket_loss, choose
from solver.klondike.moves import Move
from solver.klondike.solve.blockage import explain_loss
from solver.klondike.solve.search import SharedBudget, Stats
from solver.klondike.verdict import Verdict


@dataclass(frozen=True, slots=True)
class Review:
    start: Game
    moves: tuple[Move, ...]
    end: Game
    start_verdict: Verdict
    verdicts: tuple[Verdict, ...]
    """One after each move."""
    losing_move: int | None
    """The index of the move that is proven to turn a winnable game into a lost one."""
    better_steps: tuple[Move, ...]
    """What would have kept the win in its place, up to and including the next play."""
    reason: str
    stats: Stats

    @property
    def better(self) -> Move | None:
        return self.better_steps[0] if self.better_steps else None

    def to_json(self) -> Document:
        return {
            "losing_move": self.losing_move,
            "better": None if self.better is None else self.better.to_json(),
            "better_steps": [step.to_json() for step in self.better_steps],
            "reason": self.reason,
            "start_verdict": self.start_verdict.value,
            "verdicts": [verdict.value for verdict in self.verdicts],
            "start": self.start.position.to_json(),
            "moves": [move.to_json() for move in self.moves],
            **self.end.to_json(),
            "stats": self.stats.to_json(),
        }

    def __repr__(self) -> str:
        if self.losing_move is None:
            return f"<Review: {(self.start_verdict, *self.verdicts)[-1]}, no losing move>"
        return f"<Review: lost by moves[{self.losing_move}]>"


@dataclass(frozen=True, slots=True)
class ReviewRequest:
    """Raises UnseenCardError if any card is ??."""

    start: Game
    moves: tuple[Move, ...]
    budget: Budget = field(default_factory=Budget)
    name: str | None = None
    """A numbered deal's name, for the answer to repeat."""

    def __post_init__(self) -> None:
        self.start.require_all_seen()

    def run(self) -> Review:
        return _review(self.start, self.moves, SharedBudget(self.budget))


def review(start: Game, moves: Sequence[Move], budget: Budget | None = None) -> Review:
    """Judge the game after each of `moves`, with all cards known.

    Raises UnseenCardError if any card is ??, and IllegalMoveError for a move that is not legal.
    """
    return ReviewRequest(start, tuple(moves), budget or Budget()).run()


def _review(start: Game, moves: Sequence[Move], budget: SharedBudget) -> Review:
    games = list(accumulate(moves, lambda game, move: game.after([move]), initial=start))
    wins, first_loss = bracket_loss(games, budget)
    verdicts = [
        *[Verdict.WINNABLE] * wins,
        *[Verdict.UNKNOWN] * (first_loss - wins),
        *[Verdict.UNWINNABLE] * (len(games) - first_loss),
    ]
    losing_move = wins - 1 if 0 < wins == first_loss < len(games) else None
    better: tuple[Move, ...] = ()
    if losing_move is None:
        reason = _summary(games, verdicts, budget)
    else:
        better = _better_steps(games[losing_move], budget)
        reason = f"Move {losing_move + 1}, {moves[losing_move].notation}, lost the game."
        if better:
            lead_up = ", after drawing to it," if len(better) > 1 else ""
            reason += f" {better[-1].notation}{lead_up} would have kept the win."
    return Review(
        start,
        tuple(moves),
        games[-1],
        verdicts[0],
        tuple(verdicts[1:]),
        losing_move,
        better,
        reason,
        budget.stats(),
    )


def _better_steps(game: Game, budget: SharedBudget) -> tuple[Move, ...]:
    choice = choose(game, budget)
    return choice.steps if choice.verdict is Verdict.WINNABLE else ()


def _summary(games: list[Game], verdicts: list[Verdict], budget: SharedBudget) -> str:
    if verdicts[-1] is Verdict.WINNABLE:
        state = "is won" if games[-1].position.is_won else "can still be won"
        return f"No move was a mistake: the game {state}."
    if verdicts[0] is Verdict.UNWINNABLE:
        return f"The game was lost before any move. {explain_loss(games[0], budget)}"
    return "The budget ran out before the losing move, if there is one, was found."

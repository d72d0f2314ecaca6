"""Which move lost the game, and what would have kept the win."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Annotated

from solver.budget import Budget
from solver.fields import Output
from solver.klondike.game import Game
from solver.klondike.hint.peeking import bracket_loss, choose
from solver.klondike.moves import Move
from solver.klondike.position import Position
from solver.klondike.requests import GameRequest, GameResult
from solver.klondike.solve.cause import Cause, explain_loss
from solver.klondike.solve.search import SharedBudget, Stats
from solver.klondike.verdict import Verdict
from solver.requests import LIMITS, Context, SearchLimits


@dataclass(frozen=True, slots=True)
class Review(GameResult):
    losing_move: Annotated[
        int | None, Output("Index into `moves`, from 0. Null unless a move is proven to have lost.")
    ]
    better: Annotated[Move | None, Output("A move that keeps the win in its place.")]
    better_steps: Annotated[
        tuple[Move, ...], Output("`better`, and on up to and including the next play.")
    ]
    reason: Annotated[str, Output("A sentence. It counts moves from 1.")]
    cause: Annotated[
        Cause | None,
        Output("Of a game that was lost in `start`, with places there.", is_recent=True),
    ]
    start_verdict: Annotated[Verdict, Output("Before the first move.")]
    verdicts: Annotated[tuple[Verdict, ...], Output("One after each move.")]
    start: Annotated[Position, Output("As it was read, before the moves.")]
    moves: Annotated[tuple[Move, ...], Output("As they were read.")]
    stats: Stats

    @property
    def last_verdict(self) -> Verdict:
        return (self.start_verdict, *self.verdicts)[-1]

    def __repr__(self) -> str:
        at_draw = f"at draw {self.rules.draw}"
        if self.losing_move is None:
            return f"<Review: {self.last_verdict} {at_draw}, no losing move>"
        return f"<Review: lost by moves[{self.losing_move}] {at_draw}>"


@dataclass(frozen=True, kw_only=True)
class ReviewRequest(GameRequest[Review]):
    """Find the move that lost a game of Klondike.

    Gives the verdict after each of `moves`, and what would have kept the win.
    """

    limits: Annotated[SearchLimits, LIMITS]

    def __post_init__(self) -> None:
        self.reading.start.require_all_seen()

    def answer(self, context: Context) -> Review:
        return review(self.reading.start, self.reading.moves, self.limits.budget(context))


def review(start: Game, moves: Sequence[Move], budget: Budget | None = None) -> Review:
    """Judge the game after each of `moves`, with all cards known.

    Raises UnseenCardError if any card is ??, and IllegalMoveError for a move that is not legal.
    """
    start.require_all_seen()
    return _review(start, tuple(moves), SharedBudget(budget))


def _review(start: Game, moves: tuple[Move, ...], budget: SharedBudget) -> Review:
    games = list(accumulate(moves, lambda game, move: game.after([move]), initial=start))
    wins, first_loss = bracket_loss(games, budget)
    verdicts = [
        *[Verdict.WINNABLE] * wins,
        *[Verdict.UNKNOWN] * (first_loss - wins),
        *[Verdict.UNWINNABLE] * (len(games) - first_loss),
    ]
    losing_move = wins - 1 if 0 < wins == first_loss < len(games) else None
    better: tuple[Move, ...] = ()
    cause = explain_loss(start, budget) if verdicts[0] is Verdict.UNWINNABLE else None
    if cause:
        reason = f"The game was lost before any move. {cause.text}"
    elif losing_move is None:
        reason = _summary(games[-1], verdicts[-1])
    else:
        better = _better_steps(games[losing_move], budget)
        reason = f"Move {losing_move + 1}, {moves[losing_move].notation}, lost the game."
        if better:
            lead_up = ", after drawing to it," if len(better) > 1 else ""
            reason += f" {better[-1].notation}{lead_up} would have kept the win."
    return Review(
        games[-1],
        losing_move=losing_move,
        better=better[0] if better else None,
        better_steps=better,
        reason=reason,
        cause=cause,
        start_verdict=verdicts[0],
        verdicts=tuple(verdicts[1:]),
        start=start.position,
        moves=moves,
        stats=budget.stats(),
    )


def _better_steps(game: Game, budget: SharedBudget) -> tuple[Move, ...]:
    choice = choose(game, budget)
    return choice.steps if choice.verdict is Verdict.WINNABLE else ()


def _summary(game: Game, verdict: Verdict) -> str:
    if verdict is Verdict.WINNABLE:
        state = "is won" if game.position.is_won else "can still be won"
        return f"No move was a mistake: the game {state}."
    return "The search reached its limit before the losing move, if there is one, was found."

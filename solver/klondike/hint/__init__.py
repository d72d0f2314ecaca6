"""What to play next, with or without a look at the hidden cards."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from solver.budget import Budget
from solver.checks import checked
from solver.errors import InputError
from solver.fields import Input
from solver.klondike.game import Game
from solver.klondike.hint.fair import fair_hint
from solver.klondike.hint.peeking import peeking_hint
from solver.klondike.hint.result import Aim, Hint, Option
from solver.klondike.hint.undo import undo_hint
from solver.klondike.hint.wording import ReasonCode
from solver.klondike.moves import Move
from solver.klondike.requests import GameRequest
from solver.klondike.solve.search import SharedBudget
from solver.klondike.unseen.layouts import as_seen
from solver.requests import LIMITS, MAX_SEED, Context, SearchLimits

__all__ = [
    "DEFAULT_SAMPLES",
    "DEFAULT_SEED",
    "MAX_SAMPLES",
    "Aim",
    "Hint",
    "HintRequest",
    "Option",
    "ReasonCode",
    "hint",
]

DEFAULT_SEED = 0
DEFAULT_SAMPLES = 200
MAX_SAMPLES = 100_000

_UNDO_WITHOUT_PEEKING = (
    "cannot be false with undo, as the moves do not say which cards you saw before taking some "
    "back; write ?? for each card that you have not seen"
)


@dataclass(frozen=True, kw_only=True)
class HintRequest(GameRequest[Hint]):
    """Get the next move in a game of Klondike.

    Playing each hint and asking again never circles. With a peek at the hidden cards, it wins any
    game that can be won. A fair hint depends only on what the player knows. With `undo`, it wins
    any deal that can be won, although it looks at no unnamed card.
    """

    peek: Annotated[
        bool,
        Input(
            "False hides the cards that the player cannot see: those face down and, under a pass "
            "limit in a deal with no `??`, the stock not yet drawn. "
            "A deal with `??` always gets a fair hint."
        ),
    ] = True
    remember: Annotated[
        bool, Input("With `peek` false: cards that are named still count as known.")
    ] = False
    undo: Annotated[
        bool,
        Input(
            "The player remembers, and may take back any of `moves`. Such hints win every deal "
            "that can be won, and prove the others lost."
        ),
    ] = False
    aim: Annotated[Aim, Input("`cards` plays for the most cards home, as Vegas scoring pays.")] = (
        Aim.WIN
    )
    seed: Annotated[int, Input("For a fair hint: chooses the samples.", low=0, high=MAX_SEED)] = (
        DEFAULT_SEED
    )
    samples: Annotated[
        int,
        Input(
            "For a fair hint: the most layouts of the unseen cards to try a play on.",
            low=1,
            high=MAX_SAMPLES,
        ),
    ] = DEFAULT_SAMPLES
    limits: Annotated[SearchLimits, LIMITS]

    def __post_init__(self) -> None:
        if self.undo and not (self.peek or self.remember):
            _refuse_undo_with_hidden_cards(self.reading.start, self.reading.game)

    def answer(self, context: Context) -> Hint:
        return hint(
            self.reading.start,
            self.limits.budget(context),
            moves=self.reading.moves,
            peek=self.peek,
            remember=self.remember,
            undo=self.undo,
            aim=self.aim,
            seed=self.seed,
            samples=self.samples,
        )


def hint(
    game: Game,
    budget: Budget | None = None,
    *,
    peek: bool = True,
    seed: int = DEFAULT_SEED,
    samples: int = DEFAULT_SAMPLES,
    moves: Iterable[Move] = (),
    remember: bool = False,
    undo: bool = False,
    aim: Aim | str = Aim.WIN,
) -> Hint:
    """The next move after `moves`. Following the hints never circles, unless the budget cuts them.

    A peeking hint follows a short win, or in a lost game the way to the most cards home.

    If `peek` is false or any card is ??, the hint is fair: it tries each way forward on up to
    `samples` layouts of the unseen cards, dealt from `seed`. It uses every card that is named,
    unless `peek` is false: then it hides those that the player cannot see, unless they `remember`.

    With `undo` the player remembers, and may take back any of `moves`. The hints then win every
    deal that can be won. Raises InputError for a number out of range, or a move that is not legal.
    """
    seed, samples = checked(HintRequest, "seed", seed), checked(HintRequest, "samples", samples)
    aim, shared, moves = Aim(checked(HintRequest, "aim", aim)), SharedBudget(budget), tuple(moves)
    now, hides_cards = game.after(moves), not (peek or remember)
    if undo:
        if hides_cards:
            _refuse_undo_with_hidden_cards(game, now)
        return undo_hint(game, moves, shared, seed, samples, aim)
    if peek and not game.has_unseen:
        return peeking_hint(game, moves, shared, aim)
    return fair_hint(as_seen(now) if hides_cards else now, shared, seed, samples, aim)


def _refuse_undo_with_hidden_cards(start: Game, now: Game) -> None:
    if not start.has_unseen and as_seen(now).has_unseen:
        raise InputError(_UNDO_WITHOUT_PEEKING, "peek")

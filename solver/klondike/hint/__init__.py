"""What to play next, with or without a look at the hidden cards."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from solver.budget import Budget
from solver.errors import InputError, check_range, member_of
from solver.klondike.game import Game
from solver.klondike.hint.fair import fair_hint
from solver.klondike.hint.peeking import peeking_hint
from solver.klondike.hint.result import Aim, Hint, Option
from solver.klondike.hint.undo import undo_hint
from solver.klondike.hint.wording import ReasonCode
from solver.klondike.moves import Move
from solver.klondike.solve.search import SharedBudget
from solver.klondike.unseen.layouts import as_seen
from solver.seeds import MAX_SEED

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


@dataclass(frozen=True, slots=True)
class HintRequest:
    """Raises InputError for a number out of range, or if `undo` would have to peek and may not."""

    game: Game
    moves: tuple[Move, ...] = ()
    """Played from `game`."""
    peek: bool = True
    remember: bool = False
    undo: bool = False
    aim: Aim = Aim.WIN
    seed: int = DEFAULT_SEED
    samples: int = DEFAULT_SAMPLES
    budget: Budget = field(default_factory=Budget)
    name: str | None = None
    """A numbered deal's name, for the answer to repeat."""

    def __post_init__(self) -> None:
        check_range(self.seed, "seed", 0, MAX_SEED)
        check_range(self.samples, "samples", 1, MAX_SAMPLES)
        if self.undo and not self.game.has_unseen and self._known().has_unseen:
            raise InputError(_UNDO_WITHOUT_PEEKING, "peek")

    def run(self) -> Hint:
        budget = SharedBudget(self.budget)
        if self.undo:
            return undo_hint(self.game, self.moves, budget, self.seed, self.samples, self.aim)
        if self.peek and not self.game.has_unseen:
            return peeking_hint(self.game, self.moves, budget, self.aim)
        return fair_hint(self._known(), budget, self.seed, self.samples, self.aim)

    def _known(self) -> Game:
        """The game after the moves, with ?? for each card that the hint may not use."""
        now = self.game.after(self.moves)
        return now if self.peek or self.remember else as_seen(now)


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
    aim, budget = member_of(Aim, aim, "aim"), budget or Budget()
    return HintRequest(game, tuple(moves), peek, remember, undo, aim, seed, samples, budget).run()

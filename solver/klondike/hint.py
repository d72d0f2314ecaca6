"""What to play next, with or without a look at the hidden cards."""

from solver.budget import Budget
from solver.documents import MAX_SEED
from solver.errors import InputError
from solver.klondike._advice import Hint, Option
from solver.klondike._fair import fair_hint
from solver.klondike._peeking import peeking_hint
from solver.klondike._purse import Purse
from solver.klondike.game import Game

__all__ = ["DEFAULT_SAMPLES", "DEFAULT_SEED", "MAX_SAMPLES", "Hint", "Option", "hint"]

DEFAULT_SEED = 0
DEFAULT_SAMPLES = 200
MAX_SAMPLES = 100_000


def hint(
    game: Game,
    budget: Budget | None = None,
    *,
    peek: bool = True,
    seed: int = DEFAULT_SEED,
    samples: int = DEFAULT_SAMPLES,
) -> Hint:
    """The next move. Playing hint after hint never circles, unless the budget cuts them short.

    A peeking hint follows a winning line, and wins any game that the budget shows winnable.

    If `peek` is false or any card is ??, the hint is fair: it tries each way forward on up to
    `samples` layouts of the unseen cards, dealt from `seed`, and depends on no face-down card.
    Raises InputError if either number is out of range.
    """
    if not 0 <= seed <= MAX_SEED:
        raise InputError(f"must be from 0 to {MAX_SEED:,}, not {seed}", "seed")
    if not 1 <= samples <= MAX_SAMPLES:
        raise InputError(f"must be from 1 to {MAX_SAMPLES:,}, not {samples}", "samples")
    if peek and not game.has_unseen:
        return peeking_hint(game, Purse(budget))
    return fair_hint(game, Purse(budget), seed, samples)

"""Can this game still be won, for all that its player has seen?"""

from collections import Counter
from dataclasses import dataclass
from itertools import islice
from typing import Annotated

from solver.budget import Budget
from solver.checks import checked
from solver.fields import Input, Output
from solver.klondike.game import Game
from solver.klondike.hint import DEFAULT_SAMPLES, DEFAULT_SEED, MAX_SAMPLES, Aim
from solver.klondike.hint.fair import fair_hint
from solver.klondike.requests import GameRequest, GameResult
from solver.klondike.solve.cause import Cause, explain_loss
from solver.klondike.solve.explain import explain_win
from solver.klondike.solve.search import SharedBudget, Stats
from solver.klondike.unseen.layouts import Layouts, fill
from solver.klondike.unseen.proof import CaseProof, prove_lost
from solver.klondike.verdict import Verdict
from solver.requests import MAX_SEED, Context, SearchLimits
from solver.statistics import Interval, interval_with_undecided

# Without `samples`, the work is counted in states, so that it is the same on any machine.
_USUAL_SAMPLES = 200
_FEWEST_SAMPLES = 20
_MOST_FOR_EXACT = 720
_EFFORT = 400_000
"""The states after which no further layout is tried."""
_STATES_PER_LAYOUT = 200
"""What setting a search up counts for."""
_ALLOWANCE = 60_000
"""For the first search of each layout."""
_TOLERATED = 0.1
"""The share of samples that may stay undecided."""
_PROOF_CASES = 150


@dataclass(frozen=True)
class Odds(GameResult):
    verdict: Annotated[Verdict, Output("`unknown` unless one verdict is proved for every layout.")]
    winnable_share: Annotated[
        float | None,
        Output(
            "Of the decided layouts, the share that a player who knew them could win. "
            "Null if a limit was spent before any was decided."
        ),
    ]
    win_chance: Annotated[
        float | None,
        Output(
            "The chance of a player who cannot undo, and follows the hints. "
            "Null if a limit was spent first.",
            is_recent=True,
        ),
    ]
    interval: Annotated[Interval, Output("For `winnable_share`. Undecided layouts widen it.")]
    samples: Annotated[int, Output("Layouts that were tried. A proof may need none.")]
    undecided: Annotated[int, Output("Those of them that were not decided.")]
    exact: Annotated[bool, Output("True if the share covers all layouts.")]
    reason: Annotated[str, Output("A sentence.")]
    seed: int
    stats: Stats
    cause: Annotated[Cause | None, Output("Of a loss.", is_recent=True)] = None

    @property
    def summary(self) -> str:
        """As in `92% winnable (87% to 95%) with undo, and 70% without`, or a verdict."""
        if self.verdict is not Verdict.UNKNOWN or self.winnable_share is None:
            return self.verdict.value
        within = "exactly" if self.exact else "{:.0%} to {:.0%}".format(*self.interval)
        without = "" if self.win_chance is None else f", and {self.win_chance:.0%} without"
        return f"{self.winnable_share:.0%} winnable ({within}) with undo{without}"

    def __repr__(self) -> str:
        return f"<Odds at draw {self.rules.draw}: {self.summary}>"


@dataclass(frozen=True, kw_only=True)
class OddsRequest(GameRequest[Odds]):
    """Find whether a game with unseen cards, `??`, can still be won.

    Gives the share of their layouts that can be won. Named face-down cards count as known.
    A verdict is given only if it is proved for every layout.
    """

    seed: Annotated[int, Input("Chooses the samples.", low=0, high=MAX_SEED)] = DEFAULT_SEED
    samples: Annotated[
        int | None,
        Input(
            "Layouts of the unseen cards to decide. If left out, as many as a quick answer allows.",
            low=1,
            high=MAX_SAMPLES,
        ),
    ] = None
    limits: Annotated[SearchLimits, Input("Spending a limit gives fewer samples, not an error.")]

    def answer(self, context: Context) -> Odds:
        budget = self.limits.budget(context)
        return odds(self.reading.game, budget, seed=self.seed, samples=self.samples)


@dataclass(frozen=True, slots=True)
class _Estimate:
    game: Game
    seed: int
    samples: int | None

    def run(self, budget: SharedBudget) -> Odds:
        layouts = Layouts(self.game)
        if layouts.cards and (cause := prove_lost(self.game, budget, _ALLOWANCE)):
            return self._lost(cause, 0, budget)
        verdicts = self._sample(layouts, budget)
        decided = verdicts.total() - verdicts[Verdict.UNKNOWN]
        is_whole = layouts.are_listed and decided == layouts.count
        if not verdicts[Verdict.WINNABLE] and (
            is_whole or CaseProof(budget, _PROOF_CASES, _EFFORT).is_lost(self.game)
        ):
            return self._lost(explain_loss(self.game, budget), verdicts.total(), budget)
        return self._share(verdicts, is_whole, budget)

    def _sample(self, layouts: Layouts, budget: SharedBudget) -> Counter[Verdict]:
        """Decide layouts. The hard ones wait until the easy ones have had their turn."""
        is_quick = self.samples is None
        usual = layouts.count if layouts.count <= _MOST_FOR_EXACT else _USUAL_SAMPLES
        verdicts: Counter[Verdict] = Counter()
        hard: list[Game] = []
        for tried, layout in enumerate(islice(layouts.sample(self.seed), self.samples or usual)):
            is_enough = budget.states + tried * _STATES_PER_LAYOUT >= _EFFORT
            if budget.is_spent or (is_quick and tried >= _FEWEST_SAMPLES and is_enough):
                break
            game = fill(self.game.position, self.game.rules, layout)
            verdict = budget.search(game, _ALLOWANCE).verdict
            verdicts[verdict] += 1
            hard += [game] * (verdict is Verdict.UNKNOWN)
        tolerated = _TOLERATED * verdicts.total() * (is_quick and verdicts.total() < layouts.count)
        for allowance in budget.allowances():
            if len(hard) <= tolerated:
                break
            if allowance > _ALLOWANCE:
                found = {game: budget.search(game, allowance).verdict for game in hard}
                verdicts -= Counter({Verdict.UNKNOWN: len(hard)})
                verdicts += Counter(found[game] for game in hard)
                hard = [game for game in hard if found[game] is Verdict.UNKNOWN]
        return verdicts

    def _lost(self, cause: Cause, samples: int, budget: SharedBudget) -> Odds:
        lost, stats = Verdict.UNWINNABLE, budget.stats()
        return Odds(
            self.game,
            lost,
            0.0,
            0.0,
            Interval(0.0, 0.0),
            samples,
            0,
            True,
            cause.text,
            self.seed,
            stats,
            cause,
        )

    def _win_chance(self, share: float | None, budget: SharedBudget) -> float | None:
        """A fair hint's chance. No player can win more than the `share` that can be won."""
        if share is None or not self.game.has_unseen:
            return share
        advice = fair_hint(self.game, budget, self.seed, DEFAULT_SAMPLES, Aim.WIN)
        return None if budget.is_spent else min(share, advice.win_chance or 0.0)

    def _share(self, verdicts: Counter[Verdict], is_whole: bool, budget: SharedBudget) -> Odds:
        tried = verdicts.total()
        won, undecided = verdicts[Verdict.WINNABLE], verdicts[Verdict.UNKNOWN]
        share = won / (tried - undecided) if tried > undecided else None
        if is_whole:
            interval = Interval(won / tried, won / tried)
        else:
            interval = interval_with_undecided(won, undecided, tried)
        verdict = Verdict.WINNABLE if is_whole and won == tried else Verdict.UNKNOWN
        reason = _describe(self.game, won, tried, undecided, is_whole)
        chance = self._win_chance(share, budget)
        if verdict is Verdict.WINNABLE and self.game.has_unseen and chance is not None:
            reason += f" With undo you can find it, and without, the hints win {chance:.0%}."
        return Odds(
            self.game,
            verdict,
            share,
            chance,
            interval,
            tried,
            undecided,
            is_whole,
            reason,
            self.seed,
            budget.stats(),
        )


def odds(
    game: Game,
    budget: Budget | None = None,
    *,
    seed: int = DEFAULT_SEED,
    samples: int | None = None,
) -> Odds:
    """The share of the layouts of the ?? that a player who knew them could win.

    Named face-down cards count as known. Raises InputError if either number is out of range.
    """
    seed, samples = checked(OddsRequest, "seed", seed), checked(OddsRequest, "samples", samples)
    return _Estimate(game, seed, samples).run(SharedBudget(budget))


def _describe(game: Game, won: int, tried: int, undecided: int, is_whole: bool) -> str:
    if tried == undecided:
        return "The search reached its limit before any layout of the unseen cards was decided."
    if not game.has_unseen:
        return explain_win(game)
    if is_whole and won == tried:
        return "There is a winning line wherever the unseen cards lie."
    which = f"the {tried:,} possible" if is_whole else f"{tried:,} sampled"
    rest = f", with {undecided:,} undecided" if undecided else ""
    return f"{won:,} of {which} layouts of the unseen cards can be won{rest}."

"""Rates ways forward by games that the careful player finishes on sampled layouts.

Every way is tried on the same layouts, and the player looks at no unseen card.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from solver.cards import PACK, Card
from solver.klondike._engine.rollout import weights
from solver.klondike._engine.rollout.entry import Rollouts
from solver.klondike.game import Game
from solver.klondike.hint.candidates import Candidate, Look, candidates
from solver.klondike.hint.result import Aim, Prospects
from solver.klondike.hint.routes import Route
from solver.klondike.moves import COLUMN_PILES, Pile
from solver.klondike.position import Position
from solver.klondike.solve.search import SharedBudget
from solver.statistics import Mean, Rate

_Step: TypeAlias = tuple[Card, int | None]

_ADVISED_SHARE = 2
"""The advice is tried on at least one sample in so many, even if it has no rival left."""
_ROUGH_SHARE = 8
"""Plays that are not in the race are tried on one sample in so many."""
_MOVES_PER_CHANCE = 800
"""What a player's whole chance is worth: for a hundredth of it, they would make 8 more moves."""
_MOVES_PER_CHANCE_IN_ENDLESS_PASSES = 150
"""There another trip through the stock nearly always gains a little, and trips would mount up."""
_LEAST_CHANCE = 0.05
_LUCK = 0.005
"""A deficit that the samples do not tell from none."""


class Plan(NamedTuple):
    """One of the careful player's ways to make progress: see rollout/plans.pxd."""

    first: Candidate | Look
    rest: list[_Step]
    end: bytes
    value: int
    effort: int


class Entrant(NamedTuple):
    plan: Plan
    prospects: Prospects
    cost: int
    """In moves: those that the plan wastes, and what its deficit is worth."""
    deficit: float
    """How far its score fell short of the best plan's, as a share of a sure win."""


class _Record(NamedTuple):
    prospects: Prospects
    deficit: float
    effort: int


class Sampler:
    """Tries out moves from one position, and from any other in which the same cards are unseen."""

    def __init__(self, game: Game, budget: SharedBudget, seed: int, samples: int, aim: Aim) -> None:
        self._rules, self._budget, self._samples = game.rules, budget, samples
        self._counts_cards = aim is Aim.CARDS
        family = weights.family_of(game, self._counts_cards)
        is_endless = family is weights.Family.ENDLESS_PASSES
        self._moves_per_chance = (
            _MOVES_PER_CHANCE_IN_ENDLESS_PASSES if is_endless else _MOVES_PER_CHANCE
        )
        self._rollouts = Rollouts(
            game, weights.load(family), seed, samples, self._counts_cards, family.counts_cards
        )

    def race(self, position: Position, plays: list[Candidate], look: Look | None) -> list[Entrant]:
        """The position's plans, cheapest first. `plays` and `look` are the position's."""
        plans = [
            Plan(first, steps[1:], end, value, effort)
            for steps, end, value, effort in self._rollouts.plans(position)
            if (first := _find(plays, steps[0]) if steps else look)
        ]
        records = self._play([plan.end for plan in plans], _ADVISED_SHARE, racing=True)
        best = max((record.prospects.estimate for record in records), default=0)
        chance = max(best / len(PACK) if self._counts_cards else best, _LEAST_CHANCE)
        entrants = []
        for plan, (prospects, deficit, effort) in zip(plans, records, strict=True):
            cost = int(self._moves_per_chance * deficit / chance) + plan.effort + effort
            entrants.append(Entrant(plan, prospects, cost, deficit))
        return sorted(entrants, key=lambda e: (e.cost, e.deficit, len(e.plan.first.steps)))

    def rate_advice(self, way: Plan | Candidate | Look) -> Prospects:
        return self._play([self._end(way)], _ADVISED_SHARE)[0].prospects

    def is_as_good(self, play: Candidate, plan: Plan) -> bool:
        record, _ = self._play([self._end(play), plan.end], _ADVISED_SHARE)
        return record.deficit < _LUCK

    def rate_standing(self, position: Position) -> Prospects:
        return self._play([self._rollouts.end_at(position)], _ADVISED_SHARE)[0].prospects

    def rate_roughly(self, ways: Sequence[Candidate | Look]) -> list[Prospects]:
        records = self._play([self._end(way) for way in ways], _ROUGH_SHARE)
        return [record.prospects for record in records]

    def route(self, first: Candidate, rest: list[_Step]) -> Route:
        plays = [first]
        for step in rest:
            plays.append(_find(candidates(plays[-1].after, self._rules), step))
        return Route(tuple(plays))

    def _end(self, way: Plan | Candidate | Look) -> bytes:
        if isinstance(way, Plan):
            return way.end
        return self._rollouts.end_at(way.after, looking=isinstance(way, Look))

    def _play(self, ends: list[bytes], share: int, racing: bool = False) -> list[_Record]:
        least = -(-self._samples // share)
        rows, states = self._rollouts.play(ends, least, self._budget.left(), racing)
        self._budget.states += states
        records = []
        for games, wins, cards, squares, _, deficit, effort in rows:
            mean = Mean(cards, squares, games, len(PACK)) if self._counts_cards else None
            records.append(_Record(Prospects(None, Rate(wins, games), mean), deficit, effort))
        return records


def _find(plays: list[Candidate], step: _Step) -> Candidate:
    card, column = step
    target = Pile.FOUNDATION if column is None else COLUMN_PILES[column]
    return next(play for play in plays if play.play.card == card and play.play.target is target)

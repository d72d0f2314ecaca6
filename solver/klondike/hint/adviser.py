"""Chooses a play by sampling, and measures every other play against it.

The careful player's plans race on sampled layouts, and the cheapest is proposed. A rival play that
scores above it is tried on more layouts, until the rival falls behind or the proposal is dropped.
A play that can wait is spared that unless it is far ahead. Such a play is still open after the
advice, or can be taken back, so it is worth no more than the advice.

After one move of a plan another plan could win the race, and undo that move. So the races to come
are run now: until progress is made the same cards are unseen and the same layouts are sampled. If
they lead to progress, they will do so from each position on the way. If they do not, the
best-valued plan is proposed, which depends only on where a plan ends and on its length, and cannot
circle by the argument of routes.py. A draw towards the cheapest plan leaves it the cheapest.
"""

from collections.abc import Iterator
from typing import NamedTuple

from solver.klondike.game import Game
from solver.klondike.hint.candidates import (
    Candidate,
    Effect,
    Look,
    Way,
    is_harmless,
    is_spare,
    unsettles,
    ways_on,
)
from solver.klondike.hint.routes import Route, fall_back
from solver.klondike.hint.sampling import Plan, Sampler, Start, Trial
from solver.klondike.moves import Pile
from solver.klondike.position import Position
from solver.klondike.solve.search import SharedBudget

_LUCK = 0.005
"""A deficit that the samples do not tell from none."""
_FAR_AHEAD = 0.03
"""The lead in score from which even a play that can wait counts as a rival."""


class Rating(NamedTuple):
    trial: Trial
    worth: float
    """Its score as a share of the advice's, on the same layouts."""


class Advice(NamedTuple):
    first: Way | None
    """None if the player is stuck."""
    route: Route | None
    """The plays that `first` begins. A draw begins none."""
    trial: Trial
    others: dict[Way, Rating]


class _Proposal(NamedTuple):
    first: Way | None
    route: Route | None
    start: Start
    """Where its games are played on from."""
    end: Position


def advise(game: Game, budget: SharedBudget, sampler: Sampler) -> Advice:
    """Choose a play, and rate the others."""
    here = _Contest(game, game.position, sampler)
    advice = here.decide()
    if advice and _reaches_progress(game, advice, sampler):
        return advice
    return here.decide_by_value() or here.fall_back(budget)


def _reaches_progress(game: Game, advice: Advice | None, sampler: Sampler) -> bool:
    visited = {game.position}
    while advice and advice.first and not advice.first.is_progress:
        if advice.first.after in visited:
            return False
        visited.add(advice.first.after)
        advice = _Contest(game, advice.first.after, sampler).decide()
    return advice is not None


class _Contest:
    """The ways on from one position, and how many layouts each has been tried on."""

    def __init__(self, game: Game, position: Position, sampler: Sampler) -> None:
        self._game, self._rules, self._position, self._sampler = game, game.rules, position, sampler
        self._ways = ways_on(position, game.rules)
        self._samples = dict.fromkeys(self._ways, sampler.option_samples)
        self._open_after: dict[Position, set[object]] = {}
        # This comes first so that every way has a figure, even if the race spends the budget.
        sampler.try_out(self._ways, sampler.option_samples)

    def decide(self) -> Advice | None:
        """Advise the first proposal that no rival beats. None if the careful player has no plan."""
        for way in self._ways:
            if isinstance(way, Candidate) and is_harmless(way, self._rules):
                return self._rate(self._propose(way), self._samples, is_best=True)
        plans = self._race()
        if not plans:
            return None
        rivals = [way for way in self._ways if not self._is_idle(way)]
        for proposal in self._proposals(plans, rivals):
            if advice := self._defend(proposal, rivals):
                passed = self._in_passing(proposal)
                return (passed and self._defend(self._propose(passed), rivals)) or advice
        return None

    def decide_by_value(self) -> Advice | None:
        """Decide without circling. Only a play that makes progress can take the plan's place."""
        plans = self._race()
        if not plans:
            return None
        plan = max(plans, key=lambda p: (p.value, -len(p.rest), -len(p.first.steps)))
        rivals = [way for way in self._ways if way.is_progress]
        advices = (self._defend(each, rivals) for each in self._proposals([plan], rivals))
        return next(filter(None, advices), None)

    def fall_back(self, budget: SharedBudget) -> Advice:
        """Look for one of the rare ways forward that the careful player misses."""
        route = fall_back(self._game, budget).route
        end = route.end if route else self._position
        first = route.plays[0] if route else None
        return self._rate(_Proposal(first, route, end, end), self._samples)

    def _proposals(self, plans: list[Plan], rivals: list[Way]) -> Iterator[_Proposal]:
        """The plans in their order, and then the rivals themselves, best first."""
        for plan in plans:
            yield self._propose(plan.first, plan)
        trials = self._sampler.try_out(rivals, self._sampler.option_samples)
        for way, _ in sorted(zip(rivals, trials, strict=True), key=lambda pair: -pair[1].score):
            yield self._propose(way)

    def _propose(self, first: Way, plan: Plan | None = None) -> _Proposal:
        if isinstance(first, Look):
            return _Proposal(first, None, plan or first, first.after)
        route = self._sampler.route(first, plan.rest if plan else [])
        return _Proposal(first, route, plan or first, route.end)

    def _race(self) -> list[Plan]:
        entrants = self._sampler.race(self._position, self._ways)
        for plan, trial in entrants:
            if not plan.rest:
                self._samples[plan.first] = max(self._samples[plan.first], trial.games)
        return [plan for plan, _ in entrants]

    def _in_passing(self, proposal: _Proposal) -> Candidate | None:
        """A card that is drawn on the way to a proposal, and would only lengthen later passes."""
        if self._rules.draw > 1 or self._rules.passes is not None or proposal.first is None:
            return None
        needed = {play.play.card for play in proposal.route.plays} if proposal.route else set()
        plays = (way for way in self._ways if isinstance(way, Candidate))
        for play in sorted(plays, key=lambda play: (len(play.draws), play.effect)):
            is_sooner = len(play.steps) < len(proposal.first.steps)
            if play.play.source is not Pile.WASTE or not is_sooner or play.play.card in needed:
                continue
            if play.effect is Effect.SETTLES:
                return play
            if is_spare(self._position, play.play):
                own, advised = self._compare(play, proposal, self._sampler.advice_samples)
                if advised.score - own.score < _LUCK:
                    return play
        return None

    def _defend(self, proposal: _Proposal, rivals: list[Way]) -> Advice | None:
        """The proposal as advice, or None if one of `rivals` is still ahead on all the samples."""
        samples, most = dict(self._samples), self._sampler.most_samples
        for way in rivals:
            while way != proposal.first and self._is_ahead(way, proposal, samples[way]):
                if samples[way] == most:
                    return None
                samples[way] = min(2 * samples[way], most)
        return self._rate(proposal, samples)

    def _is_ahead(self, way: Way, proposal: _Proposal, samples: int) -> bool:
        own, advised = self._compare(way, proposal, samples)
        lead = own.score - advised.score
        return lead > _FAR_AHEAD or (lead > 0 and not self._can_wait(way, proposal))

    def _rate(self, proposal: _Proposal, samples: dict[Way, int], is_best: bool = False) -> Advice:
        """Measure the other ways against the proposal. `is_best` says that none can be better."""
        others = {}
        for way in self._ways:
            if way != proposal.first:
                own, advised = self._compare(way, proposal, samples[way])
                worth = own.score / advised.score if advised.score else 1
                if worth > 1 and (is_best or self._can_wait(way, proposal)):
                    worth = 1
                others[way] = Rating(own, worth)
        most = max([self._sampler.advice_samples, *samples.values()])
        [trial] = self._sampler.try_out([proposal.start], most)
        return Advice(proposal.first, proposal.route, trial, others)

    def _compare(self, way: Way, proposal: _Proposal, samples: int) -> list[Trial]:
        return self._sampler.try_out([way, proposal.start], samples)

    def _can_wait(self, way: Way, proposal: _Proposal) -> bool:
        """Whether a play can be taken back, or is still open after the proposal."""
        if not way.is_progress:
            return True
        if proposal.end not in self._open_after:
            self._open_after[proposal.end] = set(map(_purpose, ways_on(proposal.end, self._rules)))
        return _purpose(way) in self._open_after[proposal.end]

    def _is_idle(self, way: Way) -> bool:
        """Whether a play takes back a card that would go straight home again."""
        return isinstance(way, Candidate) and unsettles(self._position, way)


def _purpose(way: Way) -> object:
    """A key that is equal for plays of one card to either parent, and for any two looks."""
    return None if isinstance(way, Look) else (way.play.card, way.play.target is Pile.FOUNDATION)

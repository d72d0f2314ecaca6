"""What to play next, for a player who cannot see the hidden cards.

The careful player's plans race on sampled layouts (sampling.py), and the cheapest is advised.
When there is nothing left to guess, the exact search takes over (peeking.py).

A race weighs plans against each other, so after one move of the winner another could win, and
undo that move. So the races to come are run now: until progress is made the same cards are unseen
and the same layouts are sampled. If they lead to progress, they will do so from each position on
the way. If they do not, the best-valued plan is advised, which depends only on where a plan
ends and on its length, and cannot circle by the argument of routes.py. A draw towards the cheapest
plan leaves it the cheapest.
"""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from solver.cards import PACK
from solver.klondike.game import Game
from solver.klondike.hint.candidates import (
    Candidate,
    Effect,
    Look,
    candidates,
    is_harmless,
    is_spare,
    next_look,
    unsettles,
)
from solver.klondike.hint.peeking import choose, most_cards_after, rate_plays
from solver.klondike.hint.result import Aim, Hint, Option, Prospects
from solver.klondike.hint.routes import Route, fall_back
from solver.klondike.hint.sampling import Plan, Sampler
from solver.klondike.hint.wording import (
    ADVISED_LOOK,
    STUCK,
    WON,
    Reason,
    describe_play,
    describe_route,
)
from solver.klondike.moves import Move, Pile
from solver.klondike.position import Position
from solver.klondike.solve.search import SharedBudget
from solver.klondike.unseen.layouts import Layouts, fill
from solver.klondike.unseen.proof import prove_dead_end
from solver.klondike.verdict import Verdict
from solver.statistics import Mean, Rate

_Steps: TypeAlias = tuple[Move, ...]
_Way: TypeAlias = Candidate | Look


class _Advice(NamedTuple):
    steps: _Steps
    reason: Reason
    prospects: Prospects
    rated: dict[_Way, Prospects]
    """Every way forward."""


def fair_hint(game: Game, budget: SharedBudget, seed: int, samples: int, aim: Aim) -> Hint:
    """It uses every card that `game` names."""
    unseen = Layouts(game).cards
    dead_end = prove_dead_end(game, budget) if unseen else None
    if len(unseen) <= 1 or dead_end:
        advice = _by_search(game, fill(game.position, game.rules, unseen), budget, samples, aim)
    else:
        advice = _Adviser(game, budget, Sampler(game, budget, seed, samples, aim)).advise()
    steps, reason, prospects, rated = advice
    if dead_end and steps:
        reason = reason.after(dead_end)
    options = tuple(
        Option(way.steps, describe_play(way), prospects if way.steps == steps else rated[way])
        for way in sorted(rated, key=lambda way: (way.steps != steps, -rated[way].estimate))
    )
    return Hint(steps, reason, prospects, game, options, budget.stats(), seed)


def _by_search(game: Game, known: Game, budget: SharedBudget, samples: int, aim: Aim) -> _Advice:
    """Every layout of `game` plays as `known` does, so every sample would end alike."""

    def certain(cards: int) -> Prospects:
        mean = Mean(cards * samples, cards**2 * samples, samples, len(PACK))
        wins = Rate(samples * (cards == len(PACK)), samples)
        return Prospects(None, wins, mean if aim is Aim.CARDS else None)

    def after(position: Position, verdict: Verdict) -> Prospects:
        if verdict is Verdict.WINNABLE:
            return certain(len(PACK))
        return certain(most_cards_after(position, game.rules, budget) if aim is Aim.CARDS else 0)

    if game.position.is_won:
        return _Advice((), WON, certain(len(PACK)), {})
    choice, look = choose(known, budget), next_look(game.position, game.rules)
    if choice.route and choice.route.plays[-1].play.card not in game.position.cards():
        choice = choice._replace(route=Route(choice.route.plays[:1]))  # names no hidden card
    steps, reason = choice.steps, choice.reason
    # The search knows the last ?? by deduction, but no move may pass over a card that has no name.
    if look and (not steps or steps[: len(look.steps)] == look.steps):
        steps, reason = look.steps, ADVISED_LOOK
    rated: dict[_Way, Prospects] = {
        play: after(play.after, verdict)
        for play, verdict in rate_plays(known, choice, budget)
        if not look or play.steps[: len(look.steps)] != look.steps
    }
    if look:
        drawn = known.after(look.steps)
        rated[look] = after(drawn.position, budget.verdict(drawn))
    home = sum(game.position.foundations)
    cards = len(PACK) if choice.verdict is Verdict.WINNABLE else choice.cards or home
    return _Advice(steps, reason, certain(cards), rated)


class _Decision(NamedTuple):
    first: _Way
    plan: Plan | None
    """That `first` begins, if any."""
    prospects: Prospects
    rated: dict[_Way, Prospects]


class _Adviser:
    def __init__(self, game: Game, budget: SharedBudget, sampler: Sampler) -> None:
        self._game, self._rules, self._budget, self._sampler = game, game.rules, budget, sampler

    def advise(self) -> _Advice:
        decision = self._decide(self._game.position)
        if decision is None or not self._reaches_progress(decision):
            return self._by_evaluation()
        first, plan, prospects, rated = decision
        return _Advice(first.steps, self._describe(first, plan), prospects, rated)

    def _decide(self, position: Position) -> _Decision | None:
        """The first choice that no other way clearly beats. None if the player has no plan."""
        plays, look = self._ways(position)
        rated = self._rate_roughly(plays, look)
        # A settled card would go straight home again, so such a play only looks better by luck.
        idle: dict[_Way, Prospects] = {p: rated.pop(p) for p in plays if unsettles(position, p)}
        for first, plan, prospects in self._choices(position, plays, look, rated):
            if not any(other.clearly_beats(prospects) for other in rated.values()):
                return _Decision(first, plan, prospects, rated | idle)
        return None

    def _choices(
        self,
        position: Position,
        plays: list[Candidate],
        look: Look | None,
        rated: dict[_Way, Prospects],
    ) -> Iterator[tuple[_Way, Plan | None, Prospects]]:
        """Best first, each only when it is asked for. The race puts its figures in `rated`."""
        sampler = self._sampler
        for play in plays:
            if is_harmless(play, self._rules):
                yield play, None, sampler.rate_advice(play)
        entrants = sampler.race(position, plays, look)
        if not entrants:
            return
        cheapest = {entrant.plan.first: entrant.prospects for entrant in reversed(entrants)}
        rated |= {way: _better_known(raced, rated[way]) for way, raced in cheapest.items()}
        if passed := self._in_passing(position, plays, entrants[0].plan):
            yield passed, None, sampler.rate_advice(passed)
        for entrant in entrants:
            prospects = _better_known(entrant.prospects, sampler.rate_advice(entrant.plan))
            yield entrant.plan.first, entrant.plan, prospects
        for way in sorted(rated, key=lambda way: -rated[way].interval[0]):
            yield way, None, rated[way]

    def _in_passing(
        self, position: Position, plays: list[Candidate], plan: Plan
    ) -> Candidate | None:
        """A card that is drawn before the plan's, and that would only lengthen later passes."""
        if self._rules.draw > 1 or self._rules.passes is not None:
            return None
        needed = {card for card, _ in plan.rest}
        for play in sorted(plays, key=lambda play: (len(play.draws), play.effect)):
            is_passed = play.play.source is Pile.WASTE and len(play.steps) < len(plan.first.steps)
            if not is_passed or play.play.card in needed:
                continue
            if play.effect is Effect.SETTLES or (
                is_spare(position, play.play) and self._sampler.is_as_good(play, plan)
            ):
                return play
        return None

    def _reaches_progress(self, decision: _Decision | None) -> bool:
        visited = {self._game.position}
        while decision and isinstance(decision.first, Candidate) and not decision.first.is_progress:
            if decision.first.after in visited:
                return False
            visited.add(decision.first.after)
            decision = self._decide(decision.first.after)
        return decision is not None

    def _by_evaluation(self) -> _Advice:
        """For when the races would circle, or the careful player misses a rare way forward."""
        plays, look = self._ways(self._game.position)
        rated = self._rate_roughly(plays, look)
        plans = [entrant.plan for entrant in self._sampler.race(self._game.position, plays, look)]
        if plans:
            plan = max(plans, key=lambda p: (p.value, -len(p.rest), -len(p.first.steps)))
            reason = self._describe(plan.first, plan)
            return _Advice(plan.first.steps, reason, self._sampler.rate_advice(plan), rated)
        route = fall_back(self._game, self._budget).route
        if route is None:
            return _Advice((), STUCK, self._sampler.rate_standing(self._game.position), rated)
        prospects = self._sampler.rate_advice(route.plays[-1])
        return _Advice(route.plays[0].steps, describe_route(route), prospects, rated)

    def _ways(self, position: Position) -> tuple[list[Candidate], Look | None]:
        return candidates(position, self._rules), next_look(position, self._rules)

    def _rate_roughly(self, plays: list[Candidate], look: Look | None) -> dict[_Way, Prospects]:
        ways: list[_Way] = [*plays, look] if look else [*plays]
        return dict(zip(ways, self._sampler.rate_roughly(ways), strict=True))

    def _describe(self, first: _Way, plan: Plan | None) -> Reason:
        if isinstance(first, Look):
            return ADVISED_LOOK
        return describe_route(self._sampler.route(first, plan.rest if plan else []))


def _better_known(*rivals: Prospects) -> Prospects:
    """A plan that left the race early has few samples."""
    return max(rivals, key=lambda prospects: prospects.samples)

"""What to play next, for a player who cannot see the hidden cards.

Each plan of the careful player (_players/plans.pyx) is tried on the same sampled layouts of the
unseen cards, where that player finishes the game without looking at them. The plan that wins most
is advised.

This cannot circle, by the argument of _routes.py. Until progress is made the same cards are
unseen, so the same layouts are sampled and a plan's wins depend only on where it ends; and only
plans whose remainder is found again are tried. Where there is no plan, the routes of _routes.py
lead to progress or to a plan.
"""

from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple, TypeAlias

from solver.cards import Card
from solver.klondike._advice import STUCK, WON, Hint, Option
from solver.klondike._options import Candidate, Effect, candidates
from solver.klondike._peeking import choose
from solver.klondike._players import weights
from solver.klondike._players.trials import Trials
from solver.klondike._purse import Purse
from solver.klondike._routes import Route, route_to_most_home, routes
from solver.klondike._sight import deduce, draws_to_unseen, hide_face_down
from solver.klondike.game import Game
from solver.klondike.moves import COLUMN_PILES, Move, Pile
from solver.klondike.position import Position
from solver.klondike.verdict import Verdict
from solver.statistics import Rate

_ROUGH_SHARE = 8
"""Plays that are not in the running get one sample in so many."""
_LOOK_REASON = "shows a card that you have not seen"
_LOOK_TEXT = f"Drawing {_LOOK_REASON}; name it, and ask again."

_Steps: TypeAlias = tuple[Move, ...]
_PlanStep: TypeAlias = tuple[Card, int | None]


class _Advice(NamedTuple):
    steps: _Steps
    text: str
    chances: dict[_Steps, Rate]
    """Of these steps, and of the other options that were in the running."""


class _Opening(NamedTuple):
    """An option before it is rated."""

    steps: _Steps
    reason: str
    after: Position


def fair_hint(game: Game, purse: Purse, seed: int, samples: int) -> Hint:
    game = hide_face_down(game)
    if game.position.is_won:
        return Hint(game, (), None, WON, (), purse.stats(), Rate(samples, samples), seed)
    coach = _Coach(game, purse, seed, samples, candidates(game.position, game.rules))
    advice = coach.advise()
    options = coach.rate_options(advice)
    chance = advice.chances[advice.steps]
    return Hint(game, advice.steps, None, advice.text, options, purse.stats(), chance, seed)


@dataclass(frozen=True, slots=True)
class _Coach:
    game: Game
    purse: Purse
    seed: int
    samples: int
    plays: list[Candidate]

    def advise(self) -> _Advice:
        if settling := next(filter(self._cannot_hurt, self.plays), None):
            advice = self._follow(Route((settling,)))
        else:
            advice = self._best_plan() or self._follow(self._any_route())
        if not advice.chances[advice.steps].wins and (known := deduce(self.game)):
            return self._search(known)
        return advice

    def rate_options(self, advice: _Advice) -> tuple[Option, ...]:
        openings = [_Opening(play.steps, play.reason, play.after) for play in self.plays]
        if look := draws_to_unseen(self.game):
            openings.append(_Opening(look[0], _LOOK_REASON, look[1]))
        others = [opening for opening in openings if opening.steps not in advice.chances]
        trials = self._trials()
        for other in others:
            trials.add_position(other.after, looking=other.reason == _LOOK_REASON)
        rough = self._run(trials, -(-self.samples // _ROUGH_SHARE))
        # These plays can wait until a plan needs them, so only luck rates them above the best plan.
        best = advice.chances[advice.steps]
        chances = advice.chances | {
            other.steps: Rate(min(wins, best.wins * games // best.games), games)
            for other, (wins, games) in zip(others, rough, strict=True)
        }
        openings.sort(key=lambda each: (each.steps != advice.steps, -chances[each.steps].share))
        return tuple(Option(steps, reason, None, chances[steps]) for steps, reason, _ in openings)

    def _cannot_hurt(self, play: Candidate) -> bool:
        """Taking a card from the waste may put others out of reach, unless all stay in reach."""
        rules = self.game.rules
        return play.effect is Effect.SETTLES and (
            play.play.source is not Pile.WASTE
            or (rules.draw == 1 and (rules.passes is None or not play.draws))
        )

    def _best_plan(self) -> _Advice | None:
        trials = self._trials()
        plans = trials.add_plans()
        if not plans:
            return None
        rated = [
            (chance, promise, plan, self._first_steps(plan))
            for (promise, plan), chance in zip(plans, self._run(trials, self.samples), strict=True)
        ]
        rated.sort(key=lambda each: (each[0].wins, each[1], -len(each[2]), -len(each[3])))
        *_, plan, steps = rated[-1]
        text = self._route(plan).text if plan else _LOOK_TEXT
        return _Advice(steps, text, {steps: chance for chance, _, _, steps in rated})

    def _first_steps(self, plan: list[_PlanStep]) -> _Steps:
        if plan:
            return _find(self.plays, plan[0]).steps
        look = draws_to_unseen(self.game)
        assert look is not None
        return look[0]

    def _route(self, plan: list[_PlanStep]) -> Route:
        plays = [_find(self.plays, plan[0])]
        for step in plan[1:]:
            plays.append(_find(candidates(plays[-1].after, self.game.rules), step))
        return Route(tuple(plays))

    def _any_route(self) -> Route | None:
        position, rules = self.game.position, self.game.rules
        route = next(chain.from_iterable(routes(position, rules)), None)
        return route or route_to_most_home(position, rules)

    def _follow(self, route: Route | None) -> _Advice:
        if route is None:
            return _Advice((), STUCK, {(): Rate(0, self.samples)})
        trials = self._trials()
        trials.add_position(route.end)
        steps = route.plays[0].steps
        return _Advice(steps, route.text, {steps: self._run(trials, self.samples)[0]})

    def _search(self, known: Game) -> _Advice:
        """With nothing left to guess, the exact search may find a win that the player misses."""
        verdict, route = choose(known, self.purse)
        if route is None:
            return self._follow(None)
        steps = route.plays[0].steps
        chance = Rate(self.samples if verdict is Verdict.WINNABLE else 0, self.samples)
        return _Advice(steps, route.text, {steps: chance})

    def _trials(self) -> Trials:
        return Trials(self.game, weights.load(weights.family_of(self.game)))

    def _run(self, trials: Trials, samples: int) -> list[Rate]:
        games, wins = trials.run(self.seed, samples, self.purse.left())
        return [Rate(count, games) for count in wins]


def _find(plays: list[Candidate], step: _PlanStep) -> Candidate:
    card, column = step
    target = Pile.FOUNDATION if column is None else COLUMN_PILES[column]
    return next(play for play in plays if play.play.card == card and play.play.target is target)

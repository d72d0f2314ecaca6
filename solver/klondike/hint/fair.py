"""What to play next, for a player who cannot see the hidden cards.

The plays are weighed on sampled layouts (adviser.py). When there is nothing left to guess, the
exact search takes over (peeking.py).
"""

from typing import NamedTuple

from solver.cards import PACK
from solver.klondike.game import Game
from solver.klondike.hint.adviser import advise
from solver.klondike.hint.calibration import estimate
from solver.klondike.hint.candidates import Look, Way, next_look
from solver.klondike.hint.peeking import choose, most_cards_after, rate_plays
from solver.klondike.hint.result import Aim, Hint, Option, Prospects
from solver.klondike.hint.routes import Route
from solver.klondike.hint.sampling import Sampler
from solver.klondike.hint.wording import (
    ADVISED_LOOK,
    STUCK,
    WON,
    Reason,
    describe_play,
    describe_route,
)
from solver.klondike.moves import Move
from solver.klondike.position import Position
from solver.klondike.solve.search import SharedBudget
from solver.klondike.unseen.layouts import Layouts, fill
from solver.klondike.unseen.proof import prove_dead_end
from solver.klondike.verdict import Verdict
from solver.statistics import Interval


class _Findings(NamedTuple):
    steps: tuple[Move, ...]
    reason: Reason
    prospects: Prospects
    ways: dict[Way, Prospects]
    """The prospects after each way on."""


def fair_hint(game: Game, budget: SharedBudget, seed: int, samples: int, aim: Aim) -> Hint:
    """Advise a player who knows the cards that `game` names, and no others."""
    unseen, found = Layouts(game).cards, None
    dead_end = prove_dead_end(game, budget) if unseen else None
    if len(unseen) <= 1 or dead_end:
        found = _by_search(game, fill(game.position, game.rules, unseen), budget, aim)
    steps, reason, prospects, ways = found or _by_sampling(game, budget, seed, samples, aim)
    if dead_end and steps:
        reason = reason.with_cause(dead_end)
    options = tuple(
        Option(way.steps, describe_play(way), prospects if way.steps == steps else ways[way])
        for way in sorted(ways, key=lambda way: (way.steps != steps, -ways[way].estimate))
    )
    return Hint(steps, reason, prospects, game, options, budget.stats(), seed)


def _by_sampling(game: Game, budget: SharedBudget, seed: int, samples: int, aim: Aim) -> _Findings:
    sampler = Sampler(game, budget, seed, samples, counts_cards=aim is Aim.CARDS)
    first, route, trial, others = advise(game, budget, sampler)
    prospects = estimate(game, aim, trial)
    ways = {way: estimate(game, aim, trial, rating) for way, rating in others.items()}
    if first is None:
        return _Findings((), STUCK, prospects, ways)
    reason = describe_route(route) if route else ADVISED_LOOK
    return _Findings(first.steps, reason, prospects, {first: prospects, **ways})


def _by_search(game: Game, filled: Game, budget: SharedBudget, aim: Aim) -> _Findings | None:
    """Search `filled`, which plays as every layout of `game` does. None if that is undecided."""

    def certain(cards: int) -> Prospects:
        chance = float(cards == len(PACK))
        expected = (cards, (cards, cards)) if aim is Aim.CARDS else (None, None)
        return Prospects(None, chance, Interval(chance, chance), 1, *expected)

    def after(position: Position, verdict: Verdict) -> Prospects:
        if verdict is Verdict.WINNABLE:
            return certain(len(PACK))
        then = Game(position, game.rules)
        lost = certain(most_cards_after(then, choice, budget) if aim is Aim.CARDS else 0)
        return (
            lost
            if verdict is Verdict.UNWINNABLE
            else lost._replace(interval=Interval(0, 1), samples=0)
        )

    if game.position.is_won:
        return _Findings((), WON, certain(len(PACK)), {})
    choice, look = choose(filled, budget), next_look(game.position, game.rules)
    if choice.verdict is Verdict.UNKNOWN:
        return None
    # The search knows the last ?? by deduction, but no move or reason may rest on an unseen card.
    if choice.route and choice.route.plays[-1].play.card not in game.position.cards():
        choice = choice._replace(route=Route(choice.route.plays[:1]))
    steps, reason = choice.steps, choice.reason
    if look and (not steps or _passes(steps, look)):
        steps, reason = look.steps, ADVISED_LOOK
    ways: dict[Way, Prospects] = {
        play: after(play.after, verdict)
        for play, verdict in rate_plays(filled, choice, budget)
        if not (look and _passes(play.steps, look))
    }
    if look:
        drawn = filled.after(look.steps)
        ways[look] = after(drawn.position, budget.verdict(drawn))
    home = sum(game.position.foundations)
    cards = len(PACK) if choice.verdict is Verdict.WINNABLE else choice.cards or home
    return _Findings(steps, reason, certain(cards), ways)


def _passes(steps: tuple[Move, ...], look: Look) -> bool:
    """Whether the steps draw the unseen card that `look` shows."""
    return steps[: len(look.steps)] == look.steps

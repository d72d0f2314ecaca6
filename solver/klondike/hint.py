"""What to play next, for a player who knows every card."""

from dataclasses import dataclass
from itertools import chain, islice

from solver.budget import Budget
from solver.documents import Document
from solver.klondike._options import Candidate, candidates
from solver.klondike._purse import Purse, Stats
from solver.klondike._realise import realise
from solver.klondike._reasons import explain
from solver.klondike._routes import Route, route_along, route_to_most_home, routes
from solver.klondike.game import Game
from solver.klondike.moves import Move
from solver.klondike.verdict import Verdict

_BEST_FIRST = (Verdict.WINNABLE, Verdict.UNKNOWN, Verdict.UNWINNABLE)


@dataclass(frozen=True, slots=True)
class Option:
    """One play, and the verdict on the game after it."""

    steps: tuple[Move, ...]
    """Any draws that lead to the play, and then the play."""
    reason: str
    verdict: Verdict

    @property
    def move(self) -> Move:
        return self.steps[-1]

    def to_json(self) -> Document:
        return {
            "move": self.move.to_json(),
            "steps": [step.to_json() for step in self.steps],
            "reason": self.reason,
            "verdict": self.verdict.value,
        }


@dataclass(frozen=True, slots=True)
class Hint:
    game: Game
    steps: tuple[Move, ...]
    """The moves up to and including the next play. None are left if the game is won or stuck."""
    verdict: Verdict
    reason: str
    options: tuple[Option, ...]
    """Each distinct play, best first."""
    stats: Stats

    @property
    def move(self) -> Move | None:
        return self.steps[0] if self.steps else None

    @property
    def stuck(self) -> bool:
        return not self.steps and not self.game.position.is_won

    def to_json(self) -> Document:
        return {
            "move": None if self.move is None else self.move.to_json(),
            "steps": [step.to_json() for step in self.steps],
            "verdict": self.verdict.value,
            "stuck": self.stuck,
            "reason": self.reason,
            "options": [option.to_json() for option in self.options],
            **self.game.to_json(),
            "stats": self.stats.to_json(),
        }


def hint(game: Game, budget: Budget | None = None) -> Hint:
    """The next move of a winning line or, if none is known, a move that makes progress.

    Playing hint after hint never circles, and wins any game that the budget shows winnable.
    Raises UnseenCardError if any card is ??.
    """
    game.require_all_seen()
    purse = Purse(budget)
    if game.position.is_won:
        return Hint(game, (), Verdict.WINNABLE, "The game is won.", (), purse.stats())
    verdict, route = _choose(game, purse)
    if route is None:
        reason = "You are stuck: no series of moves makes any progress."
        return Hint(game, (), verdict, reason, _rate(game, verdict, None, purse), purse.stats())
    reason = _advise(game, verdict, route, purse)
    options = _rate(game, verdict, route.plays[0], purse)
    return Hint(game, route.plays[0].steps, verdict, reason, options, purse.stats())


def _choose(game: Game, purse: Purse) -> tuple[Verdict, Route | None]:
    position, rules = game.position, game.rules
    finding = purse.search(game, want_line=True)
    if finding.line is not None:
        route = _easiest_win(game, purse)
        return Verdict.WINNABLE, route or route_along(position, rules, realise(game, finding.line))
    if route := next(chain.from_iterable(routes(position, rules)), None):
        return finding.verdict, route
    return Verdict.UNWINNABLE, route_to_most_home(position, rules)


def _easiest_win(game: Game, purse: Purse) -> Route | None:
    """The first route whose win is quick to find: it leaves the player most room for error."""
    for attempt, allowance in enumerate(purse.allowances()):
        # Long rearrangements are many and rarely needed, so they wait for the later attempts.
        for route in chain.from_iterable(islice(routes(game.position, game.rules), 2 << attempt)):
            if purse.verdict(Game(route.end, game.rules), allowance) is Verdict.WINNABLE:
                return route
            if purse.is_spent:
                break
    return None


def _advise(game: Game, verdict: Verdict, route: Route, purse: Purse) -> str:
    if verdict is Verdict.WINNABLE:
        return f"{route.text} That keeps the win."
    preface = "This game cannot be won. " if verdict is Verdict.UNWINNABLE else ""
    return f"{preface}{explain(game, verdict, purse.halt)} {route.text}"


def _rate(
    game: Game, verdict: Verdict, chosen: Candidate | None, purse: Purse
) -> tuple[Option, ...]:
    choices = candidates(game.position, game.rules)
    verdicts = dict.fromkeys(choices, verdict if verdict is Verdict.UNWINNABLE else Verdict.UNKNOWN)
    if chosen is not None:
        verdicts[chosen] = verdict
    for allowance in purse.allowances():
        undecided = [choice for choice in choices if verdicts[choice] is Verdict.UNKNOWN]
        if not undecided:
            break
        for choice in undecided:
            verdicts[choice] = purse.verdict(Game(choice.after, game.rules), allowance)
    choices.sort(key=lambda choice: (_BEST_FIRST.index(verdicts[choice]), choice != chosen))
    return tuple(Option(choice.steps, choice.reason, verdicts[choice]) for choice in choices)

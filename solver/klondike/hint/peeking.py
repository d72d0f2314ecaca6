"""What to play next, for a player who knows every card.

Each choice among routes is by a measure that depends only on where a route ends, and then on how
long it is. So the hints cannot circle: see routes.py.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, chain, islice
from typing import NamedTuple

from solver.cards import PACK
from solver.klondike.game import Game
from solver.klondike.hint.candidates import Candidate, is_harmless
from solver.klondike.hint.result import Aim, Hint, Option, Prospects
from solver.klondike.hint.routes import Route, fall_back, ranked_candidates, route_along, routes
from solver.klondike.hint.wording import (
    NO_MORE_CARDS,
    STUCK,
    WON,
    Reason,
    describe_play,
    describe_route,
    describe_take_back,
)
from solver.klondike.moves import Move
from solver.klondike.rules import Rules
from solver.klondike.solve.cause import explain_loss
from solver.klondike.solve.furthest import Furthest
from solver.klondike.solve.replay import replay_win
from solver.klondike.solve.search import SharedBudget
from solver.klondike.solve.shortest import Shortener
from solver.klondike.verdict import Verdict

_BEST_FIRST = (Verdict.WINNABLE, Verdict.UNKNOWN, Verdict.UNWINNABLE)

# Each attempt at a win allows more states for a route's end, and more rearrangements in a route.
_ATTEMPTS = [(4_000 * 8**attempt, 4 << attempt) for attempt in range(9)]
_ATTEMPTS_WITHOUT_RETURNS = 3

# In a lost game: the states for proving the most cards, those for an estimate if that fails, and
# the tries at a route, each of which allows two more rearrangements.
_PROOF_OF_CARDS = 1_000_000
_ESTIMATE_OF_CARDS = 60_000
_TRIES_FOR_CARDS = 3


class Choice(NamedTuple):
    verdict: Verdict
    """What may be promised to a player who takes the route."""
    route: Route | None
    cards: int | None = None
    """In a lost game, how many the route leads to having at home."""
    is_stuck: bool = False

    @property
    def steps(self) -> tuple[Move, ...]:
        return self.route.plays[0].steps if self.route else ()

    @property
    def reason(self) -> Reason:
        if self.route is None:
            return STUCK if self.is_stuck else NO_MORE_CARDS
        reason = describe_route(self.route)
        if self.verdict is Verdict.WINNABLE:
            return reason.before("That keeps the win.")
        if self.verdict is Verdict.UNKNOWN:
            return reason.after(
                "The search reached its limit before a winning move was found or ruled out."
            )
        if self.cards is None:
            return reason
        return reason.before(f"The hints bring {self.cards} of the {len(PACK)} cards home.")


def peeking_hint(start: Game, moves: Sequence[Move], budget: SharedBudget, aim: Aim) -> Hint:
    """Advise a player who knows every card, after they have played `moves` from `start`."""
    game = start.after(moves)
    if game.position.is_won:
        return Hint((), WON, Prospects(Verdict.WINNABLE), game, (), budget.stats())
    choice = choose(game, budget)
    reason, take_back = choice.reason, None
    if choice.verdict is Verdict.UNWINNABLE:
        if choice.route:
            reason = reason.with_cause(explain_loss(game, budget))
        if take_back := _moves_since_winnable(start, moves, budget):
            reason = reason.before(describe_take_back(take_back))
    options = _options(game, choice, budget, aim)
    prospects = Prospects(choice.verdict, max_foundation_cards=choice.cards)
    return Hint(choice.steps, reason, prospects, game, options, budget.stats(), take_back=take_back)


def _options(game: Game, choice: Choice, budget: SharedBudget, aim: Aim) -> tuple[Option, ...]:
    """Each play with its verdict and, if cards are the aim, with how many it leads to."""

    def cards_after(play: Candidate, verdict: Verdict) -> int | None:
        if aim is Aim.WIN:
            return None
        if verdict is Verdict.WINNABLE:
            return len(PACK)
        if play.steps == choice.steps and choice.cards is not None:
            return choice.cards
        return most_cards_after(Game(play.after, game.rules), choice, budget)

    options = []
    for play, verdict in rate_plays(game, choice, budget):
        prospects = Prospects(verdict, max_foundation_cards=cards_after(play, verdict))
        options.append(Option(play.steps, describe_play(play), prospects))
    options.sort(key=lambda each: (each.steps != choice.steps, -(each.max_foundation_cards or 0)))
    return tuple(options)


def _moves_since_winnable(start: Game, moves: Sequence[Move], budget: SharedBudget) -> int | None:
    """Count the moves since the last position that can be won. None if no such one is found."""
    games = list(accumulate(moves, lambda game, move: game.after([move]), initial=start))
    wins, first_loss = bracket_loss(games, budget)
    return len(games) - wins if 0 < wins == first_loss else None


def bracket_loss(games: list[Game], budget: SharedBudget) -> tuple[int, int]:
    """How many of the games are proven winnable, and the index of the first proven lost.

    A game is winnable if a later one is, so each verdict settles all on one side of it.
    """
    wins, first_loss = 0, len(games)
    for allowance in budget.allowances():
        untried = list(range(wins, first_loss))
        while untried and not budget.is_spent:
            index = untried.pop(len(untried) // 2)
            verdict = budget.verdict(games[index], allowance)
            if verdict is Verdict.WINNABLE:
                wins = index + 1
            elif verdict is Verdict.UNWINNABLE:
                first_loss = index
            untried = [other for other in untried if wins <= other < first_loss]
        if wins == first_loss:
            break
    return wins, first_loss


def choose(game: Game, budget: SharedBudget) -> Choice:
    """Choose a route in a game with every card named: to a win, or else to the most cards."""
    finding = budget.search(game, want_line=True)
    if finding.verdict is Verdict.UNWINNABLE:
        return most_cards(game, budget)
    if finding.line is not None:
        route = _harmless(game) or _short_win(game, budget)
        if route := route or route_along(game, replay_win(game, finding.line)):
            return Choice(Verdict.WINNABLE, route)
    # Either no win was found, or the budget found no move towards it that is safe to advise.
    route, is_dead_end = fall_back(game, budget)
    return Choice(Verdict.UNWINNABLE if is_dead_end else Verdict.UNKNOWN, route, None, is_dead_end)


def rate_plays(game: Game, choice: Choice, budget: SharedBudget) -> list[tuple[Candidate, Verdict]]:
    """Each play with the verdict after it, best first."""
    plays = ranked_candidates(game)
    is_lost = choice.verdict is Verdict.UNWINNABLE
    verdicts = {
        play: choice.verdict if is_lost or play.steps == choice.steps else Verdict.UNKNOWN
        for play in plays
    }
    for allowance in budget.allowances():
        undecided = [play for play in plays if verdicts[play] is Verdict.UNKNOWN]
        if not undecided:
            break
        for play in undecided:
            verdicts[play] = budget.verdict(Game(play.after, game.rules), allowance)
    plays.sort(key=lambda play: (_BEST_FIRST.index(verdicts[play]), play.steps != choice.steps))
    return [(play, verdicts[play]) for play in plays]


def most_cards_after(game: Game, choice: Choice, budget: SharedBudget) -> int:
    """The most cards that can go home in `game`, which follows another play than `choice`."""
    furthest = Furthest(game, budget)
    furthest.advance(_PROOF_OF_CARDS, choice.cards or len(PACK))
    return furthest.most


def _harmless(game: Game) -> Route | None:
    return next((Route((p,)) for p in ranked_candidates(game) if is_harmless(p, game.rules)), None)


def _short_win(game: Game, budget: SharedBudget) -> Route | None:
    """The route to the shortest win, among those that take no card back if there are any."""
    strict = replace(game.rules, foundation_to_tableau=False)
    tries = [(game.rules, attempt) for attempt in _ATTEMPTS]
    if game.rules != strict and not _is_soon_lost(Game(game.position, strict), budget):
        tries[:0] = [(strict, attempt) for attempt in _ATTEMPTS[:_ATTEMPTS_WITHOUT_RETURNS]]
    for rules, (allowance, depth) in tries:
        if budget.is_spent:
            break
        layers = routes(game, budget, returns=rules.foundation_to_tableau)
        wins = [
            route
            for route in chain.from_iterable(islice(layers, depth))
            if budget.verdict(Game(route.end, rules), allowance) is Verdict.WINNABLE
        ]
        if wins:
            fewest = min(route.returns for route in wins)
            return _shortest([route for route in wins if route.returns == fewest], rules, budget)
    return None


def _is_soon_lost(game: Game, budget: SharedBudget) -> bool:
    return budget.verdict(game, _ATTEMPTS[1][0]) is Verdict.UNWINNABLE


def _shortest(wins: list[Route], rules: Rules, budget: SharedBudget) -> Route:
    """The route with the shortest default solution after it. Each of `wins` keeps the win."""
    if len(wins) == 1:
        return wins[0]
    ends = {route: Shortener(Game(route.end, rules), budget) for route in wins}
    solved = [route for route, end in ends.items() if route.end.is_won or end.try_unguided()]
    if not solved:
        for route, end in ends.items():
            if (line := budget.search(Game(route.end, rules), want_line=True).line) is not None:
                end.follow(line)
                solved.append(route)
    return min(solved, key=lambda route: route.length + ends[route].length, default=wins[0])


def most_cards(game: Game, budget: SharedBudget) -> Choice:
    """In a lost game, the short way to the most cards home, then any progress that keeps them."""
    whole = Furthest(game, budget)
    whole.advance(_PROOF_OF_CARDS)
    proven = whole.most if whole.is_optimal else None
    layers, home = routes(game, budget, may_stop=True), sum(game.position.foundations)
    best: tuple[int, Route] | None = None
    for tries, pair in enumerate(_in_pairs(layers), 1):
        found = _fullest(game, pair, proven, budget)
        if found and (best is None or found[0] > best[0]):
            best = found
        is_owed = proven is not None and proven > home  # Some route leads there, however long.
        is_enough = tries >= _TRIES_FOR_CARDS and not is_owed
        if is_enough or budget.is_spent or (best and best[0] == proven):
            break
    if best and not budget.is_spent:
        cards, route = best
        is_worthwhile = cards > home or (cards == home and not route.returns)
        return Choice(Verdict.UNWINNABLE, route if is_worthwhile else None, max(cards, home))
    fallback, is_dead_end = fall_back(game, budget)
    if fallback and (proven == home or fallback.returns) and not budget.is_spent:
        fallback = None  # Progress is far off, and would take cards back for nothing.
    return Choice(Verdict.UNWINNABLE, fallback, None if fallback else home, is_dead_end)


def _in_pairs(layers: Iterator[list[Route]]) -> Iterator[list[Route]]:
    """Join each layer with the next."""
    for layer in layers:
        yield layer + next(layers, [])


def _fullest(
    game: Game, choices: Iterable[Route], proven: int | None, budget: SharedBudget
) -> tuple[int, Route] | None:
    """The most cards that any of `choices` leads to, and the best of the routes that do."""
    ends = {}
    for route in choices:
        end = ends[route] = Furthest(Game(route.end, game.rules), budget, proven or 0)
        if not route.plays[-1].is_progress:
            continue  # Such a route counts only for the cards that it sends home itself.
        if proven is None:
            end.advance(_ESTIMATE_OF_CARDS)
        else:
            end.advance(_PROOF_OF_CARDS, proven)
    if not ends:
        return None
    most = max(end.most for end in ends.values())
    fullest = [route for route, end in ends.items() if end.most == most]
    return most, min(fullest, key=lambda r: (r.returns, r.length + ends[r].shortened().length))

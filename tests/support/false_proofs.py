"""Real positions as the checker's patterns, and the best proofs that a false loss could have."""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from solver.budget import Budget
from solver.cards import PACK
from solver.klondike.game import Game
from solver.klondike.moves import Play
from solver.klondike.play import apply, legal_moves
from solver.klondike.position import Position
from solver.klondike.proof import checker
from solver.klondike.proof.prove import document_of, prove_loss
from solver.klondike.solve.search import search
from solver.klondike.verdict import Verdict

_BUDGET = Budget(seconds=600, states=2_000)

_BIT = {card: checker.BIT[str(card)] for card in PACK}


class Walk(NamedTuple):
    """A position that the plain rules have reached from a game's start."""

    game: Game
    position: Position
    moved: int
    """The cards that some play has named."""

    @classmethod
    def starting(cls, game):
        return cls(game, game.position, 0)

    def onward(self):
        game, position, moved = self
        return {
            move: Walk(
                game,
                apply(position, game.rules, move),
                moved | _BIT[move.card] if isinstance(move, Play) else moved,
            )
            for move in legal_moves(position, game.rules)
        }

    def pattern(self):
        """The pattern that matches only this position, worked out from the manual's words."""
        (tableau, stock, waste, _, current_pass), start = self.position, self.game.position
        straight = crossed = floor = 0
        dealt = sum(_BIT[card] for card in stock + waste)
        for down, up in tableau:
            dealt += sum(_BIT[card] for card in down)
            if up and _BIT[up[0]] & self.moved:
                floor += _BIT[up[0]]
            elif up:
                dealt += _BIT[up[0]]
            for parent, card in pairwise(up):
                if _BIT[parent] == _BIT[card] << 4:
                    straight += _BIT[card]
                else:
                    crossed += _BIT[card]
        home = checker.PACK - dealt - straight - crossed - floor
        talon = start.waste + start.stock
        mark = talon.index(stock[0]) if stock else len(talon)
        recycles = (self.game.rules.passes or math.inf) - current_pass
        return checker.Pattern(dealt, straight, crossed, floor, home, 1 << mark, recycles)


def _plain_search(game, most):
    """The first positions that play reaches, but for wins, and a linked pattern for each."""
    walks = [Walk.starting(game)]
    numbers, rows = {walks[0].pattern(): 0}, []
    for walk in walks:
        onward = {each.pattern(): each for each in walk.onward().values()}
        for pattern, after in onward.items():
            if pattern not in numbers and not after.position.is_won and len(walks) < most:
                numbers[pattern] = len(walks)
                walks.append(after)
        *sets, recycles = walk.pattern()
        links = [numbers[pattern] for pattern in onward if pattern in numbers]
        rows.append([*sets, None if recycles == math.inf else recycles, links])
    return walks, rows


def proof_by_plain_search(game, most):
    """A proof of loss with a pattern for each position, or None if there are `most` or more.

    If the game can be won, it is what a search that overlooked the win would claim.
    """
    _, rows = _plain_search(game, most)
    return document_of(game, "unwinnable", patterns=rows) if len(rows) < most else None


def is_refused(document):
    try:
        checker.check(document)
    except checker.InvalidProofError:
        return True
    return False


def refusals(game: Game, most: int = 12) -> Iterator[str]:
    """Try to prove that a winnable game is lost. Yields "refused" or "accepted" for each try.

    The prover must give nothing. So the checker is given the positions nearest to the start, and
    the true proofs of the nearest that are lost, as if the search had mistaken those for the start.
    """
    with suppress(AssertionError):
        if prove_loss(game, _BUDGET).document:
            yield "accepted"
    walks, rows = _plain_search(game, most)
    forged = [rows]
    for walk in walks[1:]:
        lost = Game(walk.position, game.rules)
        if search(lost, _BUDGET).verdict is Verdict.UNWINNABLE:
            forged += [proof["patterns"] for proof in prove_loss(lost, _BUDGET)[:1] if proof]
    for patterns in forged:
        document = document_of(game, "unwinnable", patterns=patterns)
        yield "refused" if is_refused(document) else "accepted"

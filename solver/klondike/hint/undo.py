"""What to play next, for a player who can take moves back and keeps what they have seen.

The hint guesses layouts of the unseen cards, and advises the line to the next unseen card that
keeps most of the guesses winnable. When none is winnable, it goes back to where enough are. When
none is winnable even from the start, it looks for any way to show another card. So each hint names
a card, until the game is won or no unseen card can be shown, which proves the deal lost.
"""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate, islice
from typing import NamedTuple, TypeAlias

from solver.cards import PACK
from solver.klondike._engine.shortest.entry import tidy_line
from solver.klondike.game import Game
from solver.klondike.hint.result import Aim, Hint, Prospects, Retreat
from solver.klondike.hint.wording import (
    GO_FURTHER_BACK,
    LOST_FROM_HERE,
    NO_MORE_CARDS,
    WON,
    Reason,
    ReasonCode,
    describe_loss,
    describe_steps,
)
from solver.klondike.moves import Move, Play, length
from solver.klondike.play import apply, apply_all, shows_unseen
from solver.klondike.position import Position
from solver.klondike.solve.cause import Cause, explain_loss
from solver.klondike.solve.explain import explain_halt
from solver.klondike.solve.furthest import Furthest
from solver.klondike.solve.replay import line_of, replay_to_show
from solver.klondike.solve.search import SharedBudget
from solver.klondike.solve.shortest import short_win
from solver.klondike.unseen.layouts import Layout, Layouts, fill, places, shown_index
from solver.klondike.unseen.proof import CaseProof, prove_dead_end, prove_lost
from solver.klondike.verdict import Verdict

_Steps: TypeAlias = tuple[Move, ...]

_SAMPLES_PER_GUESS = 5
_MOST_LINES = 5

# In states.
_ALLOWANCE = 2000
"""For one guess from one position. A guess that takes more counts as lost."""
_EFFORT = 300_000
"""After so many, no further line is weighed."""
_PROOF_ALLOWANCE = 60_000
_PROOF_OF_CARDS = 1_000_000

_PROOF_CASES = 60

# What the player is spared, in moves.
_KEPT_WIN = 150
"""By a line that keeps every guess winnable, against one that keeps none."""
_SURE_RETREAT = 70
"""By going back to where every guess is winnable, against where none is."""

_VERDICTS = {ReasonCode.WON: Verdict.WINNABLE, ReasonCode.UNDECIDED: Verdict.UNKNOWN}
"""Of a hint with no steps. Any other such hint follows a proof that the deal is lost."""


class _Course(NamedTuple):
    """What the player is to do: go back to an earlier position, and play on from there."""

    kept: int
    """How many of the player's moves stand."""
    steps: _Steps


def undo_hint(
    start: Game, moves: Sequence[Move], budget: SharedBudget, seed: int, samples: int, aim: Aim
) -> Hint:
    """Advise a player who has played `moves` from `start`, and can take any of them back."""
    guide = _Guide(start, moves, budget, seed, -(-samples // _SAMPLES_PER_GUESS))
    now = start.after(moves)
    found = WON if now.position.is_won else guide.find_course(aim)
    if isinstance(found, _Course):
        kept, steps = _without_repeats(found, moves)
        end = apply_all(guide.positions[kept], start.rules, steps)
        shows = places(start.position)[shown_index(end)] if shows_unseen(end) else None
        retreat = Retreat(len(moves) - kept, start.position, tuple(moves), shows)
        reason = describe_steps(retreat.undo, steps, end)
        verdict = Verdict.WINNABLE if guide.wins_every_layout else Verdict.UNKNOWN
    else:
        reason, steps, retreat = found, (), Retreat(0, start.position, tuple(moves), None)
        verdict = _VERDICTS.get(reason.code, Verdict.UNWINNABLE)
        if verdict is Verdict.UNWINNABLE and not retreat.starts_from_opening:
            reason = reason.after(LOST_FROM_HERE).before(GO_FURTHER_BACK)
    return Hint(steps, reason, Prospects(verdict), now, (), budget.stats(), seed, retreat=retreat)


def _without_repeats(course: _Course, moves: Sequence[Move]) -> _Course:
    """Keep each move that would be taken back only to be played again."""
    kept, steps = course
    while kept < len(moves) and len(steps) > 1 and steps[0] == moves[kept]:
        kept, steps = kept + 1, steps[1:]
    return _Course(kept, steps)


class _Guide:
    """One game so far, and guesses at its layout."""

    def __init__(
        self, start: Game, moves: Sequence[Move], budget: SharedBudget, seed: int, guesses: int
    ) -> None:
        self._start, self._rules, self._budget = start, start.rules, budget
        self.positions = list(
            accumulate(moves, lambda at, move: apply(at, start.rules, move), initial=start.position)
        )
        self._now = len(moves)
        # Drawing gains nothing by itself, so a retreat ends just after a play. The latest is first.
        plays = (kept for kept, move in enumerate(moves, 1) if isinstance(move, Play))
        self._turns = sorted({0, *plays, self._now}, reverse=True)
        self._layouts = Layouts(start)
        self._guesses = list(islice(self._layouts.sample(seed), guesses))
        self.wins_every_layout = False

    def find_course(self, aim: Aim) -> _Course | Reason:
        """Find how to go on, or else why the player cannot."""
        if self._layouts.count == 1:
            return self._by_knowledge(aim)
        if course := self._by_guesses():
            return course if course.steps else self._undecided()
        if aim is Aim.WIN and (proof := self._prove_lost()):
            return describe_loss(proof)
        return self._to_any_unseen(aim)

    def _by_guesses(self) -> _Course | None:
        winnable = [guess for guess in self._guesses if self._wins(self.positions[-1], guess)]
        if winnable:
            self.wins_every_layout = len(winnable) == self._layouts.count
            return _Course(self._now, self._best_line(self._now, winnable))
        latest = {guess: self._latest_win(guess) for guess in self._guesses}
        kepts = [kept for kept in latest.values() if kept is not None]
        if not kepts:
            return None
        self.wins_every_layout = len(kepts) == self._layouts.count

        def gain(kept: int) -> float:
            return kept + _SURE_RETREAT * sum(other >= kept for other in kepts) / len(kepts)

        kept = max(kepts, key=gain)
        winnable = [guess for guess, other in latest.items() if other is not None and other >= kept]
        return _Course(
            kept, self._best_line(kept, sorted(winnable, key=lambda guess: latest[guess] != kept))
        )

    def _wins(self, position: Position, guess: Layout) -> bool:
        if self._budget.is_spent:
            return False
        game = fill(position, self._rules, guess)
        return self._budget.search(game, _ALLOWANCE).verdict is Verdict.WINNABLE

    def _latest_win(self, guess: Layout) -> int | None:
        return self._latest(lambda kept: self._wins(self.positions[kept], guess))

    def _latest(self, holds: Callable[[int], bool]) -> int | None:
        """The most moves that can stand for something to hold, which fewer moves never harm."""
        index = bisect_left(self._turns, True, key=holds)
        return self._turns[index] if index < len(self._turns) else None

    def _best_line(self, kept: int, winnable: list[Layout]) -> _Steps:
        """Choose the line to an unseen card that keeps the most guesses winnable in few moves.

        Each line that is weighed comes from a win of a guess that the best so far would lose.
        """
        position, last_state = self.positions[kept], self._budget.states + _EFFORT
        best: tuple[float, _Steps] | None = None
        weighed: set[Position] = set()
        lost, asked = winnable, set[Layout]()
        while len(asked) < _MOST_LINES and (best is None or self._budget.states < last_state):
            guess = next((guess for guess in lost if guess not in asked), None)
            if guess is None:
                break
            asked.add(guess)
            for steps in self._lines_for(position, guess):
                if (end := apply_all(position, self._rules, steps)) in weighed:
                    continue
                weighed.add(end)
                cost, losses = float(length(steps)), []
                for other in sorted(winnable, key=lambda other: other not in lost):
                    if best and cost >= best[0]:
                        break
                    if not self._wins(end, other):
                        cost += _KEPT_WIN / len(winnable)
                        losses.append(other)
                if best is None or cost < best[0]:
                    best, lost = (cost, steps), losses
        return best[1] if best else ()

    def _lines_for(self, position: Position, guess: Layout) -> list[_Steps]:
        """A short win as far as an unseen card: with only the plays for that, and whole."""
        game = fill(position, self._rules, guess)
        win = self._budget.search(game, _ALLOWANCE, want_line=True).line
        if win is None:
            return []
        whole = replay_to_show(game, short_win(game, self._budget, win).line or [], set(guess))
        return [self._tidied(game, whole), whole]

    def _tidied(self, game: Game, steps: _Steps) -> _Steps:
        unseen = self._layouts.cards
        line, _ = tidy_line(game, line_of(game, steps), 0, unseen)
        return replay_to_show(game, line, set(unseen))

    def _showing_line(self, kept: int) -> _Steps:
        """A way to any unseen card, if one is found."""
        unseen = self._layouts.cards
        game = fill(self.positions[kept], self._rules, unseen)
        line = self._budget.search_to_show(game, unseen, None).line
        return () if line is None else self._tidied(game, replay_to_show(game, line, set(unseen)))

    def _prove_lost(self) -> Cause | None:
        if proof := prove_lost(self._start, self._budget, _PROOF_ALLOWANCE):
            return proof
        is_lost = CaseProof(self._budget, _PROOF_CASES, _PROOF_ALLOWANCE).is_lost(self._start)
        return explain_loss(self._start, self._budget) if is_lost else None

    def _to_any_unseen(self, aim: Aim) -> _Course | Reason:
        """Find a way to any unseen card, since no guess can be won."""
        unseen = self._layouts.cards

        def can_show(kept: int) -> bool:
            game = fill(self.positions[kept], self._rules, unseen)
            return self._budget.search_to_show(game, unseen, _PROOF_ALLOWANCE).line is not None

        kept = self._latest(can_show)
        if kept is None and (proof := prove_dead_end(self._start, self._budget)):
            return describe_loss(proof) if aim is Aim.WIN else self._to_most_cards()
        steps = self._showing_line(kept or 0)
        return _Course(kept or 0, steps) if steps else self._undecided()

    def _by_knowledge(self, aim: Aim) -> _Course | Reason:
        """Search the only layout that is left, with the whole budget."""
        [layout] = self._guesses
        games = {kept: fill(self.positions[kept], self._rules, layout) for kept in self._turns}

        def wins(allowance: int, kept: int) -> bool:
            return self._budget.verdict(games[kept], allowance) is Verdict.WINNABLE

        # With a smaller allowance the player would go back for no more than a slow search.
        for allowance in (limit for limit in self._budget.allowances() if limit >= 10 * _ALLOWANCE):
            if (kept := self._latest(partial(wins, allowance))) is not None:
                self.wins_every_layout = True
                return self._win_from(kept, games[kept], allowance)
            if self._budget.verdict(games[0], allowance) is Verdict.UNWINNABLE:
                if aim is Aim.CARDS:
                    return self._to_any_unseen(aim) if layout else self._to_most_cards()
                return describe_loss(explain_loss(self._start, self._budget))
        return self._undecided()

    def _win_from(self, kept: int, game: Game, allowance: int) -> _Course | Reason:
        win = self._budget.search(game, allowance, want_line=True).line
        if win is None:
            return self._undecided()
        short, unseen = short_win(game, self._budget, win), set(self._layouts.cards)
        steps = replay_to_show(game, short.line or [], unseen) if unseen else short.solution()
        return _Course(kept, steps)

    def _to_most_cards(self) -> _Course | Reason:
        """Go for the most cards in a lost deal. No unseen card can show, so any layout will do."""
        searches: dict[int, Furthest] = {}

        def furthest(kept: int, enough: int = len(PACK)) -> Furthest:
            if kept not in searches:
                game = fill(self.positions[kept], self._rules, self._layouts.cards)
                searches[kept] = Furthest(game, self._budget)
                searches[kept].advance(_PROOF_OF_CARDS, enough)
            return searches[kept]

        most = furthest(0).most
        kept = self._latest(lambda kept: furthest(kept, most).most >= most) or 0
        if kept == self._now and furthest(kept).most == sum(self.positions[-1].foundations):
            return NO_MORE_CARDS
        return _Course(kept, furthest(kept).shortened().solution())

    def _undecided(self) -> Reason:
        text = explain_halt(self._budget.spent_limit)
        return Reason(ReasonCode.UNDECIDED, text)

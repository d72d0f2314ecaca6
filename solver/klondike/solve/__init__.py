"""Is this game winnable, and how?"""

from dataclasses import dataclass, replace
from typing import Annotated

from solver.fields import Input
from solver.klondike.grades import grade
from solver.klondike.requests import GameRequest
from solver.klondike.solve.goals import Goal, solve
from solver.klondike.solve.result import SolveResult
from solver.klondike.verdict import Verdict
from solver.requests import LIMITS, Context, SearchLimits

__all__ = ["Goal", "SolveRequest", "SolveResult", "solve"]


@dataclass(frozen=True, kw_only=True)
class SolveRequest(GameRequest[SolveResult]):
    """Find whether a game of Klondike can be won, and how.

    `unwinnable` is given only after an exhausted search. Every solution has been replayed.
    """

    goal: Annotated[
        Goal,
        Input(
            "A `verdict` alone is quickest. `solution` adds a short win. `shortest` improves that "
            "until a limit is spent, and `furthest` finds the most cards that can go home. "
            "While they work, a job's `progress` is the result so far."
        ),
    ] = Goal.SOLUTION
    grade: Annotated[bool, Input("Say how hard a winnable game is.")] = False
    proof: Annotated[
        bool, Input("Prove the verdict, in a document that `dealwise check` verifies.")
    ] = False
    limits: Annotated[SearchLimits, LIMITS]

    def __post_init__(self) -> None:
        self.reading.game.require_all_seen()

    def answer(self, context: Context) -> SolveResult:
        game, budget = self.reading.game, self.limits.budget(context)
        result = solve(game, self.goal, budget, progress=context.progress, proof=self.proof)
        if not self.grade:
            return result
        graded = grade(game) if result.verdict is Verdict.WINNABLE else None
        return replace(result, grade=graded, _is_grade_asked=True)

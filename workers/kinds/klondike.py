"""Jobs about one game of Klondike: from a payload to the solver, and back."""

from solver.documents import Document
from solver.klondike.grades import grade
from solver.klondike.hint import hint
from solver.klondike.review import review
from solver.klondike.solve import Answer, Goal, solve
from solver.klondike.verdict import Verdict
from workers.kinds.games import payload_game, payload_history, with_deal_name
from workers.kinds.kind import Context


def run_solve(payload: Document, context: Context) -> Document:
    """The payload has a game, `goal`, `limits` and perhaps `grade`."""

    def report(so_far: Answer) -> None:
        context.report(with_deal_name(so_far.to_json(), payload.get("deal")))

    goal = Goal(payload["goal"])
    answer = solve(payload_game(payload), goal, context.budget(payload), progress=report)
    result = answer.to_json()
    if payload.get("grade"):
        is_winnable = answer.verdict is Verdict.WINNABLE
        result["grade"] = grade(answer.game).to_json() if is_winnable else None
    return with_deal_name(result, payload.get("deal"))


def run_hint(payload: Document, context: Context) -> Document:
    """The payload has a game, `limits` and perhaps `options` for `hint`."""
    advice = hint(payload_game(payload), context.budget(payload), **payload.get("options", {}))
    return with_deal_name(advice.to_json(), payload.get("deal"))


def run_review(payload: Document, context: Context) -> Document:
    """The payload has a history and `limits`."""
    history = payload_history(payload)
    judged = review(history.start, history.moves, context.budget(payload))
    return with_deal_name(judged.to_json(), payload.get("deal"))

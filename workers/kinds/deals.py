"""Graded deals: from a request to a payload, to the solver, and back."""

from solver.documents import Document
from solver.klondike.deals import graded_deals
from solver.klondike.grades import Difficulty
from solver.klondike.rules import Rules
from workers.kinds.kind import Context
from workers.kinds.seeds import seed_or_random


def deals_payload(
    count: int, difficulty: str | None, seed: int | None, rules: Document
) -> Document:
    """`rules` has only those that were given. Raises InputError."""
    return {
        "count": count,
        "difficulty": difficulty,
        "seed": seed_or_random(seed),
        "rules": Rules(**rules).to_json(),
    }


def run_deals(payload: Document, context: Context) -> Document:
    """The payload is a `deals_payload` with `limits`."""
    count, difficulty = payload["count"], payload["difficulty"]
    return graded_deals(
        count,
        Difficulty(difficulty) if difficulty else None,
        seed=payload["seed"],
        rules=payload["rules"],
        budget=context.budget(payload),
        report=lambda found: context.report({"done": found, "total": count, "unit": "deals"}),
    ).to_json()

"""Beggar-My-Neighbour jobs: from a payload to the solver, and back."""

from solver.beggar.decks import read_deck
from solver.beggar.simulate import simulate
from solver.documents import Document
from workers.kinds.kind import Context


def run_simulate(payload: Document, context: Context) -> Document:
    """The payload has `hands` in record notation, `options` for `simulate`, and `limits`."""
    hands = read_deck(payload["hands"], max_cards=len(payload["hands"]))
    return simulate(hands, **payload["options"], budget=context.budget(payload)).to_json()

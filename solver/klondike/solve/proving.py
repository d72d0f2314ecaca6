"""The proof that a solve gives with its verdict, or why it gives none."""

from collections.abc import Iterable
from typing import NamedTuple

from solver.documents import Document
from solver.klondike.game import Game
from solver.klondike.moves import Move
from solver.klondike.proof import MAX_PROOF_BYTES
from solver.klondike.solve.explain import HALT_WORDS
from solver.klondike.solve.replay import replay_win
from solver.klondike.solve.search import Finding, SharedBudget
from solver.klondike.verdict import Verdict


class Proof(NamedTuple):
    document: Document | None
    why_not: str | None = None


class Prover:
    """Proves one game's verdict, out of the budget of its solve."""

    def __init__(self, game: Game, budget: SharedBudget) -> None:
        from solver.klondike.proof import prove  # Slow to import.

        self._game, self._budget, self._writer = game, budget, prove
        self._of_loss: Proof | None = None

    def prove(self, verdict: Verdict, win: Iterable[Move]) -> Proof:
        if verdict is Verdict.UNKNOWN:
            return Proof(None, "There is no verdict to prove.")
        if verdict is Verdict.WINNABLE:
            return Proof(self._writer.prove_win(self._game, win))
        return self.prove_loss()

    def prove_finding(self, finding: Finding) -> Proof:
        """The search must have been asked for its line."""
        win = () if finding.line is None else replay_win(self._game, finding.line)
        return self.prove(finding.verdict, win)

    def prove_loss(self) -> Proof:
        """Only the first call searches."""
        if self._of_loss is None:
            document, halt, states = self._writer.prove_loss(self._game, self._budget.left())
            self._budget.states += states
            cause = HALT_WORDS.get(halt, f"it would be larger than {MAX_PROOF_BYTES >> 20} MiB")
            self._of_loss = Proof(document, None if document else f"There is no proof, as {cause}.")
        return self._of_loss

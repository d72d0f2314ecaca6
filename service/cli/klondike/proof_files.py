"""The files that `solve --proof` and `batch --proofs` write. Only --overwrite replaces one."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, NamedTuple, Self

import click

from service.cli.klondike.games import GameAnswerer
from service.cli.output import warn
from solver.bulk import StepResult
from solver.documents import Document
from solver.errors import InputError, counted
from solver.klondike.batch import BatchRequest
from solver.klondike.batch.result import BatchTally
from solver.klondike.formats.files import Entry
from solver.klondike.game import Game
from solver.klondike.proof import proof_bytes
from solver.klondike.solve import SolveResult
from solver.klondike.solve.proving import Proof, Prover
from solver.klondike.solve.search import SharedBudget
from solver.klondike.verdict import Verdict
from solver.requests import Context

_ADVICE = "give --overwrite to replace it"


def _has_content(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def _require_writable(folder: Path, option: str) -> None:
    if not (folder.is_dir() and os.access(folder, os.W_OK | os.X_OK)):
        raise InputError(f"{folder} is no folder that can be written to", option)


def _write(path: Path, proof: Document | None, overwrite: bool) -> bool:
    """Returns False, and leaves the file, if it holds something else that must not be replaced.

    With no proof, overwriting empties it, lest an earlier proof be taken for this one.
    """
    data = proof_bytes(proof) if proof else b""
    if not overwrite and _has_content(path):
        return not data or path.read_bytes() == data
    if data or _has_content(path):
        path.write_bytes(data)
    return True


@dataclass(frozen=True, kw_only=True)
class ProvingAnswerer(GameAnswerer[SolveResult]):
    """Solves one deal, and writes its proof."""

    path: str
    """A file, or - for standard output."""
    overwrite: bool

    def answer(self, entry: Entry) -> None:
        if not self.as_json and len(self.at_each_draw(entry)) > 1:
            raise InputError("is required with --proof, as a proof is about one game", "--draw")
        if self.path != "-":
            self._require_room(Path(self.path))
        super().answer(entry)

    def print(self, result: SolveResult) -> None:
        if self.path == "-":
            click.echo(proof_bytes(result.proof) if result.proof else b"", nl=False)
        else:
            # The proof comes first, as whoever reads the output may stop before its end.
            is_written = _write(Path(self.path), result.proof, self.overwrite)
            super().print(result)
            if not is_written:
                raise InputError(f"{self.path} has been filled meanwhile; {_ADVICE}", "--proof")
        warn(filter(None, [result.no_proof]))

    def _require_room(self, path: Path) -> None:
        """Refuse the file before any time is spent."""
        if _has_content(path) and not self.overwrite:
            raise InputError(f"{path} is not empty; {_ADVICE}", "--proof")
        if not path.exists():
            _require_writable(path.parent, "--proof")
        elif path.is_dir() or not os.access(path, os.W_OK):
            raise InputError(f"cannot write {path}", "--proof")


class _ProvedRow(NamedTuple):
    row: Any
    proof: Proof


@dataclass(frozen=True, kw_only=True)
class ProvingBatch(BatchRequest):
    """A batch whose steps also prove their verdicts."""

    folder: Path
    overwrite: bool

    @classmethod
    def of(cls, plan: BatchRequest, folder: str, overwrite: bool, resume: bool) -> Self:
        """Make the folder. Raises InputError if it holds a proof that this run would replace."""
        values = {field.name: getattr(plan, field.name) for field in fields(plan)}
        batch = cls(**values, folder=Path(folder), overwrite=overwrite)
        try:
            batch.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot make {folder}: {error.strerror}", "--proofs") from None
        _require_writable(batch.folder, "--proofs")
        if not (overwrite or resume) and (taken := batch._written(batch.steps)):
            raise InputError(f"{min(taken)} is not empty; {_ADVICE}", "--proofs")
        return batch

    def _path(self, index: int) -> Path:
        """As in solvitaire-17.json or, by the index of a file's item, deal-16.json."""
        name = self.range.name(index).replace(":", "-") if self.range else f"deal-{index}"
        return self.folder / f"{name}.json"

    def _written(self, steps: int) -> list[Path]:
        """The files of the first `steps` that have content. There may be far more steps."""
        prefix, _, first = self._path(0).stem.rpartition("-")
        numbers = (path.stem.rpartition("-")[2] for path in self.folder.glob(f"{prefix}-*.json"))
        indexes = {int(number) - int(first) for number in numbers if number.isdecimal()}
        paths = (self._path(index) for index in indexes if 0 <= index < steps)
        return list(filter(_has_content, paths))

    def step(self, index: int, given: Any, context: Context) -> StepResult:
        proof = Proof(None)

        def decide(game: Game) -> tuple[Verdict, int]:
            nonlocal proof
            game.require_all_seen()
            budget = SharedBudget(self.limits.budget(context))
            finding = budget.search(game, want_line=True)
            proof = Prover(game, budget).prove_finding(finding)
            return finding.verdict, finding.states

        tally, row = self.step_decided_by(decide, index, given)
        return StepResult(tally, _ProvedRow(row, proof))

    def items(self, index: int, row: Any, tally: BatchTally) -> list[Document]:
        if not isinstance(row, _ProvedRow):  # It was read back for --resume.
            return super().items(index, row, tally)
        return [{**item, "proof": row.proof} for item in super().items(index, row.row, tally)]

    def writing_proofs(self, items: Iterable[Document]) -> Iterator[Document]:
        """Write each item's proof, and pass the item on without it."""
        for item in items:
            path, (document, why_not) = self._path(item["index"]), item.pop("proof")
            if why_not:
                warn([f"{path}: {why_not}"])
            if not _write(path, document, self.overwrite):
                warn([f"{path} holds something else, and was left; {_ADVICE}"])
            yield item

    def warn_of_gaps(self, steps: int, refused: int) -> None:
        if (lacking := steps - refused - len(self._written(steps))) > 0:
            warn([f"{self.folder} has no proof for {counted(lacking, 'deal')}"])

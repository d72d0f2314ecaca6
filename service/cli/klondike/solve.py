"""`dealwise solve`."""

from typing import Any

import click

from service.cli import options
from service.cli.klondike.games import ask, game_command
from service.cli.output import complain
from solver.errors import InputError, counted
from solver.klondike.formats import write_letters
from solver.klondike.moves import length
from solver.klondike.solve import SolveRequest, SolveResult
from solver.klondike.verdict import Verdict


@game_command(SolveRequest)
@click.option("--letters", is_flag=True, help="Print one line, with MinimalKlondike's letters.")
@click.option(
    "--proof",
    type=click.Path(dir_okay=False, allow_dash=True),
    help="Write a proof of the verdict here, for `dealwise check`; - prints only the proof.",
)
@click.option("--overwrite", is_flag=True, help="Replace whatever that file holds.")
def solve(letters: bool, proof: str | None, overwrite: bool, **values: Any) -> None:
    if letters and values["as_json"]:
        raise InputError("cannot be given together with --json", "--letters")
    if proof is not None:
        _solve_and_prove(proof, overwrite, letters, **values)
    elif letters:
        ask(SolveRequest, _show_letters, _letters, **values)
    else:
        ask(SolveRequest, _show_solve, _summarise_solve, tries_both_draws=True, **values)


def _solve_and_prove(
    path: str, overwrite: bool, letters: bool, *, deal: str | None, as_json: bool, **values: Any
) -> None:
    from service.cli.klondike.proof_files import ProvingAnswerer  # Slow to import.

    if values.pop("file"):
        raise InputError("holds one deal's proof; for a file, use `batch --proofs`", "--proof")
    if path == "-" and (as_json or letters):
        raise InputError("cannot share standard output with --json or --letters", "--proof")
    del values["workers"]
    given = options.given(SolveRequest, {**values, "proof": True})
    show = _show_letters if letters else _show_solve
    answerer = ProvingAnswerer(
        show, str, as_json, SolveRequest, given, path=path, overwrite=overwrite
    )
    answerer.run(deal, None, None)


def _show_solve(result: SolveResult) -> None:
    from service.cli.klondike import table  # Slow to import.

    table.show_game(result.game, result.deal)
    if result.solution:
        table.show_instructions(result)
        table.show_moves(result.solution)
    table.show_verdict(result.verdict, result.rules, result.reason)
    if result.verdict is Verdict.WINNABLE and (moves := _solution_length(result)):
        click.echo(f"It takes {moves}.")
    if grade := result.grade:
        wins = f"A model of a casual player wins {grade.win_rate:.0%} of the time."
        click.echo(f"{grade.difficulty.title()}. {wins}")


def _summarise_solve(result: SolveResult) -> str:
    subject = f"{result.deal} is " if result.deal else ""
    verdict = f"{subject}{result.verdict} at draw {result.rules.draw}"
    if result.verdict is not Verdict.WINNABLE and result.max_foundation_cards is not None:
        cards = counted(result.max_foundation_cards, "card")
        return f"{verdict}; {'' if result.optimal else 'at least '}{cards} can go home"
    moves = _solution_length(result)
    grade = f" ({result.grade.difficulty})" if result.grade else ""
    return f"{verdict}, in {moves}{grade}" if moves else f"{verdict}{grade}"


def _solution_length(result: SolveResult) -> str | None:
    """As in `6 moves, the fewest possible`."""
    if not (moves := length(result.solution or ())):
        return None
    # For the goal `furthest`, `optimal` speaks of the cards at home instead.
    is_shortest = result.optimal and result.max_foundation_cards is None
    return counted(moves, "move") + (", the fewest possible" if is_shortest else "")


def _show_letters(result: SolveResult) -> None:
    for instruction in result.before_playing if result.solution else ():
        complain(instruction.detail)
    click.echo(_letters(result))


def _letters(result: SolveResult) -> str:
    """The solution in MinimalKlondike's letters or, if there are no moves, the verdict."""
    return write_letters(result.game, result.solution or ()) or _summarise_solve(result)

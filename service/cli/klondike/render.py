"""Klondike results as text: `show_` prints one in full, and `summarise_` gives it on one line.

`table` is imported late: it needs rich, which is slow to import and of no use to --json.
"""

import click

from service.cli.output import complain
from solver.errors import counted
from solver.klondike.export import Export
from solver.klondike.formats import write_letters
from solver.klondike.moves import length
from solver.klondike.overview import PositionAnswer
from solver.klondike.review import Review
from solver.klondike.solve import SolveResult
from solver.klondike.verdict import Verdict


def show_solve(result: SolveResult) -> None:
    from service.cli.klondike import table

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


def summarise_solve(result: SolveResult) -> str:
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


def show_letters(result: SolveResult) -> None:
    for instruction in result.before_playing if result.solution else ():
        complain(instruction.detail)
    click.echo(letters(result))


def letters(result: SolveResult) -> str:
    """The solution in MinimalKlondike's letters or, if there are no moves, the verdict."""
    return write_letters(result.game, result.solution or ()) or summarise_solve(result)


def show_review(review: Review) -> None:
    from service.cli.klondike import table

    table.show_game(review.game, review.deal)
    table.show_verdict(review.last_verdict, review.rules, review.reason)


def summarise_review(review: Review) -> str:
    return f"At draw {review.rules.draw}: {review.reason}"


def show_position(answer: PositionAnswer) -> None:
    from service.cli.klondike import table

    table.show_game(answer.game, answer.deal)
    click.echo("\n".join(answer.trace or [answer.text]))
    click.echo(f"Legal moves: {' '.join(move.notation for move in answer.legal_moves) or 'none'}")
    for notation, text, _ in answer.previews or ():
        click.echo(f"{notation:9}{text or 'turns up a ??'}")
    for notation, reason, _ in answer.objections or ():
        click.echo(f"{notation:9}is not legal: {reason}")
    if answer.stopped_by:
        click.echo(f"The attempts stopped: {answer.stopped_by}")
    if answer.won or answer.stuck:
        stuck = f"You are stuck at draw {answer.rules.draw}."
        click.secho("The game is won." if answer.won else stuck, bold=True)


def show_export(export: Export) -> None:
    click.echo(export.text.rstrip("\n"))

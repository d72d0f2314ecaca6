"""Klondike results as text: `show_` prints one in full, and `summarise_` gives it on one line.

`table` is imported late: it needs rich, which is slow to import and of no use to --json.
"""

import click

from service.positions import Export, PositionAnswer
from solver.errors import counted
from solver.klondike.formats import write_letters, write_position
from solver.klondike.hint import Hint
from solver.klondike.moves import length
from solver.klondike.named import Named
from solver.klondike.odds import Odds
from solver.klondike.review import Review
from solver.klondike.solve import Answer
from solver.klondike.verdict import Verdict


def show_answer(named: Named[Answer]) -> None:
    from service.cli.klondike import table

    answer = named.result
    table.show_game(answer.game, named.name)
    table.show_moves(answer.solution or ())
    table.show_verdict(answer.verdict, answer.reason)
    if answer.verdict is Verdict.WINNABLE and (moves := _solution_length(answer)):
        click.echo(f"It takes {moves}.")
    if grade := answer.grade:
        wins = f"A model of a casual player wins {grade.win_rate.share:.0%} of the time."
        click.echo(f"{grade.difficulty.title()}. {wins}")


def summarise_answer(named: Named[Answer]) -> str:
    answer = named.result
    verdict = f"{named.name} is {answer.verdict}" if named.name else answer.verdict
    if answer.verdict is not Verdict.WINNABLE and answer.max_foundation_cards is not None:
        cards = counted(answer.max_foundation_cards, "card")
        return f"{verdict}; {'' if answer.optimal else 'at least '}{cards} can go home"
    moves = _solution_length(answer)
    grade = f" ({answer.grade.difficulty})" if answer.grade else ""
    return f"{verdict} in {moves}{grade}" if moves else f"{verdict}{grade}"


def _solution_length(answer: Answer) -> str | None:
    """As in `6 moves, the fewest possible`."""
    if not (moves := length(answer.solution or ())):
        return None
    # For the goal `furthest`, `optimal` speaks of the cards at home instead.
    is_shortest = answer.optimal and answer.max_foundation_cards is None
    return counted(moves, "move") + (", the fewest possible" if is_shortest else "")


def show_letters(named: Named[Answer]) -> None:
    click.echo(letters(named))


def letters(named: Named[Answer]) -> str:
    """The solution in MinimalKlondike's letters or, if there are no moves, the verdict."""
    answer = named.result
    return write_letters(answer.game, answer.solution or ()) or summarise_answer(named)


def show_hint(named: Named[Hint]) -> None:
    from service.cli.klondike import table

    hint = named.result
    table.show_game(hint.game, named.name)
    if hint.retreat and (hint.steps or hint.undo or hint.is_lost_from_here):
        table.show_headline(hint.reason)
        table.show_moves(hint.steps)
        return
    table.show_moves(hint.steps)
    if hint.win_chance is not None:
        table.show_headline(f"{table.describe_aim(hint.prospects)}.", hint.reason)
    elif hint.verdict is not None:
        table.show_verdict(hint.verdict, hint.reason)
    table.show_options(hint.options)


def summarise_hint(named: Named[Hint]) -> str:
    hint = named.result
    steps = " ".join(move.notation for move in hint.steps) or ("stuck" if hint.stuck else "no move")
    if hint.undo:
        steps = f"take back {counted(hint.undo, 'move')}, then {steps}"
    if hint.expected_cards is not None:
        return f"{steps} (expect {hint.expected_cards:.1f} cards home)"
    if hint.win_chance is None:
        return f"{steps} ({'lost from here' if hint.is_lost_from_here else hint.verdict})"
    return f"{steps} (win chance {hint.win_chance:.0%})"


def show_odds(named: Named[Odds]) -> None:
    from service.cli.klondike import table

    odds = named.result
    table.show_game(odds.game, named.name)
    if odds.verdict is Verdict.UNKNOWN and odds.winnable_share is not None:
        table.show_headline(f"{summarise_odds(named)}.", odds.reason)
    else:
        table.show_verdict(odds.verdict, odds.reason)


def summarise_odds(named: Named[Odds]) -> str:
    return named.result.summary


def show_review(named: Named[Review]) -> None:
    from service.cli.klondike import table

    review = named.result
    table.show_game(review.end, named.name)
    table.show_verdict((review.start_verdict, *review.verdicts)[-1], review.reason)


def summarise_review(named: Named[Review]) -> str:
    return named.result.reason


def show_position(named: Named[PositionAnswer]) -> None:
    from service.cli.klondike import table

    game = named.result.request.reading.game
    table.show_game(game, named.name)
    click.echo(write_position(game.position, "text"))
    click.echo(f"Legal moves: {' '.join(move.notation for move in game.legal_moves()) or 'none'}")
    if game.position.is_won or named.result.stuck:
        click.secho("The game is won." if game.position.is_won else "You are stuck.", bold=True)


def show_export(named: Named[Export]) -> None:
    click.echo(named.result.text.rstrip("\n"))

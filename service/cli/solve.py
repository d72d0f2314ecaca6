"""`dealwise solve`."""

import click

from service.cli.games import DEAL_HELP
from service.cli.searching import SearchOptions, search_options
from service.cli.words import counted
from solver.documents import Document
from solver.errors import InputError
from solver.klondike.formats import read_game, write_letters
from solver.klondike.solve import Goal
from workers.kinds.games import seen_game_payload


@click.command(epilog=DEAL_HELP)
@search_options
@click.option(
    "--goal",
    type=click.Choice([goal.value for goal in Goal]),
    default=Goal.SOLUTION.value,
    show_default=True,
    help="A verdict alone, a short win, the shortest in the time, or the most cards home.",
)
@click.option("--grade", is_flag=True, help="Say how hard a winnable game is.")
@click.option("--letters", is_flag=True, help="Print one line, with MinimalKlondike's letters.")
def solve(search: SearchOptions, goal: str, grade: bool, letters: bool) -> None:
    """Find whether a game of Klondike can be won, and how."""
    if letters and search.as_json:
        raise InputError("cannot be given together with --json", "--letters")
    show, summarise = (_show_letters, _letters) if letters else (_show, _summary)
    search.ask("klondike/solve", seen_game_payload, show, summarise, goal=goal, grade=grade)


def _show(result: Document) -> None:
    from service.cli.table import show_game, show_moves, show_verdict

    show_game(result)
    show_moves(result["solution"] or ())
    show_verdict(result["verdict"], result["reason"])
    if result["verdict"] == "winnable" and _length(result):
        click.echo(f"It takes {counted(_length(result), 'move')}{_proof(result)}.")
    if grade := result.get("grade"):
        wins = f"A model of a casual player wins {grade['win_rate']:.0%} of the time."
        click.echo(f"{grade['difficulty'].title()}. {wins}")


def _summary(result: Document) -> str:
    verdict = f"{result['deal']} is {result['verdict']}" if "deal" in result else result["verdict"]
    if result["verdict"] != "winnable" and result["max_foundation_cards"] is not None:
        cards = counted(result["max_foundation_cards"], "card")
        return f"{verdict}; {'' if result['optimal'] else 'at least '}{cards} can go home"
    length = _length(result)
    moves = f" in {counted(length, 'move')}{_proof(result)}" if length else ""
    grade = f" ({result['grade']['difficulty']})" if result.get("grade") else ""
    return f"{verdict}{moves}{grade}"


def _length(result: Document) -> int:
    return sum(move["action"] != "recycle" for move in result["solution"] or ())


def _proof(result: Document) -> str:
    """For the goal `furthest`, `optimal` speaks of the cards at home instead."""
    is_shortest = result["optimal"] and result["max_foundation_cards"] is None
    return ", the fewest possible" if is_shortest else ""


def _show_letters(result: Document) -> None:
    click.echo(_letters(result))


def _letters(result: Document) -> str:
    """The verdict, if there are no moves to give."""
    reading = read_game(result["position"], moves=result["solution"], rules=result["rules"])
    return write_letters(reading.start, reading.moves) or _summary(result)

"""Klondike results on a terminal. Importing rich takes time, so commands import this late."""

from collections.abc import Iterable, Sequence
from itertools import groupby, zip_longest

from rich.console import Console
from rich.table import Table
from rich.text import Text

from solver.cards import CARD_NAMED, Card
from solver.documents import Document

_VERDICT_STYLES = {"winnable": "bold green", "unwinnable": "bold red", "unknown": "bold yellow"}

_console = Console(highlight=False, markup=False, emoji=False)


def show_game(result: Document) -> None:
    """The rules and the position that a result is about."""
    position = result["position"]
    heading = ", ".join(filter(None, [result.get("deal"), *_rules(result["rules"], position)]))
    _console.print(heading, style="dim", soft_wrap=True)
    tops = [str(Card(rank, suit)) for suit, rank in position["foundations"].items() if rank]
    piles = Table.grid(padding=(0, 2))
    piles.add_row("Foundations", _cards(tops))
    piles.add_row("Stock, next first", _cards(position["stock"]))
    piles.add_row("Waste, top first", _cards(position["waste"][::-1]))
    _console.print(piles, "", _tableau(position["tableau"]), "")


def show_verdict(verdict: str, reason: str) -> None:
    label = Text(f"{verdict.title()}.", _VERDICT_STYLES[verdict])
    _console.print(Text.assemble(label, " ", reason), soft_wrap=True)


def show_chance(hint: Document) -> None:
    label = Text(f"Win chance {_chance(hint)}.", "bold")
    _console.print(Text.assemble(label, " ", hint["reason"]), soft_wrap=True)


def show_moves(moves: Sequence[Document]) -> None:
    """Numbered from 1, with a series of draws on one line."""
    number = 1
    for _, series in groupby(moves, key=lambda move: move["notation"]):
        move, *repeats = series
        text = move["text"].replace(".", f" {1 + len(repeats)} times.") if repeats else move["text"]
        line = Text.assemble((f"{number:4}  ", "dim"), (f"{move['notation']:9}", "bold"), text)
        _console.print(line, soft_wrap=True)
        number += 1 + len(repeats)


def show_options(options: Sequence[Document]) -> None:
    """Every play of a hint, with the verdict or the win chance after it."""
    table = Table("Play", "Draws first", "Then", "What it does", box=None, pad_edge=False)
    for option in options:
        draws = sum(step["action"] == "draw" for step in option["steps"])
        verdict = option.get("verdict")
        then = Text(verdict, _VERDICT_STYLES[verdict]) if verdict else _chance(option)
        table.add_row(option["move"]["notation"], str(draws or ""), then, option["reason"])
    if options:
        _console.print("", table)


def _chance(rated: Document) -> str:
    interval = rated["interval"]
    return f"{rated['win_chance']:.0%} ({interval['low']:.0%} to {interval['high']:.0%})"


def _rules(rules: Document, position: Document) -> Iterable[str]:
    yield f"draw {rules['draw']}"
    passes = rules["passes"]
    yield f"pass {position['current_pass']} of {passes}" if passes else "unlimited passes"
    if not rules["partial_runs"]:
        yield "no partial runs"
    if not rules["foundation_to_tableau"]:
        yield "no card leaves a foundation"


def _tableau(columns: Sequence[Document]) -> Table:
    """Face-down cards are in brackets."""
    table = Table(box=None, padding=(0, 1), pad_edge=False)
    for number in range(1, len(columns) + 1):
        table.add_column(f"t{number}", justify="center", width=len("(AS)"))
    piles = [
        [*(Text(f"({name})", "dim") for name in column["down"]), *map(_card, column["up"])]
        for column in columns
    ]
    for row in zip_longest(*piles):
        table.add_row(*row)
    return table


def _cards(names: Sequence[str]) -> Text:
    return Text(" ").join(map(_card, names)) if names else Text("empty", "dim")


def _card(name: str) -> Text:
    return Text(name, "bold red" if CARD_NAMED[name].is_red else "bold")

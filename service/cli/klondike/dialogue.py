"""`dealwise hint --undo` at a terminal: it gives the moves, and asks which card turned up."""

import shlex
import sys
from dataclasses import replace

import click

from service.cli.answerer import one_search, run_until_interrupted
from service.cli.klondike import table
from service.cli.output import INTERRUPTED
from solver.cards import UNSEEN, Card
from solver.errors import InputError, counted
from solver.klondike.formats import read_card, write_position
from solver.klondike.game import Game
from solver.klondike.hint import Aim, Hint, HintRequest
from solver.klondike.moves import COLUMN_INDEX, Move, Pile
from solver.klondike.unseen.layouts import Place, correct_card, name_card, places

_HELP = """\
Play the moves, and type each card that turns up, as in 7H. You can also type:
  fix 7H 7D   if the card that you gave as 7H is 7D
  table       to see the table before these moves, and the moves again
  quit        to stop, with a command that goes on from here"""


def guide(request: HintRequest) -> None:
    """Until the game ends or the player leaves."""
    dialogue = _Dialogue(request)
    table.show_game(request.reading.game, None)
    click.echo(_HELP)
    try:
        while dialogue.play_round():
            pass
    except click.Abort:
        dialogue.say_how_to_resume()
        sys.exit(INTERRUPTED)


class _Dialogue:
    def __init__(self, request: HintRequest) -> None:
        self._request = request

    def play_round(self) -> bool:
        """One hint and the reply to it. Returns whether another follows."""
        context = one_search()
        hint = run_until_interrupted(lambda: self._request.run(context), context.stop)
        if context.stop.is_set():
            raise click.Abort
        click.echo()
        _show(hint)
        while True:
            try:
                if (goes_on := self._listen(hint)) is not None:
                    return goes_on
            except InputError as error:
                click.echo(error)

    def say_how_to_resume(self) -> None:
        game, moves = self._request.reading.start, self._request.reading.moves
        words = ["dealwise", "hint", "--undo", write_position(game.position, "text")]
        words += ["--moves", " ".join(move.notation for move in moves)] * bool(moves)
        words += ["--draw", str(game.rules.draw)]
        words += ["--passes", str(game.rules.passes)] * bool(game.rules.passes)
        words += ["--no-partial-runs"] * (not game.rules.partial_runs)
        words += ["--no-foundation-to-tableau"] * (not game.rules.foundation_to_tableau)
        words += ["--aim", Aim.CARDS.value] * (self._request.aim is Aim.CARDS)
        click.echo(f"\nTo go on from before the last moves that were listed:\n{shlex.join(words)}")

    def _listen(self, hint: Hint) -> bool | None:
        """None if the same question is to be asked again."""
        place = hint.retreat.shows if hint.retreat else None
        question = f"Which card is {_where(place)}?" if place else "Press Enter to finish."
        reply = click.prompt(question, "", show_default=False, prompt_suffix=" ")
        match reply.lower().split():
            case ["quit" | "q" | "exit"]:
                self.say_how_to_resume()
                return False
            case ["table"]:
                table.show_game(self._request.reading.start.after(self._kept(hint)), None)
                table.show_moves(hint.steps)
            case ["fix", wrong, right]:
                self._fix(hint, _read_named(wrong), _read_named(right))
                return True
            case [] if not place:
                return False
            case [first, *_] if place and first not in ("fix", "help"):
                self._name(hint, place, _read_named(reply))
                return True
            case _:
                click.echo(_HELP)
        return None

    def _go_on_from(self, deal: Game, moves: tuple[Move, ...]) -> None:
        reading = replace(self._request.reading, start=deal, moves=moves, game=deal.after(moves))
        self._request = replace(self._request, reading=reading)

    def _kept(self, hint: Hint) -> tuple[Move, ...]:
        return self._request.reading.moves[: len(self._request.reading.moves) - hint.undo]

    def _name(self, hint: Hint, place: Place, card: Card) -> None:
        deal = self._request.reading.start
        if card in deal.position.cards():
            raise InputError(
                f"{card} has been given already. To correct a slip, type: fix {card} CARD"
            )
        named = name_card(deal, places(deal.position).index(place), card)
        self._go_on_from(named, self._kept(hint) + hint.steps)

    def _fix(self, hint: Hint, wrong: Card, right: Card) -> None:
        correct_card(
            self._request.reading.start, (), wrong, right
        )  # refuses before any question is asked
        played = self._ask_what_was_played(hint)
        deal, moves = correct_card(self._request.reading.start, played, wrong, right)
        self._go_on_from(deal, moves)
        if dropped := len(played) - len(moves):
            click.secho(f"Take back the last {counted(dropped, 'move')}.", bold=True)
        click.echo("Your table should now be this:")
        table.show_game(deal.after(moves), None)

    def _ask_what_was_played(self, hint: Hint) -> tuple[Move, ...]:
        played = 0
        if hint.steps:
            question = f"How many of the {counted(len(hint.steps), 'move')} above have you played?"
            played = click.prompt(question, 0, type=click.IntRange(0, len(hint.steps)))
        taken_back = f"Have you taken the {counted(hint.undo, 'move')} back?"
        if hint.undo and not played and not click.confirm(taken_back):
            return self._request.reading.moves
        return self._kept(hint) + hint.steps[:played]


def _show(hint: Hint) -> None:
    if hint.steps or hint.undo or hint.is_lost_from_here:
        table.show_headline(hint.reason)
        table.show_moves(hint.steps)
    elif hint.verdict:
        table.show_verdict(hint.verdict, hint.rules, hint.reason)


def _where(place: Place) -> str:
    if place.pile in COLUMN_INDEX:
        return f"turned up in {Pile(place.pile).text}"
    return "on top of the waste"


def _read_named(text: str) -> Card:
    if (card := read_card(text.strip())) == UNSEEN:
        raise InputError("Type the card itself, as in 7H.")
    return card

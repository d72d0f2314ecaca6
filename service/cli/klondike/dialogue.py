"""`dealwise hint` as a dialogue: it gives the moves, and asks which card turned up."""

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
from solver.klondike.hint import Aim, Hint, HintRequest
from solver.klondike.hint.wording import UNDECIDED, describe_steps
from solver.klondike.moves import COLUMN_INDEX, Move, Pile
from solver.klondike.play import apply_all, shows_unseen
from solver.klondike.unseen.layouts import (
    as_seen,
    correct_card,
    name_card,
    places,
    shown_index,
)

_HELP = """\
Play the moves, and type each card that turns up, as in 7H. You can also type:
  fix 7H 7D   if the card that you gave as 7H is 7D
  table       to see the table before these moves, and the moves again
  quit        to stop, with a command that goes on from here"""


def converse(request: HintRequest, shows_table: bool) -> None:
    """Guide the player, with or without undo, until the game ends or they leave."""
    dialogue = _Dialogue(request)
    if shows_table:
        dialogue.show_table()
    click.echo(_HELP)
    try:
        while dialogue.play_round():
            pass
    except click.Abort:
        dialogue.say_how_to_resume()
        sys.exit(INTERRUPTED)


class _Dialogue:
    """The deal with the cards that have been named so far, and the moves that stand."""

    def __init__(self, request: HintRequest) -> None:
        self._request = replace(request, peek=True)
        self._deal, self._moves = request.reading.start, request.reading.moves
        if not (request.peek or request.remember or request.undo):
            self._deal, self._moves = as_seen(request.reading.game), ()
        self._is_first_round = True

    def show_table(self) -> None:
        table.show_game(self._deal.after(self._moves), None)

    def play_round(self) -> bool:
        """Give the moves up to the next unseen card, and take the reply. False ends the game."""
        hint = self._hint(self._moves) if self._request.undo else self._joined_hints()
        click.echo()
        if self._is_first_round and hint.steps:
            table.show_instructions(hint)
        self._is_first_round = False
        _show(hint)
        while True:
            try:
                if (goes_on := self._listen(hint)) is not None:
                    return goes_on
            except InputError as error:
                click.echo(error)

    def say_how_to_resume(self) -> None:
        rules, undo = self._deal.rules, self._request.undo
        words = ["dealwise", "hint", "--undo" if undo else "--dialogue"]
        words += [write_position(self._deal.position, "text", rules), "--draw", str(rules.draw)]
        words += ["--moves", " ".join(move.notation for move in self._moves)] * bool(self._moves)
        words += ["--aim", Aim.CARDS.value] * (self._request.aim is Aim.CARDS)
        click.echo(f"\nTo go on from before the last moves that were listed:\n{shlex.join(words)}")

    def _hint(self, moves: tuple[Move, ...]) -> Hint:
        game = self._deal.after(moves)
        reading = replace(self._request.reading, start=self._deal, moves=moves, game=game)
        request, context = replace(self._request, reading=reading), one_search()
        hint = run_until_interrupted(lambda: request.run(context), context.stop)
        if context.stop.is_set():
            raise click.Abort
        return hint

    def _joined_hints(self) -> Hint:
        """The next hints as one, as far as an unseen card. Until then there is nothing to ask."""
        first = hint = self._hint(self._moves)
        steps, end, visited = first.steps, first.position, set()
        while hint.steps:
            if (place := end._replace(current_pass=1)) in visited:  # Only a limit causes this.
                return replace(first, steps=(), why=UNDECIDED)
            visited.add(place)
            if shows_unseen(end := apply_all(end, first.rules, hint.steps)):
                break
            hint = self._hint(self._moves + steps)
            steps += hint.steps
        return replace(first, steps=steps, why=describe_steps(0, steps, end)) if steps else first

    def _listen(self, hint: Hint) -> bool | None:
        """Act on one reply. Returns whether the game goes on, or None to ask again."""
        index = self._shown_index(hint)
        question = "Press Enter to finish." if index is None else self._question(index)
        reply = click.prompt(question, "", show_default=False, prompt_suffix=" ")
        match reply.lower().split():
            case ["quit" | "q" | "exit"]:
                self.say_how_to_resume()
                return False
            case ["table"]:
                table.show_game(self._deal.after(self._kept(hint)), None)
                table.show_moves(hint.steps)
            case ["fix", wrong, right]:
                self._fix(hint, _read_named(wrong), _read_named(right))
                return True
            case [] if index is None:
                return False
            case [first, *_] if index is not None and first not in ("fix", "help"):
                self._name(hint, index, _read_named(reply))
                return True
            case _:
                click.echo(_HELP)
        return None

    def _kept(self, hint: Hint) -> tuple[Move, ...]:
        return self._moves[: len(self._moves) - hint.undo]

    def _shown_index(self, hint: Hint) -> int | None:
        """Which of the deal's ?? the hint's last step shows, if any."""
        end = apply_all(self._deal.position, self._deal.rules, self._kept(hint) + hint.steps)
        return shown_index(end) if shows_unseen(end) else None

    def _question(self, index: int) -> str:
        pile = places(self._deal.position)[index].pile
        where = f"turned up in {Pile(pile).text}" if pile in COLUMN_INDEX else "on top of the waste"
        return f"Which card is {where}?"

    def _name(self, hint: Hint, index: int, card: Card) -> None:
        if card in self._deal.position.cards():
            raise InputError(
                f"{card} has been given already. To correct a slip, type: fix {card} CARD"
            )
        self._deal, self._moves = name_card(self._deal, index, card), self._kept(hint) + hint.steps

    def _fix(self, hint: Hint, wrong: Card, right: Card) -> None:
        correct_card(self._deal, (), wrong, right)  # It refuses before any question is asked.
        played = self._ask_what_was_played(hint)
        self._deal, self._moves = correct_card(self._deal, played, wrong, right)
        if dropped := len(played) - len(self._moves):
            click.secho(f"Take back the last {counted(dropped, 'move')}.", bold=True)
        click.echo("Your table should now be this:")
        self.show_table()

    def _ask_what_was_played(self, hint: Hint) -> tuple[Move, ...]:
        played = 0
        if hint.steps:
            question = f"How many of the {counted(len(hint.steps), 'move')} above have you played?"
            played = click.prompt(question, 0, type=click.IntRange(0, len(hint.steps)))
        taken_back = f"Have you taken the {counted(hint.undo, 'move')} back?"
        if hint.undo and not played and not click.confirm(taken_back):
            return self._moves
        return self._kept(hint) + hint.steps[:played]


def _show(hint: Hint) -> None:
    if hint.win_chance is not None:
        aim = table.describe_aim(hint.prospects)
        table.show_headline(f"{aim} at draw {hint.rules.draw}.", hint.reason)
    elif hint.is_lost_from_here:
        table.show_headline(f"At draw {hint.rules.draw}:", hint.reason)
        click.echo("To type that table in, finish here and run: dealwise hint --undo")
    elif hint.retreat and (hint.steps or hint.undo):
        table.show_headline(hint.reason)
    elif hint.verdict:
        table.show_verdict(hint.verdict, hint.rules, hint.reason)
    table.show_moves(hint.steps)


def _read_named(text: str) -> Card:
    if (card := read_card(text.strip())) == UNSEEN:
        raise InputError("Type the card itself, as in 7H.")
    return card

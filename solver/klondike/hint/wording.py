"""Why a move is advised: a code for programs, and words for people."""

from enum import StrEnum
from typing import NamedTuple

from solver.errors import counted
from solver.klondike.hint.candidates import Candidate, Effect, Look
from solver.klondike.hint.routes import Route
from solver.klondike.moves import Move
from solver.klondike.play import shows_unseen
from solver.klondike.position import Position
from solver.klondike.solve.cause import Cause


class ReasonCode(StrEnum):
    """A closed list, so that an app can word each itself."""

    SETTLES_CARD = "settles_card"
    TURNS_CARD = "turns_card"
    EMPTIES_COLUMN = "empties_column"
    BUILDS_FOUNDATION = "builds_foundation"
    TAKES_FROM_WASTE = "takes_from_waste"
    UNCOVERS_CARD = "uncovers_card"
    RETURNS_CARD = "returns_card"
    SHOWS_UNSEEN = "shows_unseen"
    FINISHES = "finishes"
    WON = "won"
    STUCK = "stuck"
    NO_MORE_CARDS = "no_more_cards"
    LOST = "lost"
    UNDECIDED = "undecided"


class Reason(NamedTuple):
    code: ReasonCode
    text: str
    cause: Cause | None = None

    def after(self, sentence: str) -> "Reason":
        return self._replace(text=f"{sentence} {self.text}")

    def before(self, sentence: str) -> "Reason":
        return self._replace(text=f"{self.text} {sentence}")

    def with_cause(self, cause: Cause) -> "Reason":
        return self.before(cause.text)._replace(cause=cause)


WON = Reason(ReasonCode.WON, "The game is won.")
STUCK = Reason(ReasonCode.STUCK, "You are stuck: no series of moves makes any progress.")
NO_MORE_CARDS = Reason(ReasonCode.NO_MORE_CARDS, "No move brings more cards home, so stop here.")
UNDECIDED = Reason(ReasonCode.UNDECIDED, "The search reached its limit before it found a way on.")
_LOOK = Reason(ReasonCode.SHOWS_UNSEEN, "shows a card that you have not seen")
ADVISED_LOOK = Reason(_LOOK.code, f"Drawing {_LOOK.text}.")
LOST_FROM_HERE = "The game is lost from here."
GO_FURTHER_BACK = (
    "An earlier table may still be won: take back as many moves as you can, and give that table "
    "as the deal, with every card that you have seen named."
)

_EFFECTS = {
    Effect.SETTLES: Reason(ReasonCode.SETTLES_CARD, "puts away a card that is never needed again"),
    Effect.TURNS: Reason(ReasonCode.TURNS_CARD, "turns a card in {source}"),
    Effect.EMPTIES: Reason(ReasonCode.EMPTIES_COLUMN, "empties {source}"),
    Effect.SENDS: Reason(ReasonCode.BUILDS_FOUNDATION, "builds up a foundation"),
    Effect.PLACES: Reason(ReasonCode.TAKES_FROM_WASTE, "takes a card out of the waste"),
    Effect.SHIFTS: Reason(ReasonCode.UNCOVERS_CARD, "uncovers a card in {source}"),
    Effect.RETURNS: Reason(ReasonCode.RETURNS_CARD, "brings back a card to build on"),
}


def describe_play(choice: Candidate | Look) -> Reason:
    """A phrase, such as `turns a card in column 6`."""
    if isinstance(choice, Look):
        return _LOOK
    code, text, _ = _EFFECTS[choice.effect]
    return Reason(code, text.format(source=choice.play.source.text))


def describe_route(route: Route) -> Reason:
    """A sentence on what the first play is for."""
    first, last = route.plays[0], route.plays[-1]
    code, effect, _ = describe_play(first)
    text = f"Moving {first.play.card} to {first.play.target.text} {effect}"
    if len(route.plays) > 1:
        text += f", and prepares moving {last.play.card}, which {describe_play(last).text}"
    return Reason(code, f"{text}.")


def describe_steps(undo: int, steps: tuple[Move, ...], end: Position) -> Reason:
    """A sentence on taking back `undo` moves, and then playing a series of them."""
    if shows_unseen(end):
        code, goal = ReasonCode.SHOWS_UNSEEN, "to see a new card"
    elif end.is_won:
        code, goal = ReasonCode.FINISHES, "to win"
    else:
        code, goal = ReasonCode.FINISHES, f"to end with {sum(end.foundations)} cards at home"
    play = f"play {counted(len(steps), 'move')} {goal}."
    retreat = f"Take back {counted(undo, 'move')}, and then {play}"
    return Reason(code, retreat if undo else play.capitalize())


def describe_loss(cause: Cause) -> Reason:
    return Reason(ReasonCode.LOST, cause.text, cause)


def describe_take_back(moves: int) -> str:
    return f"Taking back {counted(moves, 'move')} returns to a game that can be won."

"""What a cause says, and the words that all causes share."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, NamedTuple, Self

from solver.cards import RANK_WORDS, Card
from solver.fields import Choices, Output
from solver.klondike.moves import COLUMN_PILES, Pile
from solver.klondike.position import Position


class CauseCode(StrEnum):
    """A closed list, so that an app can word each itself."""

    DEADLOCK = "deadlock"
    CHAIN = "chain"
    TWO_CHAINS = "two_chains"
    STUCK_CARD = "stuck_card"
    UNREACHED_CARDS = "unreached_cards"
    EXHAUSTED = "exhausted"


class PlacedCard(NamedTuple):
    """A card, and where it lies."""

    card: str
    pile: Annotated[str, Choices([*Pile, "stock"])]
    offset: Annotated[
        int,
        Output(
            "From 0, in the order that a position lists the pile. A column counts `down` and then "
            "`up`, and a foundation from its ace.",
            key="index",
        ),
    ]


@dataclass(frozen=True, slots=True)
class Cause:
    """Why a game is lost."""

    code: Annotated[
        CauseCode,
        Output(
            "In a `deadlock`, cards lie on all that they need. In a `chain`, each card waits for "
            "another. `two_chains` has one for each order of two events. A search has shown that "
            "a `stuck_card` never leaves its column, or that `unreached_cards` never top the "
            "waste. `exhausted` names no card."
        ),
    ]
    text: Annotated[str, Output("The sentences of `reason` that give the cause.")]
    cards: Annotated[tuple[PlacedCard, ...], Output("Those that it names, a stuck one first.")] = ()

    @classmethod
    def naming(cls, code: CauseCode, text: str, cards: Iterable[Card], position: Position) -> Self:
        """The cause, with each of the cards at its place in `position`."""
        return cls(code, text, tuple(_placed(card, position) for card in dict.fromkeys(cards)))

    @property
    def by_eye(
        self,
    ) -> Annotated[bool, Output("True if it rests on no search, but only on where cards lie.")]:
        return self.code in (CauseCode.DEADLOCK, CauseCode.CHAIN, CauseCode.TWO_CHAINS)


EVERY_LINE_LOSES = Cause(CauseCode.EXHAUSTED, "Every line of play was tried, and none wins.")


def _placed(card: Card, position: Position) -> PlacedCard:
    columns = zip(COLUMN_PILES, (down + up for down, up in position.tableau), strict=True)
    for pile, cards in (*columns, (Pile.WASTE, position.waste), ("stock", position.stock)):
        if card in cards:
            return PlacedCard(str(card), str(pile), cards.index(card))
    return PlacedCard(str(card), str(Pile.FOUNDATION), card.rank - 1)


def parent_text(card: Card) -> str:
    """What the card may lie on, as in `black queen`."""
    return f"{'black' if card.is_red else 'red'} {RANK_WORDS[card.rank]}"


def both_parents_text(card: Card) -> str:
    parent = parent_text(card)
    return f"both {parent}{'es' if parent.endswith('x') else 's'}"


def join(parts: Iterable[object], word: str = "and") -> str:
    *first, last = map(str, parts)
    return f"{', '.join(first)} {word} {last}" if first else last

"""What the requests about Beggar-My-Neighbour share: a deck, a pack and a number of games."""

from dataclasses import dataclass
from typing import Annotated, Self, TypeAlias

from solver.beggar.decks import MAX_CARDS, SPLITS, read_deck
from solver.beggar.hands import Hands, Pack
from solver.documents import Document
from solver.fields import INTERNAL, Choices, Input

WrittenDeck: TypeAlias = str | list[str | int | list[str]] | Hands | Document

PACK = Input(
    "`italian` is Camicia: 40 cards, whose aces, twos and threes ask for 1, 2 and 3. The "
    "default is `standard`, except for a deck that is one whole Italian pack in digits.",
    nullable=True,
)


def games_input(description: str) -> Input:
    return Input(description, low=1, high_setting="max_games", nullable=False)


@dataclass(frozen=True, kw_only=True)
class Dealing:
    """How clients say that a deck is to be dealt."""

    pack: Annotated[Pack | None, PACK] = None
    split: Annotated[
        str | None,
        Choices(SPLITS, "Split"),
        Input(
            "How one deck is shared. `cut`, the default, gives the top cards to the first player "
            "in order. `alternate` deals them one at a time, so that the last dealt lies on top."
        ),
    ] = None
    cut_at: Annotated[
        int | None, Input("Cards that a cut gives the first player; half by default.", low=1)
    ] = None
    max_cards: Annotated[int, INTERNAL, Input(default_setting="max_deck_cards")] = MAX_CARDS

    def deal(self, deck: object, as_written: bool = False) -> Hands:
        return read_deck(
            deck,
            split=self.split,
            cut_at=self.cut_at,
            pack=self.pack,
            as_written=as_written,
            max_cards=self.max_cards,
        )


@dataclass(frozen=True, kw_only=True)
class DeckInput(Dealing):
    """A deck as clients write it."""

    deck: Annotated[
        object,
        Input(
            "One deck, top card first, or two hands: joined by `/`, labelled, as a pair, or as "
            "`first` and `second`. Cards are `J`, `Q`, `K`, `A` and `-` for any other (in the "
            "Italian pack `1`, `2`, `3` and `0`), or ranks, or full cards.",
            written_as=WrittenDeck,
        ),
    ]
    as_written: Annotated[
        bool,
        Input(
            "Play the deck as it is written, even if it is within two cards of a whole pack or "
            "begins with what looks like a bullet."
        ),
    ] = False

    def read(self) -> Hands:
        return self.deal(self.deck, self.as_written)

    @classmethod
    def of(cls, hands: Hands) -> Self:
        deck = {"first": hands.first, "second": hands.second}
        return cls(deck=deck, pack=hands.pack, as_written=True, max_cards=sum(hands.sizes))

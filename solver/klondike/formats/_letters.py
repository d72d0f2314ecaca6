"""MinimalKlondike's moves: a letter for the pile left and one for the pile reached, or @."""

import re
from collections.abc import Iterable

from solver.cards import Card
from solver.errors import IllegalMoveError, NotationError
from solver.klondike.game import Game
from solver.klondike.moves import COLUMN_INDEX, COLUMN_PILES, DRAW, RECYCLE, Move, Pile, Play
from solver.klondike.play import face_up_cards
from solver.klondike.position import Position, fits_on

_DRAW = "@"
_SUIT_AT = dict(zip("BCDE", "CDSH", strict=True))
_PILE_AT = {
    "A": Pile.WASTE,
    **dict.fromkeys(_SUIT_AT, Pile.FOUNDATION),
    **dict(zip("FGHIJKL", COLUMN_PILES, strict=True)),
}
_LETTER_OF: dict[str, str] = {place: letter for letter, place in (_PILE_AT | _SUIT_AT).items()}


def is_letters(word: str) -> bool:
    return bool(re.fullmatch("[@A-La-l]+", word))


def split_letters(text: str) -> list[str]:
    """One word a move. Spaces mean nothing, since a wrapped line may break inside a move."""
    return re.findall("@|[A-L]{1,2}", "".join(text.upper().split()))


def read_letters(word: str, position: Position) -> list[Move]:
    """The moves that one word stands for. The caller checks that they are legal."""
    if word == _DRAW:
        return [RECYCLE, DRAW] if position.waste and not position.stock else [DRAW]
    if len(word) != 2:
        raise NotationError(f"{word!r} is half a move; each takes two letters, or is @")
    source, target = (_PILE_AT[letter] for letter in word)
    cards = [
        card
        for card, pile in face_up_cards(position)
        if pile is source and _SUIT_AT.get(word[0], card.suit) == card.suit
    ]
    if not cards:
        raise IllegalMoveError(f"{word} takes a card from {source.text}, which is empty")
    card = _card_to_move(cards, target, position)
    if _SUIT_AT.get(word[1], card.suit) != card.suit:
        raise IllegalMoveError(
            f"{word} puts {card} on another suit's foundation; "
            "B, C, D and E are clubs, diamonds, spades and hearts"
        )
    return [Play(card, source, target)]


def _card_to_move(cards: list[Card], target: Pile, position: Position) -> Card:
    """At most one card of a run fits a pile."""
    if target not in COLUMN_INDEX:
        return cards[-1]
    up = position.tableau[COLUMN_INDEX[target]].up
    return next((card for card in cards if up and fits_on(card, up[-1])), cards[0])


def write_letters(start: Game, moves: Iterable[Move]) -> str:
    """`moves` in MinimalKlondike's letters. Raises IllegalMoveError unless `start` allows them.

    A recycle has no letter: it happens at the next draw, which changes no play in between.
    """
    moves = list(moves)
    start.after(moves)
    return "".join(_word(move) for move in moves if move is not RECYCLE).rstrip()


def _word(move: Move) -> str:
    if not isinstance(move, Play):
        return _DRAW
    card, *piles = move
    return "".join(_LETTER_OF[card.suit if p is Pile.FOUNDATION else p] for p in piles) + " "

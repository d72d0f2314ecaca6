"""The moves of a request: notation, the objects that answers give, or MinimalKlondike's letters.

In letters, a move is one for the pile left and one for the pile reached, or @ for a draw.
"""

import math
import re
from collections.abc import Iterable, Mapping, Sequence

from solver._spelling import count_cards, plain, read_card
from solver.cards import UNSEEN, Card
from solver.errors import IllegalMoveError, InputError, NotationError, quote
from solver.klondike.formats._format import in_field
from solver.klondike.formats._values import as_card, as_list, as_object, as_text, describe, unwrap
from solver.klondike.game import Game
from solver.klondike.moves import (
    COLUMN_INDEX,
    COLUMN_PILES,
    DRAW,
    RECYCLE,
    Move,
    Pile,
    Play,
    StockMove,
)
from solver.klondike.play import face_up_cards, play
from solver.klondike.position import Position
from solver.klondike.rules import fits_on

_STOCK_MOVES = {move.value: move for move in StockMove}
_SOURCES = {pile.value: pile for pile in Pile}
_TARGETS = {pile.value: pile for pile in (*COLUMN_PILES, Pile.FOUNDATION)}
_NOTATION = re.compile(r"([^-]{1,4})->? ?(t[1-7]|f|foundation)", re.IGNORECASE)
_ANSWER_KEYS = ("notation", "text")

_DRAW_LETTER = "@"
_SUIT_AT = dict(zip("BCDE", "CDSH", strict=True))
_PILE_AT = {
    "A": Pile.WASTE,
    **dict.fromkeys(_SUIT_AT, Pile.FOUNDATION),
    **dict(zip("FGHIJKL", COLUMN_PILES, strict=True)),
}
_LETTER_OF: dict[str, str] = {place: letter for letter, place in (_PILE_AT | _SUIT_AT).items()}


def play_moves(
    start: Game, moves: object, max_moves: int | None = None, earlier: int = 0
) -> tuple[tuple[Move, ...], Game]:
    """The moves, read one by one against the table as it then lies, and the game after them.

    So many `earlier` moves count towards `max_moves` too.
    """
    if moves is None or moves == ():
        return (), start
    with in_field("moves"):
        items = _items(moves)
    in_letters = all(isinstance(item, str) and _is_letters(item) for item in items)
    if in_letters:
        items = _split_letters(" ".join(map(str, items)))
    _check_count(earlier + len(items), max_moves)
    played: list[Move] = []
    position = start.position
    for index, item in enumerate(items):
        field = f"moves[{index}]"
        with in_field(field):
            found = (
                _read_letters(str(item), position) if in_letters else [_move(item, position, field)]
            )
            for move in found:
                position = play(position, start.rules, move)
        played += found
    _check_count(earlier + len(played), max_moves)  # A draw in letters may be a recycle too.
    return tuple(played), Game(position, start.rules) if played else start


def _check_count(moves: int, max_moves: int | None) -> None:
    if max_moves is not None and moves > max_moves:
        raise InputError(f"has {moves:,} moves, and the most is {max_moves:,}", "moves")


def _items(moves: object) -> Sequence[object]:
    moves = unwrap(moves)
    if isinstance(moves, str):
        return re.findall(r"[^\s,;]+", moves)
    return [_tidied(item) for item in as_list(moves, "moves", most=math.inf)]


def _tidied(item: object) -> object:
    return "".join(plain(item).split()) if isinstance(item, str) else item


def _move(item: object, position: Position, field: str) -> Move:
    if isinstance(item, str):
        return _from_notation(item, position)
    if isinstance(item, Mapping):
        return _from_object(item, position, field)
    raise NotationError(f"must be a move, as notation or an object, not {describe(item)}")


def _from_notation(text: str, position: Position) -> Move:
    if text.lower() in _STOCK_MOVES:
        return _STOCK_MOVES[text.lower()]
    found = _NOTATION.fullmatch(text)
    if not found or count_cards(found[1]) != 1:
        raise NotationError(
            f"{quote(text)} is not a move; write draw, recycle, or a card and where it goes, "
            "as in 9H-t5 or AS-f, or else give all the moves in MinimalKlondike's letters"
        )
    card = read_card(found[1])
    return Play(
        card, _pile_of(card, position, text), _TARGETS.get(found[2].lower(), Pile.FOUNDATION)
    )


def _pile_of(card: Card, position: Position, notation: str) -> Pile:
    if pile := dict(face_up_cards(position)).get(card):
        return pile
    if card == UNSEEN:
        cause = "an unseen card cannot be played"
    elif card in position.waste:
        cause = f"{card} is not on top of the waste"
    elif card.rank <= position.height(card.suit):
        cause = f"{card} is not on top of its foundation"
    else:
        cause = f"{card} is not face up"
    raise IllegalMoveError(f"{notation} is not legal: {cause}")


def _from_object(item: Mapping[str, object], position: Position, field: str) -> Move:
    as_object(item, field, ["action"], ["card", "from", "to", *_ANSWER_KEYS])
    action = _one_of(item["action"], [*_STOCK_MOVES, "move"], f"{field}.action")
    move: Move
    if action == "move":
        as_object(item, field, ["action", "card", "from", "to"], _ANSWER_KEYS)
        move = Play(
            as_card(item["card"], f"{field}.card"),
            _SOURCES[_one_of(item["from"], _SOURCES, f"{field}.from")],
            _TARGETS[_one_of(item["to"], _TARGETS, f"{field}.to")],
        )
    else:
        as_object(item, field, ["action"], _ANSWER_KEYS)
        move = _STOCK_MOVES[action]
    as_text(item.get("text", ""), f"{field}.text")
    notation = as_text(item.get("notation", move.notation), f"{field}.notation")
    if notation != move.notation and _from_notation(notation, position) != move:
        raise NotationError(
            f"is {quote(notation)}, but the other keys say {move.notation}", f"{field}.notation"
        )
    return move


def _one_of(value: object, choices: Iterable[str], field: str) -> str:
    if not isinstance(value, str) or value not in choices:
        raise NotationError(f"must be one of {', '.join(choices)}, not {describe(value)}", field)
    return value


def _is_letters(word: str) -> bool:
    return bool(re.fullmatch("[@A-La-l]+", word))


def _split_letters(text: str) -> list[str]:
    """One word a move. Spaces mean nothing, since a wrapped line may break inside a move."""
    return re.findall("@|[A-L]{1,2}", "".join(text.upper().split()))


def _read_letters(word: str, position: Position) -> list[Move]:
    """The moves that one word stands for. The caller checks that they are legal."""
    if word == _DRAW_LETTER:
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
        return _DRAW_LETTER
    card, *piles = move
    return "".join(_LETTER_OF[card.suit if p is Pile.FOUNDATION else p] for p in piles) + " "

"""The reference for what is legal. It shares no code with the kernel, whose wins it checks."""

from collections.abc import Iterable, Iterator

from solver.cards import SUITS, UNSEEN, Card
from solver.errors import IllegalMoveError, UnseenCardError
from solver.klondike.moves import (
    COLUMN_INDEX,
    COLUMN_PILES,
    DRAW,
    FOUNDATION,
    RECYCLE,
    WASTE,
    Move,
    Pile,
    Play,
)
from solver.klondike.position import Column, Position
from solver.klondike.rules import Rules

_TARGETS = (FOUNDATION, *COLUMN_PILES)


def legal_moves(position: Position, rules: Rules) -> list[Move]:
    """Every move that the rules allow, pointless ones included."""
    candidates: list[Move] = [
        Play(card, source, target)
        for card, source in face_up_cards(position)
        for target in targets_for(position, rules, card)
    ]
    return [move for move in (*candidates, DRAW, RECYCLE) if not objection(position, rules, move)]


def targets_for(position: Position, rules: Rules, card: Card) -> list[Pile]:
    """The piles on which `card` would fit."""
    return [pile for pile in _TARGETS if _takes(position, rules, pile, card)]


def face_up_cards(position: Position) -> Iterator[tuple[Card, Pile]]:
    """The cards that a play could name, each with its pile."""
    for pile, column in zip(COLUMN_PILES, position.tableau, strict=True):
        for card in column.up:
            yield card, pile
    if position.waste:
        yield position.waste[-1], WASTE
    for suit, height in zip(SUITS, position.foundations, strict=True):
        if height:
            yield Card(height, suit), FOUNDATION


def play(position: Position, rules: Rules, move: Move) -> Position:
    """The position after `move`.

    Raises IllegalMoveError if the rules forbid it, and UnseenCardError if it turns up a ??.
    """
    if cause := objection(position, rules, move):
        raise IllegalMoveError(f"{move.notation} is not legal: {cause}")
    after = apply(position, rules, move)
    if shows_unseen(after):
        raise UnseenCardError(
            f"{move.notation} turns up a card given as ??; "
            "put the card that you saw in its place in the deal, and send the moves again"
        )
    return after


def last_shown(position: Position) -> list[Card]:
    """The cards that a move may just have shown: each run's first, and the waste's top."""
    return [*(up[0] for _, up in position.tableau if up), *position.waste[-1:]]


def shows_unseen(position: Position) -> bool:
    """Whether a ?? lies where the player can see it."""
    return UNSEEN in last_shown(position)


def objection(position: Position, rules: Rules, move: Move) -> str | None:
    """Why `move` is illegal, or None if it is legal."""
    if isinstance(move, Play):
        to_lifting = _objection_to_lifting(position, rules, move)
        return to_lifting or _objection_to_laying(position, rules, move)
    if move is DRAW:
        return None if position.stock else "the stock is empty"
    if position.stock:
        return "the stock is not empty yet"
    if not position.waste:
        return "the waste is empty"
    if rules.passes is not None and position.current_pass >= rules.passes:
        return "this is the last pass that the rules allow"
    return None


def _objection_to_lifting(position: Position, rules: Rules, move: Play) -> str | None:
    card, source, target = move
    if card == UNSEEN:
        return "an unseen card cannot be played"
    if source is target:
        return f"{card} would stay where it is"
    if source is WASTE:
        return None if position.waste[-1:] == (card,) else f"{card} is not on top of the waste"
    if source is FOUNDATION:
        if position.height(card.suit) != card.rank:
            return f"{card} is not on top of its foundation"
        return None if rules.foundation_to_tableau else "these rules let no card leave a foundation"
    up = position.tableau[COLUMN_INDEX[source]].up
    if card not in up:
        return f"{card} is not face up in {source.text}"
    if card != up[-1] and target is FOUNDATION:
        return f"{card} is covered by {up[-1]}"
    if card not in (up[0], up[-1]) and not rules.partial_runs:
        return "these rules move only a column's top card or all of its face-up cards"
    return None


def _objection_to_laying(position: Position, rules: Rules, move: Play) -> str | None:
    card, _, target = move
    if _takes(position, rules, target, card):
        return None
    if target is WASTE:
        return "no card is played to the waste"
    if target is FOUNDATION:
        return f"the foundation needs {Card(position.height(card.suit) + 1, card.suit)} next"
    if up := position.tableau[COLUMN_INDEX[target]].up:
        return f"{card} cannot lie on {up[-1]}, as columns go down one by one in alternate colours"
    return "only a king may enter an empty column"


def _takes(position: Position, rules: Rules, target: Pile, card: Card) -> bool:
    if target is WASTE:
        return False
    if target is FOUNDATION:
        return position.height(card.suit) + 1 == card.rank
    return rules.column_takes(card, position.tableau[COLUMN_INDEX[target]].up)


def apply(position: Position, rules: Rules, move: Move) -> Position:
    """The position after a move that is known to be legal."""
    tableau, stock, waste, foundations, current_pass = position
    if isinstance(move, Play):
        return _apply_play(position, move)
    if move is DRAW:
        drawn, stock = stock[: rules.draw], stock[rules.draw :]
        return Position(tableau, stock, waste + drawn, foundations, current_pass)
    return Position(tableau, waste, (), foundations, current_pass + 1)


def apply_all(position: Position, rules: Rules, moves: Iterable[Move]) -> Position:
    for move in moves:
        position = apply(position, rules, move)
    return position


def _apply_play(position: Position, move: Play) -> Position:
    card, source, target = move
    tableau, waste, heights = list(position.tableau), position.waste, list(position.foundations)
    run: tuple[Card, ...] = (card,)
    if source is WASTE:
        waste = waste[:-1]
    elif source is FOUNDATION:
        heights[SUITS.index(card.suit)] -= 1
    else:
        down, up = tableau[COLUMN_INDEX[source]]
        cut = up.index(card)
        run = up[cut:]
        tableau[COLUMN_INDEX[source]] = Column(down, up[:cut]) if cut else _turn_up(down)
    if target is FOUNDATION:
        heights[SUITS.index(card.suit)] += 1
    else:
        down, up = tableau[COLUMN_INDEX[target]]
        tableau[COLUMN_INDEX[target]] = Column(down, up + run)
    return Position(tuple(tableau), position.stock, waste, tuple(heights), position.current_pass)


def _turn_up(down: tuple[Card, ...]) -> Column:
    return Column(down[:-1], down[-1:])


def keep_drawing(position: Position, rules: Rules) -> Iterator[tuple[tuple[Move, ...], Position]]:
    """After each draw or recycle, the moves so far and the position.

    It goes through the rest of this pass and one more, which show all that drawing ever will.
    """
    moves: tuple[Move, ...] = ()
    while position.stock or RECYCLE not in moves:
        move = DRAW if position.stock else RECYCLE
        if objection(position, rules, move):
            return
        moves, position = (*moves, move), apply(position, rules, move)
        yield moves, position

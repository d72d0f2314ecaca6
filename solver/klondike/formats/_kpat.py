"""KPat's saved game, as `saveFile` in its src/dealer.cpp writes it.

Each <state> lists the cards that changed place since the last, and the first is the deal. A state
names no move, and covers several if they were made during one animation. So the moves are found by
a search from one state to the next.
"""

import heapq
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from solver.cards import ACE, RANK_WORDS, SUITS, Card
from solver.errors import IllegalMoveError, NotationError, quote
from solver.klondike.formats._format import Format, WrittenGame, column_of, foundations_of, in_place
from solver.klondike.formats._values import LONGEST_TEXT, as_text
from solver.klondike.formats.numbered import SOURCES, deal_numbered, implied_rules
from solver.klondike.moves import Move
from solver.klondike.play import apply, legal_moves
from solver.klondike.position import COLUMNS, Column, Position, check_position
from solver.klondike.rules import Rules

_ROOT = "kpat-game"
_START = re.compile(rf"<(?:\?xml|!DOCTYPE|{_ROOT}|dealer)\b")
_RULES_FOR_OPTION = {"1": Rules(1), "3": Rules(3, foundation_to_tableau=False)}
_RANK_NAMED = {word: rank for rank, word in enumerate(RANK_WORDS, ACE)}
_SUIT_NAMED = dict(zip(("clubs", "diamonds", "hearts", "spades"), SUITS, strict=True))
_STOCK, _WASTE = "talon", "pile"
_COLUMN_NAMES = [f"play{index}" for index in range(COLUMNS)]
_FOUNDATION_NAMES = [f"target{index}" for index in range(len(SUITS))]
_MOST_MOVES = 5000
"""Of a save, which may have as many states."""
_MOST_EXPANSIONS = 200
"""In the search for one state's moves. A whole pass through the stock takes 25."""


def _recognises(deal: object) -> bool:
    return isinstance(deal, str) and bool(_START.match(deal))


def _read(deal: object) -> WrittenGame:
    root = _parse(as_text(deal, "deal"))
    if (game := root.get("game-type", "")) != "klondike":
        raise NotationError(f"this is KPat's save of {quote(game)}, not of Klondike")
    option = root.get("game-type-options", "")
    if (rules := _RULES_FOR_OPTION.get(option)) is None:
        raise NotationError(f"game-type-options is the draw, 1 or 3, not {quote(option)}")
    start, *later = _positions(root, rules)
    name = _name(root.get("deal-number", ""), start)
    return WrittenGame(
        start, name, implied_rules("kpat"), rules.to_json(), _moves(start, later, rules)
    )


def _parse(text: str) -> Element:
    # Only a DOCTYPE can define entities, with which a small file could expand to any size.
    if "<!DOCTYPE" in text:
        raise NotationError("XML with a DOCTYPE is not read; KPat's saved games have none")
    try:
        root = ElementTree.fromstring(text)
    except (ElementTree.ParseError, UnicodeError) as error:
        raise NotationError(f"not valid XML: {error}") from None
    if root.tag == "dealer":
        raise NotationError("this is KPat's old kind of save; open it in KPat and save it again")
    if root.tag != _ROOT:
        raise NotationError(f"XML must be KPat's saved game, <{_ROOT}>, not {quote(root.tag)}")
    return root


def _children(parent: Element, tag: str) -> Iterator[Element]:
    for child in parent:
        if child.tag != tag:
            raise NotationError(f"<{parent.tag}> holds only <{tag}>, not {quote(child.tag)}")
        yield child


def _positions(root: Element, rules: Rules) -> list[Position]:
    """The position in each state up to the current one. Those after it were undone."""
    piles, positions = _Piles(), list[Position]()
    for number, state in enumerate(_children(root, "state"), 1):
        _check_length(number - 1)
        with in_place(f"state {number}"):
            for move in _children(state, "move"):
                piles.place(move)
            positions.append(piles.position())
            check_position(positions[-1], rules)
        if state.get("current") == "true":
            break
    if not positions:
        raise NotationError("the save has no <state>, and so no cards")
    return positions


def _check_length(moves: int) -> None:
    if moves > _MOST_MOVES:
        raise NotationError(f"the save has more than {_MOST_MOVES:,} moves, which is the most")


class _Piles:
    """KPat's piles by name, each with its buried card first."""

    def __init__(self) -> None:
        names = (_STOCK, _WASTE, *_COLUMN_NAMES, *_FOUNDATION_NAMES)
        self._piles: dict[str, list[Card]] = {name: [] for name in names}
        self._pile_of: dict[Card, list[Card]] = {}
        self._is_down: dict[Card, bool] = {}

    def place(self, move: Element) -> None:
        name, place = move.get("pile", ""), move.get("position", "")
        if (pile := self._piles.get(name)) is None:
            raise NotationError(f"{quote(name)} is not one of Klondike's piles")
        if not re.fullmatch("[0-9]{1,2}", place):
            raise NotationError(f"{quote(place)} is not a position in a pile")
        for index, element in enumerate(_children(move, "card"), int(place)):
            card = _card(element)
            if card in self._pile_of:
                self._pile_of[card].remove(card)
            pile.insert(index, card)
            self._pile_of[card] = pile
            if (turn := element.get("turn")) is not None:
                self._is_down[card] = turn != "face-up"

    def position(self) -> Position:
        piles = self._piles
        home = foundations_of(card for name in _FOUNDATION_NAMES for card in piles[name])
        tableau = tuple(self._column(piles[name]) for name in _COLUMN_NAMES)
        return Position(tableau, tuple(piles[_STOCK][::-1]), tuple(piles[_WASTE]), home)

    def _column(self, pile: Sequence[Card]) -> Column:
        """The top card counts as face up, even if the state was taken before KPat turned it."""
        return column_of([(c, c != pile[-1] and self._is_down.get(c, True)) for c in pile])


def _card(element: Element) -> Card:
    rank, suit = element.get("rank", ""), element.get("suit", "")
    if rank not in _RANK_NAMED or suit not in _SUIT_NAMED:
        raise NotationError(f"{quote(f'{rank} of {suit}')} is not a card")
    return Card(_RANK_NAMED[rank], _SUIT_NAMED[suit])


def _name(number: str, start: Position) -> str | None:
    """The deal's name, if its number does deal these cards."""
    is_valid = re.fullmatch("[0-9]{1,10}", number) and int(number) in SOURCES["kpat"]
    return (
        f"kpat:{int(number)}" if is_valid and deal_numbered("kpat", int(number)) == start else None
    )


def _moves(position: Position, later: Sequence[Position], rules: Rules) -> list[str]:
    moves: list[str] = []
    for number, goal in enumerate(later, 2):
        if (found := _moves_between(position, goal, rules)) is None:
            raise IllegalMoveError(f"no moves under KPat's rules were found for state {number}")
        moves += (move.notation for move in found)
        _check_length(len(moves))
        position = goal
    return moves


def _moves_between(start: Position, goal: Position, rules: Rules) -> tuple[Move, ...] | None:
    """A greedy search: first the position with the fewest cards out of place, then the oldest."""
    if start == goal:  # As when an ace goes from one of KPat's foundations to another.
        return ()
    places, order, seen = _places(goal), count(), {start}
    frontier: list[tuple[int, int, Position, tuple[Move, ...]]] = [(0, next(order), start, ())]
    for _ in range(_MOST_EXPANSIONS):
        if not frontier:
            break
        *_, position, moves = heapq.heappop(frontier)
        reached = {
            apply(position, rules, move)._replace(current_pass=1): (*moves, move)
            for move in legal_moves(position, rules)
        }
        if goal in reached:
            return reached[goal]
        for after, line in reached.items():
            if after not in seen:
                seen.add(after)
                heapq.heappush(frontier, (len(_places(after) - places), next(order), after, line))
    return None


def _places(position: Position) -> set[tuple[int, Card]]:
    """Each card with the index of its pile. Stock and waste count as one."""
    piles = [*(down + up for down, up in position.tableau), position.stock + position.waste]
    home = [Card(rank, suit) for suit in SUITS for rank in range(ACE, position.height(suit) + 1)]
    return {(index, card) for index, pile in enumerate([*piles, home]) for card in pile}


def _line_count(lines: Iterable[str]) -> int:
    """A save that was cut short ends before the next one, or before any other text."""
    count = 0
    for line in map(str.lstrip, lines):
        goes_on = not line or (line.startswith("<") and not line.startswith("<?xml"))
        if not (goes_on if count else _recognises(line)):
            break
        count += 1
        if f"</{_ROOT}>" in line:
            break
    return count


FORMAT = Format("kpat-save", _recognises, _read, line_count=_line_count, max_length=LONGEST_TEXT)

"""Turns a line, which names only cards, into real moves. Each is made on the plain rules."""

from solver.cards import KING, SUITS, Card
from solver.klondike._lines import Line
from solver.klondike.game import Game
from solver.klondike.moves import COLUMN_PILES, DRAW, RECYCLE, Move, Pile, Play
from solver.klondike.play import apply, objection
from solver.klondike.position import fits_on


def moves_of(game: Game, line: Line) -> tuple[Move, ...]:
    """The moves that follow `line` and stop there."""
    table = _Table(game)
    table.follow(line)
    return tuple(table.moves)


def realise(game: Game, line: Line) -> tuple[Move, ...]:
    """The moves that follow a winning `line` and then clear the table."""
    table = _Table(game)
    table.follow(line)
    while not table.position.is_won:
        height, suit = min(zip(table.position.foundations, SUITS, strict=True))
        table.send_home(Card(height + 1, suit))
    return tuple(table.moves)


class _Table:
    def __init__(self, game: Game) -> None:
        self.position = game.position
        self.rules = game.rules
        self.moves: list[Move] = []

    def follow(self, line: Line) -> None:
        for card, goes_home, parent in line:
            if goes_home:
                self.send_home(card)
            else:
                self._lay(card, parent)

    def send_home(self, card: Card) -> None:
        self._uncover(card)
        self._make(Play(card, self._fetch(card), Pile.FOUNDATION))

    def _lay(self, card: Card, parent: Card | None) -> None:
        """Put `card` on `parent`, unless it lies there; with None, wherever it fits."""
        if parent is not None:
            if self._child_of(parent) == card:
                return
            if self._lies_on_a_parent(card):
                self._uncover(card)
        source = self._fetch(card)
        self._make(Play(card, source, self._place_for(card, source, parent)))

    def _uncover(self, card: Card) -> None:
        """Hop the child of `card`, if it has one, to the other parent."""
        child = self._child_of(card)
        if child is not None:
            if not self.rules.partial_runs:
                self._uncover(child)
            self._lay(child, None)

    def _child_of(self, parent: Card) -> Card | None:
        for _, up in self.position.tableau:
            if parent in up[:-1]:
                return up[up.index(parent) + 1]
        return None

    def _lies_on_a_parent(self, card: Card) -> bool:
        return any(card in up[1:] for _, up in self.position.tableau)

    def _fetch(self, card: Card) -> Pile:
        """The pile from which `card` can be played, after any draws that it takes."""
        for pile, (_, up) in zip(COLUMN_PILES, self.position.tableau, strict=True):
            if card in up:
                return pile
        if self.position.height(card.suit) == card.rank:
            return Pile.FOUNDATION
        last_pass = self.position.current_pass + 1
        while self.position.waste[-1:] != (card,):
            self._make(DRAW if self.position.stock else RECYCLE)
            if self.position.current_pass > last_pass:
                raise AssertionError(f"the search played {card}, which drawing cannot reach")
        return Pile.WASTE

    def _place_for(self, card: Card, source: Pile, parent: Card | None) -> Pile:
        for pile, (_, up) in zip(COLUMN_PILES, self.position.tableau, strict=True):
            fits = fits_on(card, up[-1]) if up else card.rank == KING
            if fits and pile is not source and (parent is None or up[-1] == parent):
                return pile
        raise AssertionError(f"the search laid {card}, which has no place")

    def _make(self, move: Move) -> None:
        if cause := objection(self.position, self.rules, move):
            raise AssertionError(f"the search played {move.notation}, but {cause}")
        self.position = apply(self.position, self.rules, move)
        self.moves.append(move)

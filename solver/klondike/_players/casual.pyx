"""The casual player, by whom deals are graded. Any change here changes grades.

This player sees the tableau and the top of the waste, remembers nothing and plans nothing. It makes
any play in sight, at random: one that clears a column's face-up cards if there is one, or else a
card home or the waste's card to a column. Now and then it overlooks them all, and draws. It gives
up after a pass that showed no play.
"""

from .._kernel.cards cimport (
    KINGS,
    Cards,
    card_at,
    children,
    lowest,
    next_home,
    pairs_with_any,
    parents,
    size,
    twins,
)
from .._kernel.state cimport UNLIMITED
from .dice cimport Dice, below
from .drawing cimport move_card
from .seating cimport read_secret, read_table
from .table cimport HOME, Secret, Table, column_of, empty_column, is_won, reveal

cdef enum:
    LAPSE = 20  # the player overlooks the plays in sight once in so many times


def casual_wins(position, rules, int games):
    """How many games the player wins. Each takes microseconds, and the dice are always the same."""
    cdef Table table
    cdef Secret secret
    cdef Dice dice = 0
    cdef int wins = 0
    read_table(position, rules, &table)
    read_secret(position, &secret)
    with nogil:
        for _ in range(games):
            wins += _play(table, &secret, &dice)
    return wins


cdef bint _play(Table table, const Secret* secret, Dice* dice) noexcept nogil:
    cdef bint saw_play = True  # in this pass; one that began mid-way counts as having
    cdef bint can_draw
    cdef Cards sends, lays
    while not is_won(&table):
        _look(&table, &sends, &lays)
        can_draw = table.pointer < table.size or (table.size and table.recycles)
        saw_play |= (sends | lays) != 0
        if sends | lays and (not can_draw or below(dice, LAPSE)):
            _play_one(&table, sends, lays, dice)
            reveal(&table, secret)
        elif table.pointer < table.size:
            table.pointer = min(table.pointer + table.draw, table.size)
        elif can_draw and saw_play:
            table.recycles -= table.recycles != UNLIMITED
            table.pointer, saw_play = 0, False
        elif _shift(&table):
            reveal(&table, secret)
            saw_play = True
        else:
            return False
    return True


cdef inline void _look(const Table* table, Cards* sends, Cards* lays) noexcept nogil:
    cdef Cards waste = card_at(table.talon[table.pointer - 1]) if table.pointer else 0
    cdef Cards movers = table.anchors | waste
    sends[0] = (table.tops | waste) & next_home(table.home)
    lays[0] = movers & children(pairs_with_any(table.tops)) & ~sends[0]
    if movers & KINGS and empty_column(table) >= 0:
        lays[0] |= movers & KINGS & ~sends[0]


cdef inline void _play_one(Table* table, Cards sends, Cards lays, Dice* dice) noexcept nogil:
    cdef Cards plays = sends | lays
    cdef Cards card = _any(plays & table.anchors or plays, dice)
    if card & sends:
        move_card(table, card, HOME)
    elif card & KINGS:
        move_card(table, card, empty_column(table))
    else:
        move_card(
            table, card, column_of(table, _any(parents(pairs_with_any(card)) & table.tops, dice))
        )


cdef inline bint _shift(Table* table) noexcept nogil:
    """As a last resort, move part of a run off a card that can go home, and send that there."""
    cdef Cards covered = next_home(table.home) & table.face_up & ~table.tops & twins(table.tops)
    cdef Cards card, child
    while covered:
        card = lowest(covered)
        covered ^= card
        child = table.runs[column_of(table, card)] & children(pairs_with_any(card))
        if table.partial_runs or child & table.tops:
            move_card(table, child, column_of(table, twins(card)))
            move_card(table, card, HOME)
            return True
    return False


cdef inline Cards _any(Cards cards, Dice* dice) noexcept nogil:
    if cards & (cards - 1):
        for _ in range(below(dice, size(cards))):
            cards &= cards - 1
    return lowest(cards)

# The stock and waste of a Table, and moving one card from any pile.

from libc.string cimport memmove

from .._kernel.cards cimport Cards, card_at, index_of
from .._kernel.state cimport UNLIMITED
from .table cimport UNSEEN, Table, lift, put

# What drawing can bring to the top of the waste before it shows an unseen card.
cdef struct Reach:
    Cards now  # in this pass
    Cards later  # in the next
    int unseen_at  # the pointer that shows that card, or 0


cdef inline Cards _pass_from(const Table* table, int pointer, int* unseen_at) noexcept nogil:
    cdef Cards cards = card_at(table.talon[pointer - 1]) if pointer else 0
    while pointer < table.size:
        pointer = min(pointer + table.draw, table.size)
        if table.talon[pointer - 1] == UNSEEN:
            unseen_at[0] = pointer
            break
        cards |= card_at(table.talon[pointer - 1])
    return cards & table.unplayed


cdef inline Reach reach_of(const Table* table) noexcept nogil:
    cdef Reach reach = Reach(0, 0, 0)
    reach.now = _pass_from(table, table.pointer, &reach.unseen_at)
    if table.recycles and not reach.unseen_at:
        reach.later = _pass_from(table, 0, &reach.unseen_at)
    return reach


cdef inline bint comes_round(const Table* table) noexcept nogil:
    """Whether drawing loses nothing, because it can come back to this pointer for ever."""
    return table.recycles == UNLIMITED and (
        table.pointer % table.draw == 0 or table.pointer == table.size
    )


cdef inline void draw_to(Table* table, int pointer) noexcept nogil:
    """Recycles only if need be."""
    cdef int ahead = pointer - table.pointer
    if table.recycles != UNLIMITED and pointer != table.size and (ahead < 0 or ahead % table.draw):
        table.recycles -= 1
    table.pointer = pointer


cdef inline void _take(Table* table, Cards card) noexcept nogil:
    cdef int place = 0
    while table.talon[place] != index_of(card):
        place += 1
    draw_to(table, place + 1)
    table.pointer -= 1
    table.size -= 1
    memmove(&table.talon[place], &table.talon[place + 1], table.size - place)
    table.talon[table.size] = 0
    table.unplayed ^= card


cdef inline void move_card(Table* table, Cards card, int target) noexcept nogil:
    """Make a legal play, with any draws that lead to it."""
    if card & table.face_up:
        card = lift(table, card)
    elif card & table.home:
        table.home ^= card
    else:
        _take(table, card)
    put(table, card, target)

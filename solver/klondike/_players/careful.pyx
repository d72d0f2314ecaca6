"""The careful player, who remembers the stock and thinks ahead as far as the next unseen card.

Until a card is turned nothing is left to chance, so the player may try plans in its head and take
them back. It always goes on from the most promising table that it has reached.
"""

from libc.stdint cimport uint64_t

from .._kernel.cards cimport Cards, lowest, next_home
from .dice cimport stir
from .drawing cimport Reach, comes_round, draw_to, move_card, reach_of
from .features cimport Features, describe
from .network cimport ONE, promise
from .plans cimport MAX_PLANS, Plans, find_plans
from .table cimport HOME, free_cards, has_news, is_won, reveal, settled_ranks

cdef enum:
    MAX_TABLES = 256
    HASTE = ONE * ONE // 6  # added to the promise of a table that turns a card

cdef struct Thought:
    Table tables[MAX_TABLES]
    uint64_t marks[MAX_TABLES]
    int urges[MAX_TABLES]  # LOST once the table's plans have been tried
    int length


cdef bint get_ready(Table* table, const Secret* secret) noexcept nogil:
    """See what is new, and make the moves that cannot do harm. False if the game is won."""
    reveal(table, secret)
    while not is_won(table):
        _settle(table)
        if not has_news(table):
            return not is_won(table)
        reveal(table, secret)
    return False


cdef int judge(const Network* network, const Table* table) noexcept nogil:
    cdef Features features
    if is_won(table):
        return WON
    describe(table, &features)
    return promise(network, &features)


cdef int think(const Network* network, Table* table) noexcept nogil:
    """Play on to the next unseen card, or as far as the head holds. Returns the promise there."""
    cdef Thought thought
    cdef int best
    thought.length = 0
    _settle(table)
    if has_news(table) or is_won(table):
        return judge(network, table)
    while True:
        _try_plans(network, table, &thought)
        best = _most_urgent(&thought)
        if best < 0:
            return LOST
        table[0] = thought.tables[best]
        if has_news(table):
            return thought.urges[best] - HASTE
        _settle(table)
        if has_news(table) or is_won(table) or thought.length > MAX_TABLES - MAX_PLANS:
            return thought.urges[best]
        thought.urges[best] = LOST


cdef inline void _try_plans(
    const Network* network, const Table* table, Thought* thought
) noexcept nogil:
    cdef Plans plans
    cdef const Table* end
    cdef int i
    find_plans(table, &plans)
    for i in range(plans.length):
        end = &plans.items[i].end
        if _is_new(thought, _mark(end)):
            thought.tables[thought.length] = end[0]
            thought.marks[thought.length] = _mark(end)
            thought.urges[thought.length] = judge(network, end) + HASTE * has_news(end)
            thought.length += 1


cdef inline uint64_t _mark(const Table* table) noexcept nogil:
    """Equal for tables that play alike. A chance match only makes the player miss a plan."""
    cdef int pointer = 0 if comes_round(table) else table.pointer + 1
    cdef uint64_t mark = stir(stir(stir(table.unplayed) + table.home) + table.anchors)
    mark += (pointer * 32 + table.recycles) * 2 + table.looking
    return mark if table.partial_runs else stir(mark) + table.tops


cdef inline bint _is_new(const Thought* thought, uint64_t mark) noexcept nogil:
    cdef int i
    for i in range(thought.length):
        if thought.marks[i] == mark:
            return False
    return True


cdef inline int _most_urgent(const Thought* thought) noexcept nogil:
    """-1 if every table has been tried."""
    cdef int i, best = -1, most = LOST
    for i in range(thought.length):
        if thought.urges[i] > most:
            best, most = i, thought.urges[i]
    return best


cdef inline void _settle(Table* table) noexcept nogil:
    """Put away cards that are never needed again, and draw an unseen card if that costs nothing."""
    cdef Cards cards
    cdef Reach reach
    while not has_news(table):
        cards = next_home(table.home) & (table.tops | free_cards(table)) & settled_ranks(table)
        if cards:
            move_card(table, lowest(cards), HOME)
            continue
        if table.unseen and comes_round(table):
            reach = reach_of(table)
            if reach.unseen_at:
                draw_to(table, reach.unseen_at)
                table.looking = True
        return

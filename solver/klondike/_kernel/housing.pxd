# The one question that a relaxed game asks of a move: is there room for all the loose cards?

from .cards cimport Cards, king_count, lowest, pairs_with_any, short_pairs, suit_from

cdef enum:
    MAX_COSTS = 8

cdef struct Housing:
    Cards anchors
    Cards free  # talon cards that may be brought in as parents
    Cards resting  # the cards that could all be at home
    int open_columns
    # The answer: each least set of free cards that gives room, resting ones not counted.
    Cards costs[MAX_COSTS]
    int cost_count


cdef inline void find_room(Housing* housing, Cards loose) noexcept nogil:
    housing.cost_count = 0
    _house(housing, loose & ~housing.resting, housing.resting)


cdef inline void _house(Housing* housing, Cards table, Cards home) noexcept nogil:
    """Give the lowest card without a parent each one it could have, and go on upwards."""
    cdef Cards lacking, wanted, card, closed
    while king_count(table) <= housing.open_columns:
        lacking = short_pairs(housing.anchors | table, table)
        if not lacking:
            _note(housing, table & housing.free & ~housing.resting)
            return
        wanted = pairs_with_any(lowest(lacking)) & (home | housing.free) & ~table
        if not wanted:
            return
        card = lowest(wanted)
        if wanted != card and wanted & ~lacking:  # either twin would do
            closed = home & suit_from(card)
            _house(housing, table | card | (closed & ~housing.free), home ^ closed)
            if housing.cost_count and not housing.costs[0]:
                return
            card ^= wanted
        closed = home & suit_from(card)
        table |= card | (closed & ~housing.free)
        home ^= closed


cdef inline void _note(Housing* housing, Cards cost) noexcept nogil:
    cdef int i
    cdef int kept = 0
    for i in range(housing.cost_count):
        if not housing.costs[i] & ~cost:
            return
    for i in range(housing.cost_count):
        if cost & ~housing.costs[i]:
            housing.costs[kept] = housing.costs[i]
            kept += 1
    if kept == MAX_COSTS:
        # Too many to try. Charging nothing only relaxes the game further.
        kept = 0
        cost = 0
    housing.costs[kept] = cost
    housing.cost_count = kept + 1

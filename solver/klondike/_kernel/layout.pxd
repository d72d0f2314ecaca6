# A position as the kernel is given it, with each card as the index of its bit.

from libc.stdint cimport uint8_t

from .cards cimport Cards
from .state cimport COLUMNS, MAX_DEPTH, TALON_SIZE, Deal, State

cdef struct Layout:
    uint8_t dealt[COLUMNS][MAX_DEPTH]  # the face-down cards, buried first, and the first face up
    uint8_t depth[COLUMNS]
    uint8_t talon[TALON_SIZE]
    int talon_size
    int waste_size
    Cards home
    Cards pins  # of every card that lies on a parent

    int draw
    int recycles  # left, or UNLIMITED
    bint partial_runs
    bint cards_return


cdef int read_layout(game, Layout* layout) except -1
cdef void prepare(const Layout* layout, int shortcuts, Deal* deal, State* start) noexcept nogil
cdef object card_object(Cards card)
cdef Cards card_bit(card) except 0
cdef Cards home_cards(position) except? 0
cdef int recycles_left(position, rules) except -1

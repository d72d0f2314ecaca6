# A number of cards at home that no line from a state can pass.
#
# It is the most that an easier game allows: any talon card can be had, or put back, at any time,
# and an anchor can be lifted if some arrangement has room for the loose cards. Only the depths
# are left of the state. The lifts of a real line are all legal here, in the same order, and what
# that line has at home is unbroken from the ace and no longer dealt.

from libc.stdint cimport uint8_t

from .._kernel.cards cimport CARD_COUNT, PACK, Cards, lowest, size, unbroken
from .._kernel.housing cimport Housing, find_room
from .._kernel.state cimport Deal, State
from .._kernel.steps cimport uncover

cdef enum:
    DEPTHS = 40320  # 8!, the number of values of State.depths

cdef struct Ceilings:
    Cards talon  # at the start
    uint8_t known[DEPTHS]  # one more than the ceiling, or 0


cdef inline int ceiling(Ceilings* ceilings, const Deal* deal, const State* state) noexcept nogil:
    if not ceilings.known[state.depths]:
        ceilings.known[state.depths] = _work_out(ceilings, deal, state) + 1
    return ceilings.known[state.depths] - 1


cdef inline int _work_out(Ceilings* ceilings, const Deal* deal, const State* state) noexcept nogil:
    cdef int most = size(unbroken(PACK & ~state.dealt))
    cdef Cards anchors = state.anchors
    cdef State child
    while anchors and most < CARD_COUNT:
        if _can_lift(state, lowest(anchors), ceilings.talon):
            child = state[0]
            uncover(deal, &child, lowest(anchors))
            most = max(most, ceiling(ceilings, deal, &child))
        anchors &= anchors - 1
    return most


cdef inline bint _can_lift(const State* state, Cards anchor, Cards talon) noexcept nogil:
    cdef Cards out = (PACK & ~state.dealt) | anchor
    cdef Housing housing
    housing.anchors = state.anchors ^ anchor
    housing.free = talon
    housing.resting = unbroken(out)
    housing.open_columns = state.open_columns
    find_room(&housing, out & ~talon)
    return housing.cost_count > 0

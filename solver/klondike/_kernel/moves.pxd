from .cards cimport Cards
from .state cimport Deal, State
from .steps cimport Action, Trail

# One move of the search: the steps that make way for a card, and then its own.
cdef struct Move:
    Cards sent  # go home first, lowest first
    Cards brought  # then come to the tableau from home or the talon, highest first
    Cards card
    Action action

cdef struct MoveList:
    Move* moves
    int length
    int capacity
    bint overflowed  # memory ran out, so the list is not complete


cdef void generate(const Deal* deal, const State* state, MoveList* out) noexcept nogil
cdef bint perform(const Deal* deal, State* state, const Move* move, Trail* trail) noexcept nogil
cdef void settle(const Deal* deal, State* state, Trail* trail) noexcept nogil

from libc.stdint cimport int64_t, uint32_t

from .cards cimport Cards
from .memo cimport Memo
from .meter cimport Meter, Outcome
from .state cimport Deal, State

cdef struct Relaxed:
    const Deal* deal
    Meter* meter
    uint32_t prefix  # the talon slots that follow the draw rule
    Cards free  # the cards of the other slots
    Memo memo
    int64_t fuel  # how many more states it may visit
    bint charges  # if not, even a free card that was needed as a parent stays free


cdef void open_relaxed(Relaxed* game, const Deal* deal, Meter* meter, int prefix) noexcept nogil
cdef Outcome judge_by_depths(const Deal* deal, Meter* meter, const State* real) noexcept nogil
cdef Outcome judge(Relaxed* game, const State* real) noexcept nogil

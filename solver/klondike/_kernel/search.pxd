from libc.stdint cimport int64_t

from .frontier cimport Frontier
from .meter cimport Meter, Outcome
from .moves cimport MoveList
from .promise cimport Weights
from .relaxed cimport Relaxed
from .state cimport Deal, State
from .tree cimport NodeId, Tree

cdef struct Search:
    # Set by the caller.
    Deal deal
    State start
    Meter* meter
    int64_t first_round  # how many states are expanded before a relaxed game is asked

    Tree tree
    NodeId last  # after a win: the state from which one move wins, or 0 if the start is won
    Weights weights
    Frontier frontier
    MoveList moves
    Relaxed coarse  # with the whole talon free
    Relaxed fine  # with a prefix that grows from round to round
    int round
    int64_t visited
    int64_t round_ends  # when `visited` reaches this


cdef void open_search(Search* search) noexcept nogil
cdef Outcome advance(Search* search, int64_t until) noexcept nogil
cdef void close_search(Search* search) noexcept nogil

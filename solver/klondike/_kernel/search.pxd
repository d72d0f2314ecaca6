from libc.stdint cimport int64_t, uint16_t, uint32_t

from .meter cimport Meter, Outcome
from .moves cimport MoveList
from .relaxed cimport Relaxed
from .state cimport Deal, State
from .tree cimport NodeId, Tree

cdef enum:
    QUEUES = 2048
    CELLS = 8192

cdef struct Search:
    Deal deal
    State start
    Meter* meter
    Tree tree
    MoveList moves
    NodeId queues[QUEUES]
    int first_queue
    uint32_t* crowding
    Relaxed coarse
    Relaxed fine
    int prefix
    int round
    int64_t visited
    int64_t round_ends
    NodeId last  # the state from which one move wins, or 0 if the start is won

cdef Outcome run(Search* search) noexcept nogil
cdef void close_search(Search* search) noexcept nogil

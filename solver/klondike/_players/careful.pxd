from .network cimport Network
from .table cimport Secret, Table

cdef enum:
    WON = 1 << 30  # as a promise
    LOST = -WON
    MAX_TURNS = 80  # each lifts one of 28 dealt cards, or shows or takes one of 24 in the talon


cdef int judge(const Network* network, const Table* table) noexcept nogil
cdef int think(const Network* network, Table* table) noexcept nogil
cdef bint get_ready(Table* table, const Secret* secret) noexcept nogil

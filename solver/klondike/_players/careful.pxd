from .network cimport Network
from .table cimport Secret, Table

cdef enum:
    WON = 1 << 30  # as a promise
    LOST = -WON


cdef int judge(const Network* network, const Table* table) noexcept nogil
cdef int think(const Network* network, Table* table) noexcept nogil
cdef bint get_ready(Table* table, const Secret* secret) noexcept nogil
cdef bint play_out(const Network* network, Table table, const Secret* secret) noexcept nogil

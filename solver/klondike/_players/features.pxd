from libc.stdint cimport uint16_t

from .table cimport Table

cdef enum:
    FEATURES = 1792  # at least as many as there are
    MAX_ACTIVE = 160

cdef struct Features:
    uint16_t active[MAX_ACTIVE]
    int length


cdef void describe(const Table* table, Features* out) noexcept nogil

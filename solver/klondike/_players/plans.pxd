from libc.stdint cimport uint8_t

from .table cimport Table

cdef enum:
    MAX_STEPS = 24
    MAX_PLANS = 64

cdef struct Step:
    uint8_t card  # its index, or UNSEEN for drawing until an unseen card shows
    uint8_t target

# Plays that make way, and then one that cannot be undone.
cdef struct Plan:
    Table end
    Step steps[MAX_STEPS]
    int length

cdef struct Plans:
    Plan items[MAX_PLANS]
    int length


cdef void find_plans(const Table* table, Plans* out) noexcept nogil
cdef bint is_steady(const Table* table, const Plan* plan) noexcept nogil

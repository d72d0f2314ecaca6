from .meter cimport Outcome
from .search cimport Search


cdef Outcome decide(Search* search) noexcept nogil

from .dice cimport Dice
from .table cimport Secret, Table


cdef int read_table(position, rules, Table* table) except -1
cdef int read_secret(position, Secret* secret) except -1
cdef void imagine(const Table* table, Dice* dice, Secret* secret) noexcept nogil

from .network cimport Network
from .plans cimport Plans
from .table cimport Secret, Table


cdef int judge(const Network* network, const Table* table) noexcept nogil
cdef bint next_choice(Table* table, const Secret* secret, Plans* plans) noexcept nogil
cdef int favourite(const Network* network, const Plans* plans) noexcept nogil
cdef bint play_out(const Network* network, Table table, const Secret* secret) noexcept nogil

# How the games through each table ended. Rival plans often lead to the same table, from where one
# sample always goes the same way.

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from .._kernel.state cimport COLUMNS, TALON_SIZE
from .dice cimport stir
from .drawing cimport comes_round
from .table cimport Table

cdef enum:
    CELLS = 1 << 15
    TALON_WORDS = TALON_SIZE // 8
    RESULT_BITS = 2

cdef enum Result:
    UNPLAYED
    DEFEAT
    VICTORY

# A cell:  | 63 key 2 | 1 Result 0 |   The newest entry wins.
cdef struct Memory:
    uint64_t cells[CELLS]


cdef inline uint64_t key_of(const Table* table, int sample) noexcept nogil:
    """Leaves out what cannot change the game: the order of columns, and draws that come round."""
    cdef uint64_t talon[TALON_WORDS]
    cdef int i, pointer = 0 if comes_round(table) and not table.unseen else table.pointer + 1
    cdef uint64_t key = stir(stir(table.anchors) + (sample * 32 + pointer) * 32 + table.recycles)
    memcpy(talon, table.talon, sizeof(talon))
    for i in range(TALON_WORDS):
        key = stir(key + talon[i])
    for i in range(COLUMNS):
        key += stir(table.runs[i] * 8 + table.depths[i])
    return stir(key + table.home) << RESULT_BITS


cdef inline Result recall(const Memory* memory, uint64_t key) noexcept nogil:
    cdef uint64_t rest = memory.cells[(key >> RESULT_BITS) % CELLS] ^ key
    return <Result>rest if rest <= VICTORY else UNPLAYED


cdef inline void remember(Memory* memory, uint64_t key, Result result) noexcept nogil:
    memory.cells[(key >> RESULT_BITS) % CELLS] = key | result

# How the games through each view ended. Rival plans often lead to the same view, from where one
# sample always goes the same way.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from ..core.state cimport COLUMNS
from ..core.stock cimport TALON_SIZE, comes_round
from .rng cimport mix
from .view cimport View

cdef enum:
    CELLS = 1 << 15
    TALON_WORDS = TALON_SIZE // 8

cdef struct Result:
    uint16_t score  # see race.pxd
    uint8_t cards  # at home in the end
    uint8_t is_played

cdef struct Cell:
    uint32_t check  # the upper half of the key
    Result result

cdef struct Cache:
    Cell cells[CELLS]  # the newest entry wins


cdef inline uint64_t key_of(const View* view, int sample) noexcept nogil:
    """Hash a view in one sample.

    The hash leaves out what cannot change the game: the order of columns, and draws that come
    round.
    """
    cdef uint64_t talon[TALON_WORDS]
    cdef bint any_pointer = comes_round(&view.stock) and not view.unseen
    cdef int i, pointer = 0 if any_pointer else view.stock.pointer + 1
    cdef uint64_t key = mix(mix(view.anchors) + (sample * 32 + pointer) * 32 + view.stock.recycles)
    memcpy(talon, view.talon, sizeof(talon))
    for i in range(TALON_WORDS):
        key = mix(key + talon[i])
    for i in range(COLUMNS):
        key += mix(view.runs[i] * 8 + view.depths[i])
    return mix(key + view.home)


cdef inline Result probe(const Cache* cache, uint64_t key) noexcept nogil:
    cdef Cell cell = cache.cells[key % CELLS]
    cell.result.is_played &= cell.check == key >> 32
    return cell.result


cdef inline void store(Cache* cache, uint64_t key, Result result) noexcept nogil:
    cache.cells[key % CELLS] = Cell(key >> 32, result)

# The limits on a search, and what it has spent of them.

from libc.stdint cimport int64_t, uint8_t
from libc.stdlib cimport calloc, free, realloc
from posix.time cimport CLOCK_MONOTONIC, clock_gettime, timespec

from .enums cimport Halt

cdef extern from * nogil:
    uint8_t _load "__atomic_load_n"(const uint8_t* cell, int order)
    int _RELAXED "__ATOMIC_RELAXED"
    void fetch_early "__builtin_prefetch"(const void* address)

cdef enum Outcome:
    LOST
    WON
    UNDECIDED

cdef enum:
    STATES_PER_LOOK = 1024  # between looks at the clock and the stop flag

cdef struct Meter:
    int64_t states
    int64_t max_states
    double deadline  # by now()
    size_t bytes_left
    const uint8_t* stop  # set by another thread
    Halt halt


cdef inline double now() noexcept nogil:
    cdef timespec time
    clock_gettime(CLOCK_MONOTONIC, &time)
    return time.tv_sec + time.tv_nsec * 1e-9


cdef inline void look_around(Meter* meter) noexcept nogil:
    """Halt if the stop flag is set or the time is up."""
    if _load(meter.stop, _RELAXED):
        meter.halt = Halt.STOPPED
    elif now() >= meter.deadline:
        meter.halt = Halt.TIME


cdef inline bint count_state(Meter* meter) noexcept nogil:
    """Whether the search may visit one more state."""
    if meter.states >= meter.max_states:
        meter.halt = Halt.STATES
    elif meter.states % STATES_PER_LOOK == 0:
        look_around(meter)
    if meter.halt:
        return False
    meter.states += 1
    return True


cdef inline void* claim(Meter* meter, size_t size) noexcept nogil:
    """Zeroed memory, or NULL if the cap or the system refuses it."""
    cdef void* block = calloc(size, 1) if size <= meter.bytes_left else NULL
    if block:
        meter.bytes_left -= size
    return block


cdef inline void* enlarge(Meter* meter, void* block, size_t size, size_t extra) noexcept nogil:
    """The block with `extra` more bytes, or NULL, in which case the old block stands."""
    block = realloc(block, size + extra) if extra <= meter.bytes_left else NULL
    if block:
        meter.bytes_left -= extra
    return block


cdef inline void release(Meter* meter, void* block, size_t size) noexcept nogil:
    if block:
        free(block)
        meter.bytes_left += size

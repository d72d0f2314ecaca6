# The limits on a search, and what it has spent of them.

from libc.stdint cimport INT64_MAX, int64_t, uint8_t
from libc.stdlib cimport calloc, free, realloc
from posix.time cimport CLOCK_MONOTONIC, clock_gettime, timespec

from .enums cimport Halt

cdef extern from * nogil:
    uint8_t _load "__atomic_load_n"(const uint8_t* cell, int order)
    int _RELAXED "__ATOMIC_RELAXED"
    void prefetch_address "__builtin_prefetch"(const void* address)

cdef enum Outcome:
    LOST
    WON
    UNDECIDED

cdef enum:
    STATES_PER_CHECK = 1024  # between looks at the clock and the stop flag

cdef struct Limits:
    int64_t states
    int64_t max_states
    double deadline  # by now()
    size_t bytes_left
    const uint8_t* stop  # the stop flag, which another thread sets
    Halt halt


cdef inline double now() noexcept nogil:
    cdef timespec time
    clock_gettime(CLOCK_MONOTONIC, &time)
    return time.tv_sec + time.tv_nsec * 1e-9


cdef inline void check_clock(Limits* limits) noexcept nogil:
    """Halt if the stop flag is set or the time is up."""
    if _load(limits.stop, _RELAXED):
        limits.halt = Halt.STOPPED
    elif now() >= limits.deadline:
        limits.halt = Halt.TIME


cdef inline bint count_state(Limits* limits) noexcept nogil:
    """Whether the search may visit one more state."""
    if limits.states >= limits.max_states:
        limits.halt = Halt.STATES
    elif limits.states % STATES_PER_CHECK == 0:
        check_clock(limits)
    if limits.halt:
        return False
    limits.states += 1
    return True


cdef inline void* allocate(Limits* limits, size_t size) noexcept nogil:
    """Zeroed memory, or NULL if the cap or the system refuses it."""
    cdef void* block = calloc(size, 1) if size <= limits.bytes_left else NULL
    if block:
        limits.bytes_left -= size
    return block


cdef inline void* reallocate(Limits* limits, void* block, size_t size, size_t extra) noexcept nogil:
    """The block with `extra` more bytes, or NULL, in which case the old block stands."""
    block = realloc(block, size + extra) if extra <= limits.bytes_left else NULL
    if block:
        limits.bytes_left -= extra
    return block


cdef inline void release(Limits* limits, void* block, size_t size) noexcept nogil:
    if block:
        free(block)
        limits.bytes_left += size


cdef inline Limits read_limits(budget) except *:
    """Read a Budget. The result points into its stop flag, so the Budget must outlive it."""
    cdef bytearray stop = budget.stop.cell
    return Limits(
        states=0,
        max_states=INT64_MAX if budget.states is None else min(budget.states, INT64_MAX),
        deadline=now() + budget.seconds,
        bytes_left=budget.memory_bytes,
        stop=<uint8_t*><char*>stop,
        halt=Halt.NONE,
    )

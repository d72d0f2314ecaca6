# From a Budget in Python to the Meter that a search watches.

from libc.stdint cimport INT64_MAX, uint8_t

from .enums cimport Halt
from .meter cimport Meter, now


cdef inline Meter meter_for(budget) except *:
    """The meter points into the budget's stop flag, so the budget must outlive it."""
    cdef bytearray stop = budget.stop.cell
    return Meter(
        states=0,
        max_states=INT64_MAX if budget.states is None else min(budget.states, INT64_MAX),
        deadline=now() + budget.seconds,
        bytes_left=budget.memory_bytes,
        stop=<uint8_t*><char*>stop,
        halt=Halt.NONE,
    )

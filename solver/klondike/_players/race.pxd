from libc.stdint cimport uint8_t

from .._kernel.meter cimport Meter
from .dice cimport Dice
from .memory cimport Memory
from .network cimport Network
from .table cimport Table

cdef struct Runner:
    Table table
    int promise
    uint8_t* results  # a Result for each sample; they outlast the race
    int wins
    int games
    bint dropped

cdef struct Race:
    const Network* network
    const Table* start  # says where the unseen cards lie
    Memory* memory
    Dice dice
    Runner* runners
    int count
    int least  # samples, even if one runner is left
    int most
    bint drops  # whether runners that fall behind are dropped


cdef void run_race(Race* race, Meter* meter) noexcept nogil

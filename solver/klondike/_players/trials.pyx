"""Tries plans on imagined layouts of the hidden cards."""

from libc.stdint cimport INT64_MAX, uint8_t, uint64_t
from libc.stdlib cimport calloc, free

from .._kernel.cards cimport card_at, size
from .._kernel.layout cimport card_object
from .._kernel.meter cimport RUNNING, Meter, count_state, now
from .careful cimport judge, play_out
from .dice cimport Dice
from .network cimport Network
from .plans cimport Plan, Plans, find_plans, is_steady
from .seating cimport imagine, read_table
from .table cimport HOME, UNSEEN, Secret, Table, hidden_cards

cdef struct Trial:
    Table table
    int wins


cdef class Trials:
    """Some tables that one position leads to, all played out on the same layouts."""

    cdef bytes weights
    cdef object rules
    cdef Table start
    cdef list tables  # as bytes

    def __init__(self, game, bytes weights not None):
        if len(weights) != sizeof(Network):
            raise ValueError("the weights do not fit the network")
        self.weights, self.rules, self.tables = weights, game.rules, []
        read_table(game.position, game.rules, &self.start)

    def add_plans(self):
        """Add the end of each steady plan. Returns (promise, steps) for each.

        A step is (card, column or None for home). A plan to draw an unseen card has none.
        """
        cdef Plans plans
        cdef Plan* plan
        cdef list found = []
        find_plans(&self.start, &plans)
        for i in range(plans.length):
            plan = &plans.items[i]
            table = (<char*>&plan.end)[:sizeof(Table)]
            if is_steady(&self.start, plan):
                self.tables.append(table)
                found.append((judge(<Network*><char*>self.weights, &plan.end), _steps(plan)))
        return found

    def add_position(self, position, bint looking=False):
        """Add a position that a play leads to or, if `looking`, the drawing of an unseen card."""
        cdef Table table
        read_table(position, self.rules, &table)
        table.looking = looking
        self.tables.append((<char*>&table)[:sizeof(Table)])

    def run(self, uint64_t seed, int samples, budget):
        """Returns (layouts tried, each table's wins). One layout is tried whatever the budget."""
        cdef list distinct = list(dict.fromkeys(self.tables))
        cdef int count = len(distinct)
        cdef const Network* network = <Network*><char*>self.weights
        cdef bytearray stop = budget.stop.cell
        cdef Meter meter = Meter(
            0, INT64_MAX, now() + budget.seconds, 0, <uint8_t*><char*>stop, RUNNING
        )
        cdef Trial* trials = <Trial*>calloc(count + 1, sizeof(Trial))
        if not trials:
            raise MemoryError
        try:
            for i, table in enumerate(distinct):
                trials[i].table = (<Table*><char*>table)[0]
            with nogil:
                samples = _sample(network, &self.start, trials, count, seed, samples, &meter)
            wins = {table: trials[i].wins for i, table in enumerate(distinct)}
        finally:
            free(trials)
        return samples, [wins[table] for table in self.tables]


cdef list _steps(Plan* plan):
    return [
        (card_object(card_at(step.card)), None if step.target == HOME else step.target)
        for step in plan.steps[:plan.length]
        if step.card != UNSEEN
    ]


cdef int _sample(
    const Network* network,
    const Table* start,
    Trial* trials,
    int count,
    Dice dice,
    int samples,
    Meter* meter,
) noexcept nogil:
    cdef Secret secret
    cdef int i, done = 0
    cdef int worth = 1 if size(hidden_cards(start)) > 1 else samples  # all layouts are the same
    while done < samples:
        imagine(start, &dice, &secret)
        for i in range(count):
            trials[i].wins += worth * play_out(network, trials[i].table, &secret)
        done += worth
        meter.states = 0  # makes it look at the clock
        if not count_state(meter):
            break
    return done

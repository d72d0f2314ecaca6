"""The way into the careful player from Python."""

from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport calloc, free

from .._kernel.budget cimport meter_for
from .._kernel.cards cimport card_at
from .._kernel.layout cimport card_object
from .._kernel.meter cimport Meter
from .careful cimport judge, think
from .drawing cimport comes_round
from .memory cimport Memory
from .network cimport Network
from .plans cimport Plan, Plans, find_plans, is_steady
from .race cimport Race, Runner, run_race
from .seating cimport read_table
from .table cimport HOME, UNSEEN, Table


cdef class Trials:
    """Games on layouts of one position's unseen cards. An `end` is a Table as bytes."""

    cdef bytes weights
    cdef const Network* network
    cdef object rules
    cdef Table start
    cdef uint64_t seed
    cdef int samples
    cdef dict results
    cdef Memory memory

    def __init__(self, game, bytes weights not None, uint64_t seed, int samples):
        if len(weights) != sizeof(Network):
            raise ValueError("the weights do not fit the network")
        self.weights, self.network = weights, <Network*><char*>weights
        self.rules, self.seed, self.samples, self.results = game.rules, seed, samples, {}
        read_table(game.position, game.rules, &self.start)

    def plans(self, position):
        """(steps, end, promise) for each steady plan.

        A step is (card, column or None for home). The plan to draw an unseen card has none.
        """
        cdef Table table
        cdef Plans plans
        cdef Plan* plan
        cdef list found = []
        read_table(position, self.rules, &table)
        find_plans(&table, &plans)
        for i in range(plans.length):
            plan = &plans.items[i]
            if is_steady(&table, plan):
                found.append((_steps(plan), _bytes(&plan.end), judge(self.network, &plan.end)))
        return found

    def end_at(self, position, bint looking=False):
        """The end of a play or, if `looking`, of drawing an unseen card."""
        cdef Table table
        read_table(position, self.rules, &table)
        table.looking = looking
        return _bytes(&table)

    def play(self, list ends, int least, budget, bint racing=False):
        """(games, wins, promise) for each end. Each gets `least` games, unless they are racing."""
        cdef list thoughts = [self._think(end) for end in ends]
        cdef dict promises = dict(sorted(thoughts))
        cdef Race race = Race(
            network=self.network,
            start=&self.start,
            memory=&self.memory,
            dice=self.seed,
            runners=NULL,
            count=len(promises),
            least=least,
            most=self.samples if racing else least,
            drops=racing,
        )
        race.runners = <Runner*>calloc(race.count + 1, sizeof(Runner))
        if not race.runners:
            raise MemoryError
        try:
            records = self._run(&race, promises, budget)
        finally:
            free(race.runners)
        return [records[table] for table, _ in thoughts]

    cdef tuple _think(self, bytes end):
        """What follows before the next unseen card is the same in every sample."""
        cdef Table table = (<Table*><char*>end)[0]
        cdef int promise = think(self.network, &table)
        if comes_round(&table) and not table.unseen:
            table.pointer = 0
        return _bytes(&table), promise

    cdef dict _run(self, Race* race, dict promises, budget):
        cdef bytearray results
        cdef Meter meter = meter_for(budget)
        if not 0 < race.least <= self.samples:
            raise ValueError("more games than samples, or none")
        for i, (table, promise) in enumerate(promises.items()):
            results = self.results.setdefault(table, bytearray(self.samples))
            race.runners[i].table = (<Table*><char*>table)[0]
            race.runners[i].promise = promise
            race.runners[i].results = <uint8_t*><char*>results
        with nogil:
            run_race(race, &meter)
        return {
            table: (race.runners[i].games, race.runners[i].wins, race.runners[i].promise)
            for i, table in enumerate(promises)
        }


cdef bytes _bytes(const Table* table):
    return (<char*>table)[:sizeof(Table)]


cdef list _steps(Plan* plan):
    return [
        (card_object(card_at(step.card)), None if step.target == HOME else step.target)
        for step in plan.steps[:plan.length]
        if step.card != UNSEEN
    ]

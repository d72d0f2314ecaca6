"""Fits the careful player's network to its own games, by TD(lambda) (Sutton 1988).

In these games the player does not think ahead: that would be slower, and teaches no more.
"""

from libc.math cimport expf
from libc.stdint cimport int16_t, uint64_t

from .._kernel.cards cimport CARD_COUNT, card_at
from .._kernel.state cimport TALON_SIZE
from .careful cimport LOST, get_ready, judge
from .dice cimport Dice, below
from .features cimport FEATURES, Features, describe
from .network cimport ONE, UNITS, Network, excite, promise
from .plans cimport Plans, find_plans
from .seating cimport imagine, read_table
from .table cimport Secret, Table, is_won

cdef enum:
    MAX_CHOICES = 2 * CARD_COUNT  # each takes a card from its pile or shows one in the talon
    WHIM = 32  # one choice in so many is random, so that poor plans are learnt to be poor

cdef float LAMBDA = 0.4
cdef int OUTPUT_DAMPING = 8  # the output weights learn so many times slower than the rest

cdef struct Choice:
    Features features
    float chance  # of winning after it, as the network saw it
    float best_chance  # ... and after the favourite plan
    bint was_whim


cdef class Trainer:
    cdef Network network
    cdef float inputs[FEATURES][UNITS]  # the weights before rounding
    cdef float outputs[UNITS]
    cdef Dice dice

    def __init__(self, uint64_t seed):
        cdef int feature, unit
        self.dice = seed
        for unit in range(UNITS):
            self.outputs[unit] = 0.3 if unit % 2 else -0.3
            self.network.outputs[unit] = _round(self.outputs[unit])
            for feature in range(FEATURES):
                self.inputs[feature][unit] = (below(&self.dice, 2001) - 900) * 3e-5
                self.network.inputs[feature][unit] = _round(self.inputs[feature][unit])

    def weights(self):
        """In this machine's byte order."""
        return (<char*>&self.network)[:sizeof(Network)]

    def train(self, blank, rules, bint stock_known, int games, float rate):
        """Learn from random deals of `blank`, an opening of nothing but ??. Returns the wins."""
        cdef Table start
        cdef int wins = 0
        read_table(blank, rules, &start)
        with nogil:
            for _ in range(games):
                wins += self._play(start, stock_known, rate)
        return wins

    cdef bint _play(self, Table table, bint stock_known, float rate) noexcept nogil:
        cdef Choice choices[MAX_CHOICES]
        cdef Secret secret
        cdef Plans plans
        cdef int count = 0
        imagine(&table, &self.dice, &secret)
        if stock_known:
            _show_stock(&table, &secret)
        while get_ready(&table, &secret):
            find_plans(&table, &plans)
            if not plans.length:
                break
            table = plans.items[self._choose(&plans, &choices[count])].end
            count += 1
        self._learn(choices, count, is_won(&table), rate)
        return is_won(&table)

    cdef int _choose(self, const Plans* plans, Choice* choice) noexcept nogil:
        cdef int chosen = _favourite(&self.network, plans)
        choice.chance = choice.best_chance = self._chance(&plans.items[chosen].end, choice)
        choice.was_whim = plans.length > 1 and not below(&self.dice, WHIM)
        if choice.was_whim:
            chosen = below(&self.dice, plans.length)
            choice.chance = self._chance(&plans.items[chosen].end, choice)
        return chosen

    cdef float _chance(self, const Table* table, Choice* choice) noexcept nogil:
        describe(table, &choice.features)
        return _logistic(promise(&self.network, &choice.features) / <float>(ONE * ONE))

    cdef void _learn(
        self, const Choice* choices, int count, float target, float rate
    ) noexcept nogil:
        cdef const Choice* choice
        cdef int i
        for i in range(count - 1, -1, -1):
            choice = &choices[i]
            self._nudge(&choice.features, rate * (target - choice.chance))
            if choice.was_whim:
                target = choice.best_chance
            else:
                target = LAMBDA * target + (1 - LAMBDA) * choice.chance

    cdef void _nudge(self, const Features* features, float step) noexcept nogil:
        cdef int16_t units[UNITS]
        cdef float changes[UNITS]
        cdef int i, unit, feature
        excite(&self.network, features, units)
        for unit in range(UNITS):
            changes[unit] = step * self.outputs[unit] if units[unit] else 0
            self.outputs[unit] += step * units[unit] / ONE / OUTPUT_DAMPING
            self.network.outputs[unit] = _round(self.outputs[unit])
        for i in range(features.length):
            feature = features.active[i]
            for unit in range(UNITS):
                self.inputs[feature][unit] += changes[unit]
                self.network.inputs[feature][unit] = _round(self.inputs[feature][unit])


cdef int _favourite(const Network* network, const Plans* plans) noexcept nogil:
    cdef int i, score, best = 0, best_score = LOST
    for i in range(plans.length):
        score = judge(network, &plans.items[i].end)
        if score > best_score:
            best, best_score = i, score
    return best


cdef inline int16_t _round(float weight) noexcept nogil:
    return <int16_t><int>(weight * ONE)


cdef inline float _logistic(float odds) noexcept nogil:
    return 1 / (1 + expf(-odds))


cdef void _show_stock(Table* table, const Secret* secret) noexcept nogil:
    cdef int place
    for place in range(TALON_SIZE):
        table.talon[place] = secret.talon[place]
        table.unplayed |= card_at(secret.talon[place])
    table.unseen = 0

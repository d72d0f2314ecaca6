"""Plays tables out on the same sampled layouts, dropping those that fall clearly behind."""

from libc.math cimport sqrt
from libc.stdint cimport uint64_t

from .._kernel.cards cimport size
from .._kernel.meter cimport look_around
from .careful cimport LOST, MAX_TURNS, get_ready, think
from .memory cimport DEFEAT, UNPLAYED, VICTORY, Result, key_of, recall, remember
from .network cimport ONE
from .seating cimport imagine
from .table cimport Secret, hidden_cards

cdef enum:
    FIRST_CHECK = 8  # samples
    PRIOR_GAMES = 48  # what the network's opinion counts for
    PRIOR_SPLITS = 5  # games that only one of two runners wins, assumed before any is played
    INDIFFERENCE = 100  # a lead of one game in so many is not worth finding
    GAMES_PER_SAMPLE = 4  # a race is called for the leader after so many times `most` games
    ODDS_ONE = 64  # log-odds of 1, in the units of `_score`
    ODDS_BEND = 100  # where that function's curve flattens


cdef void run_race(Race* race, Meter* meter) noexcept nogil:
    """Only time and the stop flag can cut it short, and not before one sample is played."""
    cdef Secret secret
    cdef int i, done = 0, games = 0, left = race.count, check = FIRST_CHECK
    cdef bint is_sure = size(hidden_cards(race.start)) <= 1  # so that all layouts are the same
    while done < (race.most if left > 1 else race.least):
        imagine(race.start, &race.dice, &secret)
        for i in range(race.count):
            if not race.runners[i].dropped:
                _play(race, &race.runners[i], &secret, is_sure)
        done += 1
        games += left
        if race.drops and not is_sure and done == check:
            left = _drop_stragglers(race, games >= GAMES_PER_SAMPLE * race.most)
            check += check // 4
        look_around(meter)
        if meter.halt:
            return


cdef inline void _play(
    Race* race, Runner* runner, const Secret* secret, bint is_sure
) noexcept nogil:
    cdef uint8_t* result = &runner.results[runner.games]
    if runner.promise == LOST:
        result[0] = DEFEAT
    elif runner.games and is_sure:
        result[0] = runner.results[0]
    elif result[0] == UNPLAYED:
        result[0] = _play_out(race, runner.table, secret, runner.games)
    runner.wins += result[0] == VICTORY
    runner.games += 1


cdef Result _play_out(Race* race, Table table, const Secret* secret, int sample) noexcept nogil:
    cdef uint64_t keys[MAX_TURNS]
    cdef Result result = UNPLAYED
    cdef int turn, turns = 0
    while not result and get_ready(&table, secret):
        keys[turns] = key_of(&table, sample)
        result = recall(race.memory, keys[turns])
        turns += 1
        if not result and think(race.network, &table) == LOST:
            result = DEFEAT
    result = result or VICTORY
    for turn in range(turns):
        remember(race.memory, keys[turn], result)
    return result


cdef int _drop_stragglers(Race* race, bint is_called) noexcept nogil:
    """Returns how many are left."""
    cdef Runner* leader = NULL
    cdef Runner* runner
    cdef int i, left = 0
    for i in range(race.count):
        runner = &race.runners[i]
        if not runner.dropped and (not leader or _is_ahead(runner, leader)):
            leader = runner
    for i in range(race.count):
        runner = &race.runners[i]
        if not runner.dropped and runner != leader:
            runner.dropped = is_called or _is_clearly_behind(runner, leader)
        left += not runner.dropped
    return left


cdef inline bint _is_ahead(const Runner* one, const Runner* other) noexcept nogil:
    cdef int lead = _score(one) - _score(other)
    return lead > 0 or (lead == 0 and one.promise > other.promise)


cdef inline bint _is_clearly_behind(const Runner* runner, const Runner* leader) noexcept nogil:
    """By 1.5 standard errors. Only games that one wins and the other loses add to the error."""
    cdef long long lead = _score(leader) - _score(runner) + runner.games // INDIFFERENCE
    cdef int i, splits = PRIOR_SPLITS
    for i in range(runner.games):
        splits += runner.results[i] != leader.results[i]
    return 4 * lead * lead > 9 * splits


cdef inline int _score(const Runner* runner) noexcept nogil:
    """Its wins, with the network's opinion counted as further games.

    The curve stands in for the logistic, whose last digits differ between machines.
    """
    cdef long long odds = runner.promise // (ONE * ONE // ODDS_ONE)
    cdef long long scale = <long long>sqrt(odds * odds + ODDS_BEND * ODDS_BEND)
    return runner.wins + PRIOR_GAMES * (odds + scale) // (2 * scale)

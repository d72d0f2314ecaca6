"""The careful player, who remembers the stock and follows the plan that looks most promising."""

from libc.limits cimport INT_MAX, INT_MIN

from .._kernel.cards cimport Cards, lowest, next_home
from .drawing cimport Reach, comes_round, draw_to, move_card, reach_of
from .features cimport Features, describe
from .network cimport promise
from .plans cimport find_plans
from .table cimport HOME, free_cards, is_won, reveal, settled_ranks


cdef bint play_out(const Network* network, Table table, const Secret* secret) noexcept nogil:
    """Whether the player wins."""
    cdef Plans plans
    while next_choice(&table, secret, &plans):
        table = plans.items[favourite(network, &plans)].end
    return is_won(&table)


cdef int judge(const Network* network, const Table* table) noexcept nogil:
    cdef Features features
    if is_won(table):
        return INT_MAX
    describe(table, &features)
    return promise(network, &features)


cdef int favourite(const Network* network, const Plans* plans) noexcept nogil:
    cdef int i, score, best = 0, best_score = INT_MIN
    if plans.length > 1:
        for i in range(plans.length):
            score = judge(network, &plans.items[i].end)
            if score > best_score:
                best, best_score = i, score
    return best


cdef bint next_choice(Table* table, const Secret* secret, Plans* plans) noexcept nogil:
    """Make the moves that cannot do harm, and then find the plans. False if the game is over."""
    reveal(table, secret)
    while not is_won(table):
        if not _put_away(table) and not _look_for_free(table):
            find_plans(table, plans)
            return plans.length > 0
        reveal(table, secret)
    return False


cdef inline bint _put_away(Table* table) noexcept nogil:
    cdef Cards cards = next_home(table.home) & (table.tops | free_cards(table))
    cards &= settled_ranks(table)
    if cards:
        move_card(table, lowest(cards), HOME)
    return cards != 0


cdef inline bint _look_for_free(Table* table) noexcept nogil:
    cdef Reach reach
    if not table.unseen or not comes_round(table):
        return False
    reach = reach_of(table)
    if reach.unseen_at:
        draw_to(table, reach.unseen_at)
        table.looking = True
    return table.looking

# The moves that a way forward costs a player, beyond those that any win takes.
#
# Every card must go home, so that is free. Every card of the talon must be drawn to some time, so
# taking one earns back the draws that this usually needs.

from ..core.cards cimport Cards, card_at
from ..core.stock cimport draws_to
from .careful cimport NO_VIEW, Lookahead
from .make_move cimport move_card, stop_for
from .plans cimport Plan
from .view cimport HOME, UNSEEN, View

cdef enum:
    USUAL_DRAWS = 2
    RETURN_EFFORT = 4  # more than the move that sends it home again: people dislike it


cdef inline int plan_effort(View view, const Plan* plan) noexcept nogil:
    cdef Cards card
    cdef int i, effort = 0
    if plan.plays[0].card == UNSEEN:
        return 0
    for i in range(plan.length):
        card = card_at(plan.plays[i].card)
        if card & view.unplayed:
            effort += draws_to(&view.stock, stop_for(&view, card)) - USUAL_DRAWS
        effort += (plan.plays[i].target != HOME) + RETURN_EFFORT * (card & view.home != 0)
        move_card(&view, card, plan.plays[i].target)
    return effort


cdef inline int lookahead_effort(const View* start, const Lookahead* ahead) noexcept nogil:
    """The effort of the plans that the player goes on with, and of the draws to them."""
    cdef const View* before
    cdef const View* after
    cdef int effort = 0, at = ahead.chosen
    while at != NO_VIEW:
        after, at = &ahead.views[at], ahead.parents[at]
        before = start if at == NO_VIEW else &ahead.views[at]
        effort += after.home == before.home
        if after.stock.size < before.stock.size:
            effort += draws_to(&before.stock, after.stock.pointer + 1) - USUAL_DRAWS
    return effort

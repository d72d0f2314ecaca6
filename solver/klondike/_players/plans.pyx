"""The ways in which a careful player makes progress.

A plan moves an anchor, takes a card from the talon, or draws to an unseen card. Everything else
(sending a card home, bringing it back, a run's hop, taking a free card) can wait, and so is done
only to make way. Each way is found by working back from the goal; rare ones are missed.
"""

from libc.string cimport memcmp

from .._kernel.cards cimport (
    KINGS,
    Cards,
    card_at,
    children,
    highest,
    index_of,
    lowest,
    next_home,
    pairs_with_any,
    parents,
    suit_below,
    suit_from,
    twins,
)
from .drawing cimport Reach, draw_to, move_card, reach_of
from .table cimport (
    HOME,
    UNSEEN,
    column_of,
    empty_column,
    free_cards,
    layable_cards,
    sendable_cards,
    settled_ranks,
)

cdef enum:
    FUEL = 24  # attempts to uncover or fetch a card, for one plan
    CHOICES = 2  # between twins that are tried both ways, for one goal

cdef struct Planner:
    Plan* plan
    Cards sendable  # these two are quick filters, which may hold too much
    Cards layable
    int fuel
    int taste  # bit n says which twin the nth choice takes
    int choices  # made so far


cdef void find_plans(const Table* table, Plans* out) noexcept nogil:
    cdef Planner planner
    cdef Reach reach = Reach(0, 0, 0)
    cdef Cards free = free_cards(table)
    cdef Cards goals
    if not free:
        reach = reach_of(table)
    goals = table.anchors | reach.now | reach.later
    planner.sendable = sendable_cards(table)
    planner.layable = layable_cards(table, planner.sendable, free | _returnable(table))
    out.length = 0
    if reach.unseen_at:
        _plan_look(table, reach.unseen_at, out)
    _plan_each(&planner, table, goals & next_home(planner.sendable), True, out)
    _plan_each(&planner, table, goals & planner.layable, False, out)


cdef bint is_steady(const Table* table, const Plan* plan) noexcept nogil:
    """Whether a player who starts on the plan and looks again finds a shorter one to its end."""
    cdef Cards card = card_at(plan.steps[0].card)
    cdef Table after = table[0]
    cdef Plans rest
    cdef int i
    if plan.length == 1 or card & table.unplayed:
        return True
    move_card(&after, card, plan.steps[0].target)
    find_plans(&after, &rest)
    for i in range(rest.length):
        if (
            rest.items[i].length < plan.length
            and memcmp(&rest.items[i].end, &plan.end, sizeof(Table)) == 0
            and is_steady(&after, &rest.items[i])
        ):
            return True
    return False


cdef inline Cards _returnable(const Table* table) noexcept nogil:
    return table.home & ~settled_ranks(table) if table.cards_return else 0


cdef void _plan_look(const Table* table, int pointer, Plans* out) noexcept nogil:
    cdef Plan* plan = &out.items[out.length]
    plan.end = table[0]
    draw_to(&plan.end, pointer)
    plan.end.looking = True
    plan.steps[0] = Step(UNSEEN, 0)
    plan.length = 1
    out.length += 1


cdef void _plan_each(
    Planner* planner, const Table* table, Cards goals, bint home, Plans* out
) noexcept nogil:
    cdef int tastes
    while goals:
        planner.taste, tastes = 0, 1
        while planner.taste < tastes and out.length < MAX_PLANS:
            planner.plan = &out.items[out.length]
            planner.plan.end = table[0]
            planner.plan.length = 0
            planner.fuel = FUEL
            planner.choices = 0
            out.length += _send(planner, lowest(goals)) if home else _lay(planner, lowest(goals))
            tastes = max(tastes, 1 << min(planner.choices, CHOICES))
            planner.taste += 1
        goals &= goals - 1


# Each function below returns whether it did its job. If not, it may have spoilt the plan.

cdef inline bint _step(Planner* planner, Cards card, int target) noexcept nogil:
    cdef Plan* plan = planner.plan
    if plan.length == MAX_STEPS:
        return False
    move_card(&plan.end, card, target)
    plan.steps[plan.length] = Step(index_of(card), target)
    plan.length += 1
    return True


cdef bint _send(Planner* planner, Cards card) noexcept nogil:
    """Send a card home, after the lower ones of its suit."""
    cdef Table* table = &planner.plan.end
    cdef Cards waiting = (suit_below(card) & ~table.home) | card
    cdef Cards first
    if waiting & ~card & ~planner.sendable:
        return False
    while waiting:
        first = lowest(waiting)
        waiting ^= first
        if first & table.face_up & ~table.tops and not _uncover(planner, first):
            return False
        if not first & next_home(table.home) or not _step(planner, first, HOME):
            return False
    return True


cdef bint _lay(Planner* planner, Cards card) noexcept nogil:
    """Lay a card on the tableau."""
    cdef Table* table = &planner.plan.end
    cdef Cards pair = parents(pairs_with_any(card))
    cdef Cards ready = pair & table.tops
    cdef Cards parent
    cdef int column
    if card & KINGS:
        column = empty_column(table)
        return column >= 0 and _step(planner, card, column)
    if ready:
        parent = _choose(planner, pair) if ready == pair and not table.partial_runs else ready
        return _step(planner, card, column_of(table, lowest(parent)))
    pair &= table.face_up | (planner.layable & (free_cards(table) | _returnable(table)))
    if not pair:
        return False
    parent = _choose(planner, pair) if pair & (pair - 1) else pair
    return _try_on(planner, card, parent) or (
        pair != parent and _try_on(planner, card, pair ^ parent)
    )


cdef inline Cards _choose(Planner* planner, Cards pair) noexcept nogil:
    cdef bint second = (planner.taste >> planner.choices) & 1
    planner.choices = min(planner.choices + 1, CHOICES)
    return highest(pair) if second else lowest(pair)


cdef bint _try_on(Planner* planner, Cards card, Cards parent) noexcept nogil:
    """Lay a card on a parent that may have to be cleared or fetched. Failing spoils nothing."""
    cdef Plan* plan = planner.plan
    cdef Table before = plan.end
    cdef int length = plan.length
    if (
        _offer(planner, parent)
        and parent & plan.end.tops
        and _may_move(&before, &plan.end, card)
        and _step(planner, card, column_of(&plan.end, parent))
    ):
        return True
    plan.end, plan.length = before, length
    return False


cdef inline bint _may_move(const Table* before, const Table* table, Cards card) noexcept nogil:
    """Whether a card can still be laid, after the steps that made a place for it."""
    if card & before.face_up:
        return card & (table.face_up if table.partial_runs else table.tops | table.anchors) != 0
    if card & before.home:
        return suit_from(card) & table.home == card
    return card & table.unplayed != 0


cdef bint _offer(Planner* planner, Cards parent) noexcept nogil:
    """Put a card at the end of a column, by clearing it or by fetching it."""
    cdef Table* table = &planner.plan.end
    if parent & table.tops:
        return True
    planner.fuel -= 1
    if planner.fuel < 0:
        return False
    if parent & table.face_up:
        return _send_child(planner, parent)
    if not parent & planner.layable & (free_cards(table) | _returnable(table)):
        return False
    while parent & table.home:
        if not _lay(planner, highest(suit_from(parent) & table.home)):
            return False
    return parent & table.face_up != 0 or _lay(planner, parent)


cdef bint _uncover(Planner* planner, Cards card) noexcept nogil:
    """Move what lies on a card: to its twin if that is ready, or else home, or else to the twin."""
    cdef Plan* plan = planner.plan
    cdef Table before = plan.end
    cdef int length = plan.length
    cdef Cards child = _child(&plan.end, card)
    cdef bint may_hop = plan.end.partial_runs or child & plan.end.tops
    planner.fuel -= 1
    if planner.fuel < 0:
        return False
    if not (may_hop and twins(card) & plan.end.tops):
        if _send_child(planner, card) and card & plan.end.tops:
            return True
        plan.end, plan.length = before, length
    if not may_hop and not (_uncover(planner, child) and child & plan.end.tops):
        return False
    return _try_on(planner, child, twins(card)) and card & plan.end.tops != 0


cdef inline bint _send_child(Planner* planner, Cards card) noexcept nogil:
    cdef Cards child = _child(&planner.plan.end, card)
    return child & planner.sendable != 0 and _send(planner, child)


cdef inline Cards _child(const Table* table, Cards card) noexcept nogil:
    return table.runs[column_of(table, card)] & children(pairs_with_any(card))

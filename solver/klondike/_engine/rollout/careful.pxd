# The careful player, who remembers what it has seen and looks ahead to the next unseen card.
#
# Until such a card is shown nothing is left to chance, so the player may try plans and take them
# back. It always goes on from the view that its network values most.

from libc.stdint cimport uint64_t

from ..core.cards cimport Cards, lowest, next_home, size
from ..core.stock cimport comes_round, draw_to
from .features cimport Features, describe
from .make_move cimport Reach, move_card, reach_of
from .network cimport ONE, Network, evaluate
from .plans cimport MAX_PLANS, Plans, find_plans
from .rng cimport mix
from .view cimport (
    HOME,
    Layout,
    View,
    free_cards,
    is_won,
    reveal,
    settled_ranks,
    shows_hidden,
    turn_named,
)

cdef enum:
    WON = 1 << 30  # as a value
    LOST = -WON
    MAX_TURNS = 80  # each lifts one of 28 dealt cards, or shows or takes one of 24 in the talon
    MAX_VIEWS = 256
    NO_VIEW = -1
    CURIOSITY = ONE * ONE // 6  # added to the priority of a view that shows an unseen card

cdef struct Player:
    const Network* network
    Layout named  # the face-down cards that it knows; the others are UNSEEN
    bint knows_any

# A best-first search. Its views are the ends of plans.
cdef struct Lookahead:
    View views[MAX_VIEWS]
    uint64_t keys[MAX_VIEWS]
    int values[MAX_VIEWS]
    int priorities[MAX_VIEWS]  # LOST once the view's plans have been tried
    int parents[MAX_VIEWS]  # NO_VIEW for a plan from the start
    int best_next[MAX_VIEWS]  # the value of the best of the view's plans, once tried
    int length
    int chosen  # the view that the player goes on to, or NO_VIEW


cdef inline bint get_ready(View* view, const Layout* layout) noexcept nogil:
    """See what is new, and make the moves that cannot do harm. False if the game is won."""
    reveal(view, layout)
    while not is_won(view):
        _settle(view)
        if not shows_hidden(view):
            return not is_won(view)
        reveal(view, layout)
    return False


cdef inline int judge(const Network* network, const View* view) noexcept nogil:
    cdef Features features
    if is_won(view):
        return WON
    describe(view, &features)
    return evaluate(network, &features)


cdef inline int think(const Player* player, View* view, Lookahead* ahead) noexcept nogil:
    """Play on to the next unseen card, or as far as `ahead` holds. Returns the value there.

    If no such card can be shown that is LOST, and the view is the one with most cards to send home.
    """
    cdef View start
    cdef int best = NO_VIEW
    ahead.length, ahead.chosen = 0, NO_VIEW
    if _carry_on(player, view):
        return judge(player.network, view)
    start = view[0]
    while True:
        _try_plans(player, view, best, ahead)
        best = ahead.chosen = _best_open(ahead)
        if best == NO_VIEW:
            view[0] = _fullest(&start, ahead)[0]
            return LOST
        view[0] = ahead.views[best]
        if _carry_on(player, view) or ahead.length > MAX_VIEWS - MAX_PLANS:
            return ahead.values[best]
        ahead.priorities[best] = LOST


cdef inline bint _carry_on(const Player* player, View* view) noexcept nogil:
    """Make the moves that take no choice. True if they show an unseen card, or win."""
    if player.knows_any:
        turn_named(view, &player.named)
    _settle(view)
    while player.knows_any and turn_named(view, &player.named):
        _settle(view)
    return shows_hidden(view) or is_won(view)


cdef inline void _try_plans(
    const Player* player, const View* view, int parent, Lookahead* ahead
) noexcept nogil:
    cdef Plans plans
    cdef View* end
    cdef uint64_t key
    cdef int i, at, best = LOST
    find_plans(view, &plans)
    for i in range(plans.length):
        end = &plans.items[i].end
        if player.knows_any:
            turn_named(end, &player.named)
        key, at = _key(end), 0
        while at < ahead.length and ahead.keys[at] != key:
            at += 1
        if at == ahead.length:
            ahead.views[at], ahead.keys[at], ahead.parents[at] = end[0], key, parent
            ahead.values[at] = judge(player.network, end)
            ahead.priorities[at] = ahead.values[at] + CURIOSITY * shows_hidden(end)
            ahead.length += 1
        best = max(best, ahead.values[at])
    if parent != NO_VIEW:
        ahead.best_next[parent] = best


cdef inline uint64_t _key(const View* view) noexcept nogil:
    """A hash that is equal for views that play alike. A collision only costs the player a plan."""
    cdef int pointer = 0 if comes_round(&view.stock) else view.stock.pointer + 1
    cdef uint64_t key = mix(mix(mix(view.unplayed) + view.home) + view.anchors)
    key += (pointer * 32 + view.stock.recycles) * 2 + view.looking
    return key if view.partial_runs else mix(key) + view.tops


cdef inline int _best_open(const Lookahead* ahead) noexcept nogil:
    cdef int i, best = NO_VIEW, most = LOST
    for i in range(ahead.length):
        if ahead.priorities[i] > most:
            best, most = i, ahead.priorities[i]
    return best


cdef inline const View* _fullest(const View* start, const Lookahead* ahead) noexcept nogil:
    cdef const View* fullest = start
    cdef int i, cards, most = final_cards(start[0])
    for i in range(ahead.length):
        cards = final_cards(ahead.views[i])
        if cards > most:
            fullest, most = &ahead.views[i], cards
    return fullest


cdef inline int final_cards(View view) noexcept nogil:
    """How many cards are at home after sending all that can go without a plan."""
    cdef Cards cards
    while True:
        cards = next_home(view.home) & ((view.tops & ~view.anchors) | free_cards(&view))
        if not cards:
            return size(view.home)
        move_card(&view, lowest(cards), HOME)


cdef inline void _settle(View* view) noexcept nogil:
    """Put away cards that are never needed again, and draw an unseen card if that costs nothing."""
    cdef Cards cards
    cdef Reach reach
    while not shows_hidden(view):
        cards = next_home(view.home) & (view.tops | free_cards(view)) & settled_ranks(view)
        if cards:
            move_card(view, lowest(cards), HOME)
            continue
        if view.unseen and comes_round(&view.stock):
            reach = reach_of(view)
            if reach.unseen_at:
                draw_to(&view.stock, reach.unseen_at)
                view.looking = True
        return

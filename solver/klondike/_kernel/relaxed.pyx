"""Easier games, in which a loss is proved far sooner and is a real loss too.

Shortcut RELAXED_GAMES, under all rules. A relaxed game forgets the foundations' heights and which
twin a card lies on. It asks of a move only that some arrangement has room for all loose cards.
Just a prefix of the talon follows the draw rule, with its last card always within reach, as if
the rest lay behind it. The other talon cards are free: each can be had at any time, and stays
out for good only if it was needed as a parent and could not rest on a foundation.

Follow any real winning line and keep only its lifted anchors and its prefix cards. Each is a
relaxed move, since the real table is an arrangement with room, and the free cards that we are
charged for are among those really played. So a real win is a relaxed win.
"""

from .cards cimport PACK, index_of, lowest, safe_cards, size, unbroken
from .housing cimport MAX_COSTS, Housing, find_room
from .memo cimport recall, remember
from .meter cimport LOST, UNDECIDED, WON, count_state
from .state cimport COLUMNS, SAFE_MOVES, SAFE_TALON, TALON_SIZE, UNLIMITED
from .steps cimport uncover
from .talon cimport fold, harmless_to_take, reachable, take, up_to_first

cdef struct Option:
    Cards card
    Cards cost
    int score

cdef enum:
    MAX_OPTIONS = (COLUMNS + TALON_SIZE) * MAX_COSTS

cdef int W[64]
def tune(values):
    for i, v in enumerate(values): W[i] = v
tune([100,10,10,20,1])


cdef void open_relaxed(Relaxed* game, const Deal* deal, Meter* meter, int prefix) noexcept nogil:
    cdef int slot
    game[0] = Relaxed(deal, meter, (1u << prefix) - 1, 0, Memo(NULL, 0, 0), 0)
    for slot in range(prefix, TALON_SIZE):
        game.free |= deal.slot_card[slot]


cdef Outcome judge(Relaxed* game, const State* real) noexcept nogil:
    """The relaxed game's result from a real state; UNDECIDED if it is not known and fuel is out."""
    cdef State state = real[0]
    state.talon.slots &= game.prefix
    state.talon.size = size(state.talon.slots)
    state.talon.pointer = min(state.talon.pointer, state.talon.size)
    if state.talon.recycles >= state.talon.size:
        state.talon.recycles = UNLIMITED
    fold(game.deal, &state.talon)
    return _explore(game, &state)


cdef Outcome _explore(Relaxed* game, State* state) noexcept nogil:
    cdef Option options[MAX_OPTIONS]
    cdef Option option
    cdef State child
    cdef Outcome outcome
    cdef int count

    _settle(game, state)
    if not state.dealt and (state.talon.recycles == UNLIMITED or not state.talon.size):
        return WON
    outcome = recall(&game.memo, game.deal, state)
    if outcome != UNDECIDED or game.fuel <= 0 or not count_state(game.meter):
        return outcome
    game.fuel -= 1

    outcome = LOST
    count = _list_options(game, state, options)
    while count and outcome == LOST:
        option = _pop_best(options, count)
        count -= 1
        child = state[0]
        _play(game, &child, option.card)
        child.unplayed &= ~option.cost
        outcome = _explore(game, &child)
    # Every move uses up a card, so there are no cycles and both results are final.
    if outcome != UNDECIDED and not remember(&game.memo, game.meter, state, outcome == WON):
        game.fuel = 0
    return outcome


cdef inline Cards _resting(const Relaxed* game, Cards dealt, Cards unplayed) noexcept nogil:
    return unbroken(PACK & ~dealt & (~unplayed | game.free))


cdef inline void _play(const Relaxed* game, State* state, Cards card) noexcept nogil:
    if card & state.anchors:
        uncover(game.deal, state, card)
    else:
        state.unplayed ^= card
        take(game.deal, &state.talon, card)


cdef inline void _settle(const Relaxed* game, State* state) noexcept nogil:
    """Make the safe moves. Here `home` is all that could rest on the foundations."""
    cdef Cards safe, going
    while True:
        state.home = _resting(game, state.dealt, state.unplayed)
        safe = safe_cards(state.home, True)
        going = safe & state.anchors if game.deal.shortcuts & SAFE_MOVES else 0
        if not going and safe & state.unplayed and game.deal.shortcuts & SAFE_TALON:
            going = safe & harmless_to_take(game.deal, &state.talon)
        if not going:
            break
        _play(game, state, lowest(going))
    state.unplayed |= state.home & game.free


cdef inline int _list_options(
    const Relaxed* game, const State* state, Option* options
) noexcept nogil:
    cdef Housing housing
    cdef Cards movers = state.anchors
    cdef Cards card, dealt, unplayed, safe
    cdef int count = 0
    cdef int i, score

    if state.talon.size:
        safe = safe_cards(state.home, True) & state.unplayed
        if game.deal.draw == 1 and safe and game.deal.shortcuts & SAFE_TALON:
            movers |= up_to_first(game.deal, &state.talon, safe)
        else:
            movers |= reachable(game.deal, &state.talon)
    housing.free = state.unplayed & game.free
    housing.open_columns = state.open_columns
    while movers:
        card = lowest(movers)
        movers ^= card
        dealt = state.dealt & ~card
        unplayed = state.unplayed & ~card
        housing.anchors = state.anchors & ~card
        housing.resting = _resting(game, dealt, unplayed)
        find_room(&housing, PACK & ~(dealt | unplayed))
        if housing.cost_count:
            if card & state.anchors:
                score = W[0] + W[1] * game.deal.height[index_of(card)]
            else:
                score = -W[4] * game.deal.slot_of[index_of(card)]
            if card & housing.resting:
                score += W[2]
            for i in range(housing.cost_count):
                options[count] = Option(card, housing.costs[i], score - W[3] * size(housing.costs[i]))
                count += 1
    return count


cdef inline Option _pop_best(Option* options, int count) noexcept nogil:
    cdef int i
    cdef int best = 0
    cdef Option option
    for i in range(1, count):
        if options[i].score > options[best].score:
            best = i
    option = options[best]
    options[best] = options[count - 1]
    return option

"""Easier games, in which a loss is proved far sooner and is a real loss too.

Shortcut RELAXED_GAMES, under all rules. A relaxed game forgets the foundations' heights and which
twin a card lies on. It asks of a move only that some arrangement has room for all loose cards.
Just a prefix of the talon follows the draw rule, with its last card always within reach, as if
the rest lay behind it. The other talon cards are free: each can be had at any time, and stays
out for good only if it was needed as a parent and could not rest on a foundation. In a relaxed
state, `home` holds every card that could rest there. It follows from `dealt` and `unplayed`, as the
memo's key assumes, so it is worked out afresh after every move.

Follow any real winning line and keep only its lifted anchors and its prefix cards. Each is a
relaxed move, since the real table is an arrangement with room, and the free cards that we are
charged for are among those really played. So a real win is a relaxed win.
"""

from libc.stdint cimport INT64_MAX

from .cards cimport (
    KINGS,
    PACK,
    card_at,
    children,
    index_of,
    lowest,
    next_home,
    safe_cards,
    size,
    spare_pairs,
    unbroken,
)
from .enums cimport SAFE_MOVES, SAFE_TALON
from .housing cimport Housing, find_room
from .memo cimport expect, forget, recall, remember
from .meter cimport LOST, UNDECIDED, WON, count_state
from .state cimport TALON_SIZE, UNLIMITED, loose_cards
from .steps cimport uncover
from .talon cimport harmless_to_take, keep_prefix, take, worth_taking


cdef void open_relaxed(Relaxed* game, const Deal* deal, Meter* meter, int prefix) noexcept nogil:
    cdef int slot
    game[0] = Relaxed(deal, meter, (1u << prefix) - 1, 0, Memo(NULL, 0, 0), 0, True)
    for slot in range(prefix, TALON_SIZE):
        game.free |= deal.slot_card[slot]


cdef Outcome judge_by_depths(const Deal* deal, Meter* meter, const State* real) noexcept nogil:
    """The easiest game of all: no prefix and no charges, so the depths are the whole state."""
    cdef Relaxed game
    cdef Outcome outcome
    open_relaxed(&game, deal, meter, 0)
    game.charges = False
    game.fuel = INT64_MAX
    outcome = judge(&game, real)
    forget(&game.memo, meter)
    return outcome


cdef Outcome judge(Relaxed* game, const State* real) noexcept nogil:
    """The relaxed game's result from a real state; UNDECIDED if it is not known and fuel is out."""
    cdef State state = real[0]
    state.talon.slots &= game.prefix
    keep_prefix(game.deal, &state.talon, size(state.talon.slots))
    state.home = _resting(game, &state)
    return _explore(game, &state)


cdef inline Outcome _explore(Relaxed* game, State* state) noexcept nogil:
    cdef Outcome outcome
    _settle(game, state)
    if not state.dealt and (state.talon.recycles == UNLIMITED or not state.talon.size):
        return WON
    outcome = recall(&game.memo, game.deal, state)
    if outcome != UNDECIDED or game.fuel <= 0 or not count_state(game.meter):
        return outcome
    game.fuel -= 1
    outcome = _try_moves(game, state)
    # Every move uses up a card, so there are no cycles and both results are final.
    if outcome != UNDECIDED and not remember(&game.memo, game.meter, state, outcome == WON):
        game.fuel = 0
    return outcome


cdef Outcome _try_moves(Relaxed* game, const State* state) noexcept nogil:
    """Anchors go before prefix cards, and of each, first those that need no free card."""
    cdef Cards loose = loose_cards(state)
    cdef Cards out = state.anchors | loose | state.home
    cdef Cards due = next_home(state.home)
    cdef Cards easy = due | children(spare_pairs(out, loose))
    cdef Cards possible = due | KINGS | children(
        spare_pairs(out | (state.unplayed & game.free), loose)
    )
    cdef Cards movers = state.anchors & possible
    cdef Outcome outcome = _try_each(game, state, movers, easy)
    if outcome == LOST and possible & state.unplayed & ~game.free:
        movers = possible & worth_taking(game.deal, state, safe_cards(state.home, True))
        outcome = _try_each(game, state, movers, easy)
    return outcome


cdef inline Outcome _try_each(
    Relaxed* game, const State* state, Cards movers, Cards easy
) noexcept nogil:
    cdef Outcome outcome = LOST
    cdef Cards card
    expect(&game.memo, state, movers)
    while movers and outcome == LOST:
        card = _highest_lying(game.deal, movers & easy if movers & easy else movers)
        movers ^= card
        outcome = _try(game, state, card)
    return outcome


cdef inline Outcome _try(Relaxed* game, const State* state, Cards card) noexcept nogil:
    """Play a card, once for each least set of free cards that gives it room."""
    cdef Outcome outcome = LOST
    cdef Housing housing
    cdef State played = state[0]
    cdef State child
    cdef int i
    _play(game, &played, card)
    housing.anchors = state.anchors & ~card
    housing.free = state.unplayed & game.free
    housing.open_columns = state.open_columns
    # A floor king that the move turns up comes too late to be a parent.
    housing.resting = played.home & ~(state.dealt & ~card)
    find_room(&housing, loose_cards(state) | card)
    if housing.cost_count and not game.charges:
        housing.cost_count = 1
        housing.costs[0] = 0
    for i in range(housing.cost_count):
        child = played
        child.unplayed &= ~housing.costs[i]
        outcome = _explore(game, &child)
        if outcome != LOST:
            break
    return outcome


cdef inline Cards _highest_lying(const Deal* deal, Cards cards) noexcept nogil:
    """The card with most under it."""
    cdef int best = index_of(cards)
    cards &= cards - 1
    while cards:
        if deal.height[index_of(cards)] > deal.height[best]:
            best = index_of(cards)
        cards &= cards - 1
    return card_at(best)


cdef inline Cards _resting(const Relaxed* game, const State* state) noexcept nogil:
    return unbroken(PACK & ~state.dealt & (~state.unplayed | game.free))


cdef inline void _play(const Relaxed* game, State* state, Cards card) noexcept nogil:
    if card & state.anchors:
        uncover(game.deal, state, card)
    else:
        state.unplayed ^= card
        take(game.deal, &state.talon, card)
    state.home = _resting(game, state)


cdef inline void _settle(const Relaxed* game, State* state) noexcept nogil:
    """Make the safe moves, and give back the free cards that could rest on a foundation.

    A safe card and all that could lie on it can rest, so taking them off any arrangement leaves
    one with room.
    """
    cdef Cards safe, going
    while True:
        safe = safe_cards(state.home, True)
        going = safe & state.anchors if game.deal.shortcuts & SAFE_MOVES else 0
        if not going and safe & state.unplayed and game.deal.shortcuts & SAFE_TALON:
            going = safe & harmless_to_take(game.deal, &state.talon)
        if not going:
            break
        _play(game, state, lowest(going))
    state.unplayed |= state.home & game.free

# The game as it is really played, since a length counts every hop and every draw.
#
# This is the kernel's State with nothing left open: each pair with a loose card is pinned, the
# pointer is never folded, and no card moves by itself. Draws commute with all other plays, so a
# shortest line needs them only just before a talon card is played, and as few as will reach it.

from libc.stdint cimport uint8_t

from .._kernel.cards cimport (
    CARD_COUNT,
    KINGS,
    Cards,
    card_at,
    children,
    index_of,
    king_count,
    lowest,
    next_home,
    pairs_with_any,
    parents,
    predecessors,
    size,
)
from .._kernel.pins cimport pin_for, seats
from .._kernel.state cimport (
    TALON_SIZE,
    UNLIMITED,
    Deal,
    State,
    Talon,
    face_up_cards,
    loose_cards,
)
from .._kernel.steps cimport uncover

cdef enum:
    HOME = CARD_COUNT
    ANYWHERE = CARD_COUNT + 1  # on the tableau
    ILLEGAL = -1

cdef struct Play:
    uint8_t card  # the index of its bit
    uint8_t onto  # that of a parent, HOME or ANYWHERE

cdef struct Table:
    Deal deal
    State start
    uint8_t draws[TALON_SIZE + 1]  # how many it takes to turn so many cards


cdef int read_table(game, Table* table) except -1
cdef bytearray read_plays(line)
cdef list write_plays(const Table* table, const Play* plays, int count)


cdef inline Cards top_cards(const State* state) noexcept nogil:
    return face_up_cards(state) & ~seats(loose_cards(state), state.pins)


cdef inline int empty_columns(const State* state) noexcept nogil:
    return state.open_columns - king_count(loose_cards(state))


cdef inline Cards child_of(const State* state, Cards parent) noexcept nogil:
    """The card that lies on `parent`, if any."""
    cdef Cards pair = loose_cards(state) & children(pairs_with_any(parent))
    if seats(lowest(pair), state.pins) == parent:
        return lowest(pair)
    return pair ^ lowest(pair) if seats(pair, state.pins) & parent else 0


cdef inline Cards returnable(const Table* table, const State* state) noexcept nogil:
    return state.home & ~predecessors(state.home) if table.deal.cards_return else 0


cdef inline Cards liftable(const Table* table, const State* state, Cards tops) noexcept nogil:
    """The cards of the tableau that may go to another column, if there is a place."""
    cdef Cards hoppers = loose_cards(state) & ~KINGS
    return state.anchors | (hoppers if table.deal.partial_runs else hoppers & tops)


cdef inline bint _stops_at(const Table* table, const Talon* talon, int at, int stop) noexcept nogil:
    return stop >= at and (stop == talon.size or (table.deal.stride >> (stop - at)) & 1)


cdef inline int _take(const Table* table, Talon* talon, int card) noexcept nogil:
    """Draw to a card and remove it. Returns the number of draws, or ILLEGAL."""
    cdef unsigned slot = 1u << table.deal.slot_of[card]
    cdef int stop = size(talon.slots & (slot - 1)) + 1
    cdef int draws
    if _stops_at(table, talon, talon.pointer, stop):
        draws = table.draws[stop - talon.pointer]
    elif talon.recycles and _stops_at(table, talon, 0, stop):
        draws = table.draws[talon.size - talon.pointer] + table.draws[stop]
        talon.recycles -= talon.recycles != UNLIMITED
    else:
        return ILLEGAL
    talon.slots ^= slot
    talon.size -= 1
    talon.pointer = stop - 1
    return draws


cdef inline int make(const Table* table, State* state, Play play) noexcept nogil:
    """Make a play that has its place. Returns its length with the draws, or ILLEGAL."""
    cdef Cards card = card_at(play.card)
    cdef int draws = 0
    if card & state.unplayed:
        draws = _take(table, &state.talon, play.card)
        if draws == ILLEGAL:
            return ILLEGAL
        state.unplayed ^= card
    elif card & state.anchors:
        uncover(&table.deal, state, card)
    if play.onto == HOME:
        state.home |= card
        state.pins &= pairs_with_any(loose_cards(state))
    else:
        state.home &= ~card
        if not card & KINGS:
            state.pins = (state.pins & ~pairs_with_any(card)) | pin_for(card, card_at(play.onto))
    return draws + 1


cdef inline int attempt(const Table* table, State* state, Play* play) noexcept nogil:
    """As `make`, for any play. One whose parent is not to be had is changed to use the twin."""
    cdef Cards card = card_at(play.card)
    cdef Cards tops = top_cards(state)
    cdef Cards places = tops & parents(pairs_with_any(card))
    if play.onto == HOME:
        if not card & next_home(state.home) & (tops | state.unplayed):
            return ILLEGAL
    elif not card & (liftable(table, state, tops) | state.unplayed | returnable(table, state)):
        return ILLEGAL
    elif not places and not (card & KINGS and empty_columns(state)):
        return ILLEGAL
    elif places and not places & card_at(play.onto):
        play.onto = index_of(places)
    return make(table, state, play[0])

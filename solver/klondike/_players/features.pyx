"""What the careful player notices about a table. Any change here calls for new weights.

A feature is one cell of one of the blocks below. Each block is a small array, with an axis for
each thing that is noticed about a card or a column.
"""

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

from .._kernel.cards cimport (
    CARD_COUNT,
    KINGS,
    RANK,
    Cards,
    card_at,
    children,
    highest,
    index_of,
    king_count,
    next_home,
    pairs_with_any,
    pairs_with_both,
    parents,
    size,
    successors,
    twins,
)
from .._kernel.state cimport COLUMNS, TALON_SIZE, UNLIMITED
from .drawing cimport Reach, comes_round, reach_of
from .table cimport UNSEEN, free_cards, hidden_cards, layable_cards, sendable_cards

# Where each block starts. Its shape is added on the next line.
cdef enum:
    DRAW = 0
    RUN_RULES = DRAW + 8
    TURN_OF_STOCK = RUN_RULES + 2 * 2
    STOCK_LEFT = TURN_OF_STOCK + 5 * 2 * 2
    TALON_LENGTH = STOCK_LEFT + 3 * 25
    UNSEEN_IN_TALON = TALON_LENGTH + 25
    FACE_DOWN = UNSEEN_IN_TALON + 25
    ROOM_FOR_KINGS = FACE_DOWN + 22
    MOBILITY = ROOM_FOR_KINGS + 4 * 3 * 3
    SUIT = MOBILITY + 2 * 3 * 5
    TURNING = SUIT + 13 * 4
    ANCHOR_DEPTH = TURNING + 7
    ANCHOR_RANK = ANCHOR_DEPTH + 7 * 5 * 3
    TOP = ANCHOR_RANK + 13 * 3 * 4
    HIDDEN = TOP + 13 * 3 * 2
    TALON_RANK = HIDDEN + 13 * 4 * 2
    TALON_PLACE = TALON_RANK + 13 * 4 * 4
    TALON_SHIFT = TALON_PLACE + 8 * 4 * 3 * 4
    END = TALON_SHIFT + 3 * 4 * 2 * 4 * 3

assert <int>END <= <int>FEATURES

cdef enum:
    PADDED = 56  # the pack, rounded up to the eight cards at a time of `_spread`

# Sets of cards that several blocks ask about.
cdef struct View:
    Cards hidden
    Cards due  # could go home, once loose cards have
    Cards fitting  # could be laid
    Cards reachable  # by drawing
    Cards lasting  # ... and still in the next pass
    Cards near  # reachable after one more card is taken
    Cards parent_to_come  # have a parent that is hidden or in the talon
    int empty_columns
    # By card:
    uint8_t prospects[PADDED]  # 0 only a foundation will take it, 1 it waits, 2 it fits, 3 due
    uint8_t roles[PADDED]  # 1 its twin is buried, 2 it is a parent in the talon for an anchor
    uint8_t accesses[PADDED]  # 1 near, 2 reachable, 3 lasting

cdef uint8_t[256][8] _BITS = [[byte >> bit & 1 for bit in range(8)] for byte in range(256)]
# The talon's first three places are told apart, and the rest go by threes.
cdef uint8_t[TALON_SIZE] _BANDS = [
    place if place < 3 else min(place // 3 + 2, 7) for place in range(TALON_SIZE)
]


cdef void describe(const Table* table, Features* out) noexcept nogil:
    cdef View view
    cdef uint16_t* end = out.active
    _survey(table, &view)
    _classify_cards(table, &view)
    end = _describe_whole(table, &view, end)
    end = _describe_suits(table, &view, end)
    end = _describe_columns(table, &view, end)
    end = _describe_hidden(&view, end)
    if free_cards(table):
        end = _describe_free_talon(table, &view, end)
    else:
        end = _describe_talon(table, &view, end)
    out.length = end - out.active


cdef inline int _has(Cards cards, int index) noexcept nogil:
    return (cards >> index) & 1


cdef inline uint16_t* _add(uint16_t* end, int feature) noexcept nogil:
    end[0] = feature
    return end + 1


cdef inline void _survey(const Table* table, View* view) noexcept nogil:
    cdef Reach reach
    cdef Cards free = free_cards(table)
    cdef Cards sendable = sendable_cards(table)
    cdef int column
    view.hidden = hidden_cards(table)
    view.empty_columns = 0
    for column in range(COLUMNS):
        view.empty_columns += not (table.runs[column] | table.depths[column])
    view.due = sendable | next_home(sendable)
    view.fitting = layable_cards(table, sendable, free | (table.home if table.cards_return else 0))
    view.parent_to_come = children(pairs_with_any(view.hidden | table.unplayed)) | KINGS
    view.reachable = view.lasting = view.near = free
    if not free:
        reach = reach_of(table)
        view.reachable = reach.now | reach.later
        view.lasting = reach.later
        view.near = view.reachable | _next_in_reach(table, view)


cdef inline Cards _next_in_reach(const Table* table, const View* view) noexcept nogil:
    """The cards that taking a playable one uncovers, or shifts to where a fresh pass stops."""
    cdef Cards playable = view.reachable & (view.due | view.fitting)
    cdef Cards cards = 0
    cdef int place, takes, first = table.size
    if not playable:
        return 0
    for place in range(table.size - 1, -1, -1):
        takes = _has(playable, table.talon[place])
        first -= takes * (first - place)
        cards |= <Cards>takes << table.talon[max(place - 1, 0)]
    place = (first // table.draw + 1) * table.draw
    while place < table.size:
        cards |= card_at(table.talon[place])
        place += table.draw
    return cards & table.unplayed


cdef inline uint16_t* _describe_whole(
    const Table* table, const View* view, uint16_t* end
) noexcept nogil:
    cdef Cards playable = view.due | view.fitting
    cdef int recycles = 4 if table.recycles == UNLIMITED else min(table.recycles, 3)
    cdef int buried_kings = min(king_count(view.hidden), 2)
    cdef int waiting_kings = min(king_count(table.anchors), 2)
    cdef int lifts = min(size(table.anchors & playable), 2)
    cdef int takes = min(size(view.reachable & playable), 4)
    cdef bint turning = size(table.tops) + view.empty_columns < COLUMNS
    end = _add(end, DRAW + table.draw)
    end = _add(end, RUN_RULES + table.partial_runs * 2 + table.cards_return)
    end = _add(end, TURN_OF_STOCK + (recycles * 2 + comes_round(table)) * 2 + table.looking)
    if table.recycles != UNLIMITED:
        end = _add(end, STOCK_LEFT + min(recycles, 2) * 25 + table.size - table.pointer)
    end = _add(end, TALON_LENGTH + table.size)
    end = _add(end, UNSEEN_IN_TALON + table.unseen)
    end = _add(end, FACE_DOWN + table.face_down)
    end = _add(
        end, ROOM_FOR_KINGS + (min(view.empty_columns, 3) * 3 + buried_kings) * 3 + waiting_kings
    )
    return _add(end, MOBILITY + (turning * 3 + lifts) * 5 + takes)


cdef inline uint16_t* _describe_suits(
    const Table* table, const View* view, uint16_t* end
) noexcept nogil:
    """The first card of each suit that is not free to go home, and where it lies."""
    cdef Cards blocked = view.due & (view.hidden | table.anchors | table.unplayed)
    cdef int at, where
    blocked &= ~free_cards(table)
    while blocked:
        at = index_of(blocked)
        blocked &= blocked - 1
        where = 0 if _has(view.hidden, at) else 1 + _has(table.unplayed, at)
        end = _add(end, SUIT + at // RANK * 4 + where + _has(view.reachable, at))
    return end


cdef inline uint16_t* _describe_columns(
    const Table* table, const View* view, uint16_t* end
) noexcept nogil:
    cdef Cards playable = view.due | view.fitting
    cdef Cards helped = children(pairs_with_any(table.unplayed))
    cdef Cards helped_near = children(pairs_with_any(view.near))
    cdef Cards helped_soon = children(pairs_with_any(view.near & view.fitting))
    cdef Cards one_hidden = pairs_with_any(view.hidden)
    cdef Cards two_hidden = pairs_with_both(view.hidden)
    cdef Cards due_soon = successors(view.due) | view.due
    cdef Cards due_later = successors(successors(due_soon)) | successors(due_soon) | due_soon
    cdef Cards run
    cdef int column, depth, at, hope, count, gap
    for column in range(COLUMNS):
        run, depth = table.runs[column], table.depths[column]
        if not run:
            if depth:
                end = _add(end, TURNING + depth)
            continue
        at = index_of(run)
        count = _has(parents(one_hidden), at) + _has(parents(two_hidden), at)
        end = _add(end, TOP + (at // RANK * 3 + count) * 2 + _has(twins(table.tops), at))
        if run & table.anchors:
            at = index_of(highest(run))
            hope = _has(helped, at) + _has(helped_near, at) + _has(helped_soon, at)
            hope = 4 if _has(playable, at) else hope
            count = _has(children(one_hidden), at) + _has(children(two_hidden), at)
            gap = _has(view.due, at) + _has(due_soon, at) + _has(due_later, at)
            end = _add(end, ANCHOR_DEPTH + (depth * 5 + hope) * 3 + count)
            end = _add(end, ANCHOR_RANK + (at // RANK * 3 + min((depth + 1) // 2, 2)) * 4 + gap)
    return end


cdef inline void _classify_cards(const Table* table, View* view) noexcept nogil:
    """Three numbers of two bits for every card, worked out for eight cards at a time."""
    cdef Cards wanted = parents(pairs_with_any(table.anchors)) & table.unplayed
    cdef Cards rivalled = twins(view.hidden | table.anchors)
    cdef Cards waiting = view.parent_to_come & ~view.fitting
    _spread(view.prospects, view.due | view.fitting, view.due | waiting)
    _spread(view.roles, wanted, rivalled & ~wanted)
    _spread(view.accesses, view.reachable, view.lasting | (view.near & ~view.reachable))


cdef inline void _spread(uint8_t* numbers, Cards twos, Cards ones) noexcept nogil:
    cdef uint64_t high, low
    cdef int first
    for first in range(0, CARD_COUNT, 8):
        memcpy(&high, _BITS[(twos >> first) & 255], 8)
        memcpy(&low, _BITS[(ones >> first) & 255], 8)
        low += 2 * high
        memcpy(numbers + first, &low, 8)


cdef inline uint16_t* _describe_hidden(const View* view, uint16_t* end) noexcept nogil:
    cdef Cards cards = view.hidden
    cdef int at
    while cards:
        at = index_of(cards)
        cards &= cards - 1
        end = _add(end, HIDDEN + _with_rank(at, view.prospects[at]) * 2 + view.roles[at])
    return end


cdef inline uint16_t* _describe_free_talon(
    const Table* table, const View* view, uint16_t* end
) noexcept nogil:
    cdef int place, at
    for place in range(table.size):
        at = table.talon[place]
        end = _add(end, TALON_RANK + _with_rank(at, view.prospects[at]) * 4 + view.roles[at])
    return end


cdef inline uint16_t* _describe_talon(
    const Table* table, const View* view, uint16_t* end
) noexcept nogil:
    """A card's shift says how hard it is to bring into reach.

    That is its place in its draw, how many cards before it can be taken, and whether the next can.
    """
    cdef Cards playable = view.due | view.fitting
    cdef int place, at, use, shift
    cdef int offset = 0, takers = 0
    for place in range(table.size):
        at = table.talon[place]
        offset = 0 if offset + 1 == table.draw else offset + 1
        if at == UNSEEN:
            continue
        use = view.prospects[at] * 3 + view.roles[at]
        shift = (min(offset, 2) * 4 + min(takers, 3)) * 2
        shift += _has(playable, table.talon[min(place + 1, table.size - 1)])
        takers += _has(playable & view.near, at)
        end = _add(end, TALON_RANK + _with_rank(at, view.prospects[at]) * 4 + view.accesses[at])
        end = _add(end, TALON_PLACE + (_BANDS[place] * 12 + use) * 4 + view.accesses[at])
        end = _add(end, TALON_SHIFT + shift * 12 + use)
    return end


cdef inline int _with_rank(int at, int prospect) noexcept nogil:
    """The card's rank times four, plus its prospect."""
    return (at & ~3) + prospect

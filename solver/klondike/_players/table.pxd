# What a player sees, and apart from it the Secret that the player does not.
#
# Whatever chooses a move is given only the Table. A move leaves the cards that it uncovers face
# down, so it can be judged without them; then `reveal` turns them up.

from libc.stdint cimport uint8_t

from .._kernel.cards cimport (
    KINGS,
    PACK,
    RANK,
    Cards,
    card_at,
    children,
    index_of,
    lowest,
    lowest_ranks,
    pairs_with_any,
    twins,
    unbroken,
)
from .._kernel.state cimport COLUMNS, MAX_DEPTH, TALON_SIZE, UNLIMITED

cdef enum:
    HOME = 7  # as a target; the columns are 0 to 6
    UNSEEN = 63  # as a card's index
    SETTLED_LEAD = 2

# The fields leave no padding, so tables can be compared as bytes.
cdef struct Table:
    Cards runs[COLUMNS]  # each column's face-up cards
    Cards face_up
    Cards tops  # the cards that nothing covers
    Cards anchors  # each column's first face-up card, unless it is a king on the bare table
    Cards home
    Cards unplayed  # the talon's cards, as far as they have been seen
    uint8_t talon[TALON_SIZE]  # the waste, bottom first, and then the stock
    uint8_t depths[COLUMNS]  # face-down cards
    uint8_t face_down  # their sum
    uint8_t size  # of the talon
    uint8_t pointer  # how many of its cards are in the waste
    uint8_t unseen  # how many of them are UNSEEN
    uint8_t recycles  # left, or UNLIMITED
    uint8_t looking  # whether the last move drew unseen cards
    uint8_t draw
    uint8_t partial_runs
    uint8_t cards_return

cdef struct Secret:
    uint8_t down[COLUMNS][MAX_DEPTH]
    uint8_t talon[TALON_SIZE]  # the unseen ones, the last to be seen first


cdef inline Cards hidden_cards(const Table* table) noexcept nogil:
    return PACK & ~(table.face_up | table.home | table.unplayed)


cdef inline int column_of(const Table* table, Cards card) noexcept nogil:
    cdef int column, found = 0
    for column in range(1, COLUMNS):
        found += column * ((table.runs[column] & card) != 0)
    return found


cdef inline int empty_column(const Table* table) noexcept nogil:
    """The first one, or -1."""
    cdef int column
    for column in range(COLUMNS):
        if not table.runs[column] and not table.depths[column]:
            return column
    return -1


cdef inline Cards settled_ranks(const Table* table) noexcept nogil:
    """The cards that are never needed on the tableau, as in `is_settled` of _options.py."""
    cdef int lowest_foundation = index_of(~table.home) // RANK
    return lowest_ranks(lowest_foundation + SETTLED_LEAD) & PACK


cdef inline Cards free_cards(const Table* table) noexcept nogil:
    """The talon's cards if any of them can be had at any time, at no cost."""
    if table.draw == 1 and table.recycles == UNLIMITED and not table.unseen:
        return table.unplayed
    return 0


cdef inline Cards sendable_cards(const Table* table) noexcept nogil:
    """Those at home, and those that could follow with no anchor lifted, were they uncovered."""
    return unbroken(table.home | (table.face_up & ~table.anchors) | free_cards(table))


cdef inline Cards layable_cards(const Table* table, Cards sendable, Cards fetchable) noexcept nogil:
    """The cards that may find a place, once others are sent home or fetched as parents."""
    cdef Cards layable = (
        children(pairs_with_any(table.tops))
        | (twins(sendable & table.face_up) & ~KINGS)
        | (KINGS if empty_column(table) >= 0 else 0)
    )
    cdef Cards more = layable
    while more:
        more = children(pairs_with_any(more & fetchable)) & ~layable
        layable |= more
    return layable


cdef inline bint is_won(const Table* table) noexcept nogil:
    """Whether nothing is left but to send the cards home, lowest first."""
    return not table.face_down and (not table.size or free_cards(table))


cdef inline Cards lift(Table* table, Cards card) noexcept nogil:
    """Take a card and its run off the tableau."""
    cdef int column = column_of(table, card)
    cdef Cards run = table.runs[column] & (2 * card - 1)
    table.runs[column] ^= run
    table.face_up ^= run
    table.anchors &= ~card
    table.tops ^= lowest(run) | lowest(table.runs[column])
    return run


cdef inline void put(Table* table, Cards run, int target) noexcept nogil:
    if target == HOME:
        table.home |= run
    else:
        table.tops ^= lowest(run) | lowest(table.runs[target])
        table.runs[target] |= run
        table.face_up |= run


cdef inline void turn_up(Table* table, int column, Cards card) noexcept nogil:
    """Make `card` the first face-up card of a column whose depth does not count it."""
    put(table, card, column)
    table.anchors |= card if table.depths[column] else card & ~KINGS


cdef inline void reveal(Table* table, const Secret* secret) noexcept nogil:
    """Show what the last move uncovered."""
    cdef int column, place
    for column in range(COLUMNS):
        if not table.runs[column] and table.depths[column]:
            table.depths[column] -= 1
            table.face_down -= 1
            turn_up(table, column, card_at(secret.down[column][table.depths[column]]))
    if not table.unseen:
        return
    for place in range(max(table.pointer - (table.draw if table.looking else 1), 0), table.pointer):
        if table.talon[place] == UNSEEN:
            table.unseen -= 1
            table.talon[place] = secret.talon[table.unseen]
            table.unplayed |= card_at(table.talon[place])
    table.looking = False


cdef inline bint has_news(const Table* table) noexcept nogil:
    """Whether `reveal` would show anything."""
    cdef int column
    cdef bint news = table.pointer and table.talon[table.pointer - 1] == UNSEEN
    for column in range(COLUMNS):
        news |= (table.runs[column] == 0) & (table.depths[column] != 0)
    return news

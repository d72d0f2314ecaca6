"""From a checked `Game` to the kernel's Deal and State."""

from libc.string cimport memset

from .cards cimport (
    CARD_COUNT,
    CLUBS,
    DIAMONDS,
    HEARTS,
    KINGS,
    PACK,
    RANK,
    SPADES,
    card_at,
    index_of,
    lowest_ranks,
)
from .enums cimport EAGER_HOME, LAZY_HOME, LAZY_TALON
from .pins cimport loosen, pin_for
from .state cimport UNLIMITED, Talon
from .talon cimport keep_prefix

from solver.cards import Card

cdef tuple _SUITS = (CLUBS, DIAMONDS, HEARTS, SPADES)
cdef dict _INDEX = {
    Card(index // RANK + 1, letter): index
    for letter, suit in zip("CDHS", _SUITS)
    for index in range(CARD_COUNT)
    if suit & card_at(index)
}
cdef tuple _CARDS = tuple(sorted(_INDEX, key=_INDEX.get))


cdef object card_object(Cards card):
    return _CARDS[index_of(card)]


cdef Cards card_bit(card) except 0:
    return card_at(_INDEX[card])


cdef Cards home_cards(position) except? 0:
    cdef Cards home = 0
    for suit, height in zip(_SUITS, position.foundations):
        home |= <Cards>suit & lowest_ranks(height)
    return home


cdef int recycles_left(position, rules) except -1:
    if rules.passes is None:
        return UNLIMITED
    return min(rules.passes - position.current_pass, UNLIMITED)


cdef int read_layout(game, Layout* layout) except -1:
    """Raises KeyError for an unseen card."""
    cdef tuple down, up
    cdef int column, i
    position, rules = game.position, game.rules
    tableau, stock, waste, _, _ = position

    memset(layout, 0, sizeof(Layout))
    for column, (down, up) in enumerate(tableau):
        for i, card in enumerate(down + up[:1]):
            layout.dealt[column][i] = _INDEX[card]
            layout.depth[column] += 1
        for i in range(1, len(up)):
            layout.pins |= pin_for(card_bit(up[i]), card_bit(up[i - 1]))
    for i, card in enumerate(waste + stock):
        layout.talon[i] = _INDEX[card]
    layout.talon_size = len(waste) + len(stock)
    layout.waste_size = len(waste)
    layout.home = home_cards(position)

    layout.draw = rules.draw
    layout.recycles = recycles_left(position, rules)
    layout.partial_runs = rules.partial_runs
    layout.cards_return = rules.foundation_to_tableau
    return 0


cdef void prepare(const Layout* layout, int shortcuts, Deal* deal, State* start) noexcept nogil:
    """`shortcuts` are those wanted; any that does not hold under the rules is left out."""
    memset(deal, 0, sizeof(Deal))
    memset(start, 0, sizeof(State))
    deal.draw = layout.draw
    deal.partial_runs = layout.partial_runs
    deal.cards_return = layout.cards_return
    _prepare_columns(layout, deal, start)
    _prepare_talon(layout, deal, start)
    start.home = layout.home
    if not layout.partial_runs:
        deal.watched = PACK
        start.pins = layout.pins
        loosen(start)

    deal.shortcuts = shortcuts & ~_barred_shortcuts(deal, &start.talon)
    if deal.shortcuts & LAZY_TALON:
        deal.free = start.unplayed
        start.talon.size = 0


cdef int _barred_shortcuts(const Deal* deal, const Talon* talon) noexcept nogil:
    return (
        (0 if deal.partial_runs and deal.cards_return else EAGER_HOME)
        | (LAZY_HOME if deal.cards_return else 0)
        | (0 if deal.draw == 1 and talon.recycles == UNLIMITED else LAZY_TALON)
    )


cdef void _prepare_columns(const Layout* layout, Deal* deal, State* start) noexcept nogil:
    cdef int depth, source
    cdef int column = 0
    cdef int unit = 1
    for depth in range(MAX_DEPTH + 1):
        for source in range(COLUMNS):
            if layout.depth[source] == depth:
                _prepare_column(layout.dealt[source], depth, column, unit, deal, start)
                unit *= column + 2
                column += 1


cdef void _prepare_column(
    const uint8_t* dealt, int depth, int column, int unit, Deal* deal, State* start
) noexcept nogil:
    cdef int height, index
    if depth:
        deal.floor_kings |= card_at(dealt[0]) & KINGS
    if depth == 1 and card_at(dealt[0]) & KINGS:
        depth = 0
    for height in range(depth):
        index = dealt[height]
        deal.beneath[index] = deal.anchor_at[column][height]
        deal.height[index] = height
        deal.depth_unit[index] = unit
        deal.anchor_at[column][height + 1] = card_at(index)
        deal.dealt_at[column][height + 1] = deal.dealt_at[column][height] | card_at(index)
    start.dealt |= deal.dealt_at[column][depth]
    start.anchors |= deal.anchor_at[column][depth]
    start.depths += depth * unit
    start.open_columns += depth == 0


cdef void _prepare_talon(const Layout* layout, Deal* deal, State* start) noexcept nogil:
    cdef int slot
    for slot in range(TALON_SIZE + 1):
        if slot % layout.draw == 0:
            deal.stride |= 1u << slot
    for slot in range(layout.talon_size):
        deal.slot_card[slot] = card_at(layout.talon[slot])
        deal.slot_of[layout.talon[slot]] = slot
        start.unplayed |= deal.slot_card[slot]
    start.talon = Talon(
        (1u << layout.talon_size) - 1, layout.talon_size, layout.waste_size, layout.recycles
    )
    keep_prefix(deal, &start.talon, layout.talon_size)

"""Tables and plays, to and from their Python forms."""

from .._kernel.layout cimport Layout, card_bit, card_object, prepare, read_layout


cdef int read_table(game, Table* table) except -1:
    cdef Layout layout
    cdef int cards
    read_layout(game, &layout)
    prepare(&layout, 0, &table.deal, &table.start)
    table.start.pins = layout.pins
    table.start.talon.pointer = layout.waste_size
    for cards in range(TALON_SIZE + 1):
        table.draws[cards] = (cards + layout.draw - 1) // layout.draw
    return 0


cdef bytearray read_plays(line):
    """An array of Play, from triples (card, goes home, parent or None)."""
    cdef list plays = []
    for card, goes_home, parent in line:
        plays.append(index_of(card_bit(card)))
        plays.append(HOME if goes_home else index_of(card_bit(parent)) if parent else ANYWHERE)
    return bytearray(plays)


cdef list write_plays(const Table* table, const Play* plays, int count):
    """Triples for `realise`. A card that hops has only one place, so it is given no parent."""
    cdef State state = table.start
    cdef list line = []
    cdef Cards card
    cdef Play play
    for play in plays[:count]:
        card = card_at(play.card)
        has_choice = play.onto < CARD_COUNT and not card & loose_cards(&state)
        parent = card_object(card_at(play.onto)) if has_choice else None
        line.append((card_object(card), play.onto == HOME, parent))
        make(table, &state, play)
    return line

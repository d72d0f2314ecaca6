"""Seats a player: a position's Table, and a Secret that is true or imagined."""

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from .._kernel.cards cimport CARD_COUNT, Cards, index_of
from .._kernel.layout cimport card_bit, home_cards, recycles_left
from .._kernel.state cimport COLUMNS
from .dice cimport shuffle
from .table cimport UNSEEN, hidden_cards, put, turn_up

from solver.cards import UNSEEN as UNSEEN_CARD


cdef int read_table(position, rules, Table* table) except -1:
    """Reads no face-down card. A card that a move has just turned up may still be ??."""
    tableau, stock, waste, _, _ = position
    memset(table, 0, sizeof(Table))
    for column, (down, up) in enumerate(tableau):
        _read_column(len(down), up, column, table)
    for card in waste + stock:
        if card == UNSEEN_CARD:
            table.talon[table.size] = UNSEEN
            table.unseen += 1
        else:
            table.talon[table.size] = index_of(card_bit(card))
            table.unplayed |= card_bit(card)
        table.size += 1
    table.pointer = len(waste)
    table.home = home_cards(position)

    table.recycles = recycles_left(position, rules)
    table.draw = rules.draw
    table.partial_runs = rules.partial_runs
    table.cards_return = rules.foundation_to_tableau
    return 0


cdef int _read_column(int depth, tuple up, int column, Table* table) except -1:
    table.depths[column] = depth + (up == (UNSEEN_CARD,))
    table.face_down += table.depths[column]
    if up and up[0] != UNSEEN_CARD:
        turn_up(table, column, card_bit(up[0]))
        for card in up[1:]:
            put(table, card_bit(card), column)
    return 0


cdef int read_secret(position, Secret* secret) except -1:
    """The true face-down cards of a position that has no ??."""
    for column, (down, _) in enumerate(position.tableau):
        for height, card in enumerate(down):
            secret.down[column][height] = index_of(card_bit(card))
    return 0


cdef void imagine(const Table* table, Dice* dice, Secret* secret) noexcept nogil:
    """Deal the hidden cards into their places, each way being as likely."""
    cdef uint8_t cards[CARD_COUNT]
    cdef Cards hidden = hidden_cards(table)
    cdef int column, count = 0
    while hidden:
        cards[count] = index_of(hidden)
        hidden &= hidden - 1
        count += 1
    shuffle(dice, cards, count)
    for column in range(COLUMNS):
        count -= table.depths[column]
        memcpy(secret.down[column], &cards[count], table.depths[column])
    memcpy(secret.talon, cards, count)

# The cards of a State's talon. Drawing is never a move of its own: any card that it can reach is
# one move away.

from libc.stdint cimport uint32_t, uint64_t

from .cards cimport Cards, highest_index, index_of, nibble_size, size
from .enums cimport SAFE_TALON
from .state cimport SLOT_GROUPS, Deal, State, Talon
from .stock cimport UNLIMITED, all_stops, comes_round, stops_ahead, take_at

cdef extern from * nogil:
    """
    static const unsigned long long DEPOSITS[16] = {
        0x0000000000000000, 0x1010101010101010, 0x2020202020202020, 0x3210321032103210,
        0x4040404040404040, 0x5410541054105410, 0x6420642064206420, 0x7654321076543210,
        0x8080808080808080, 0x9810981098109810, 0xA820A820A820A820, 0xBA983210BA983210,
        0xC840C840C840C840, 0xDC985410DC985410, 0xECA86420ECA86420, 0xFEDCBA9876543210,
    };
    """
    # Hex digit n of entry m, from the right, is the low bits of n spread over the set bits of m.
    const uint64_t* _DEPOSITS "DEPOSITS"


cdef inline Cards cards_in(const Deal* deal, uint32_t slots) noexcept nogil:
    cdef Cards cards = 0
    cdef int group
    for group in range(SLOT_GROUPS):
        cards |= deal.slot_group[group][(slots >> 4 * group) & 15]
    return cards


cdef inline Cards cards_at(const Deal* deal, const Talon* talon, uint32_t stops) noexcept nogil:
    """The waste's top card for each of these pointers."""
    cdef Cards cards = 0
    cdef uint32_t filled
    cdef int group
    stops >>= 1
    for group in range(SLOT_GROUPS):
        filled = (talon.slots >> 4 * group) & 15
        cards |= deal.slot_group[group][(_DEPOSITS[filled] >> 4 * (stops & 15)) & 15]
        stops >>= nibble_size(filled)
    return cards


cdef inline Cards reachable(const Deal* deal, const Talon* talon) noexcept nogil:
    """The cards under the draw rule that drawing can bring to the top of the waste."""
    return cards_at(deal, talon, all_stops(&talon.stock))


cdef inline int stop_for(const Deal* deal, const Talon* talon, Cards card) noexcept nogil:
    """The pointer at which `card` is the waste's top card."""
    return size(talon.slots & ((<uint32_t>1 << deal.slot_of[index_of(card)]) - 1)) + 1


cdef inline void normalise_pointer(Talon* talon) noexcept nogil:
    """Set the pointer to zero if unlimited passes can come back to it, as those play alike."""
    if comes_round(&talon.stock):
        talon.stock.pointer = 0


cdef inline void keep_prefix(Talon* talon, int count) noexcept nogil:
    """Let only the first `count` cards follow the draw rule.

    The last of them is then always within reach, as it may be in the whole talon by way of the
    cards behind it.
    """
    talon.stock.size = count
    talon.stock.pointer = min(talon.stock.pointer, count)
    if talon.stock.recycles >= count:  # No card needs more than one recycle to be reached.
        talon.stock.recycles = UNLIMITED
    normalise_pointer(talon)


cdef inline void free_beyond(Deal* deal, Talon* talon, int count) noexcept nogil:
    """Free all but the first `count` cards of a talon from which none has been taken."""
    deal.drawn = (<uint32_t>1 << count) - 1
    deal.free = cards_in(deal, talon.slots & ~deal.drawn)
    keep_prefix(talon, count)


cdef inline void draw_and_take(const Deal* deal, Talon* talon, Cards card) noexcept nogil:
    """Draw to a reachable card, and remove it."""
    take_at(&talon.stock, stop_for(deal, talon, card))
    talon.slots ^= <uint32_t>1 << deal.slot_of[index_of(card)]


cdef inline void take(const Deal* deal, Talon* talon, Cards card) noexcept nogil:
    draw_and_take(deal, talon, card)
    normalise_pointer(talon)


cdef inline Cards harmless_to_take(const Deal* deal, const Talon* talon) noexcept nogil:
    """The cards whose removal leaves every other card as easy to reach as before.

    Shortcut SAFE_TALON, under all rules: such a card goes home once it is safe. At draw 1 these
    are the cards on either side of the pointer, as taking one moves the pointer past no other.
    Otherwise, with unlimited passes and a pointer of zero, it is the last card: no card lies
    behind it to be shifted, and the pointer comes back to zero.
    """
    cdef uint32_t end = <uint32_t>1 << talon.stock.size
    if talon.stock.draw == 1:
        return cards_at(deal, talon, (<uint32_t>3 << talon.stock.pointer) & (2 * end - 1))
    if talon.stock.recycles == UNLIMITED and talon.stock.size and not talon.stock.pointer:
        return deal.slot_card[highest_index(talon.slots & deal.drawn)]
    return 0


cdef inline Cards worth_taking(const Deal* deal, const State* state, Cards safe) noexcept nogil:
    """The reachable cards; at draw 1, only those that drawing shows up to the first safe one.

    Also SAFE_TALON: at draw 1, a line that draws past a safe card can send it home on the way.
    """
    cdef const Talon* talon = &state.talon
    cdef Cards ahead
    safe &= state.unplayed & ~deal.free
    if talon.stock.draw != 1 or not safe or not deal.shortcuts & SAFE_TALON:
        return reachable(deal, talon)
    ahead = cards_at(deal, talon, stops_ahead(&talon.stock))
    if safe & ahead:
        return ahead & _up_to_first(deal, talon, safe & ahead)
    return ahead | (_up_to_first(deal, talon, safe) if talon.stock.recycles else 0)


cdef inline Cards _up_to_first(const Deal* deal, const Talon* talon, Cards cards) noexcept nogil:
    """The talon from its start to the first of `cards`, which must be in it."""
    cdef uint32_t slots = talon.slots
    cdef Cards passed = 0
    while not passed & cards:
        passed |= deal.slot_card[index_of(slots)]
        slots &= slots - 1
    return passed

# The stock and waste. Drawing is never a move of its own: any card it can reach is one move away.

from libc.stdint cimport uint32_t

from .cards cimport Cards, index_of, size
from .enums cimport SAFE_TALON
from .state cimport UNLIMITED, Deal, State, Talon


cdef inline uint32_t _stops(const Deal* deal, const Talon* talon, int pointer) noexcept nogil:
    """As bits, the values that drawing gives the pointer during the rest of a pass."""
    cdef uint32_t end = <uint32_t>1 << talon.size
    return ((deal.stride << pointer) & (end - 1)) | end


cdef inline uint32_t _all_stops(const Deal* deal, const Talon* talon) noexcept nogil:
    return _stops(deal, talon, talon.pointer) | (_stops(deal, talon, 0) if talon.recycles else 0)


cdef inline Cards _cards_at(const Deal* deal, const Talon* talon, uint32_t stops) noexcept nogil:
    """The waste's top card for each of these pointers."""
    cdef uint32_t slots = talon.slots
    cdef Cards cards = 0
    stops >>= 1
    while stops:
        cards |= deal.slot_card[index_of(slots)] * (stops & 1)
        slots &= slots - 1
        stops >>= 1
    return cards


cdef inline Cards reachable(const Deal* deal, const Talon* talon) noexcept nogil:
    """The cards under the draw rule that drawing can bring to the top of the waste."""
    return _cards_at(deal, talon, _all_stops(deal, talon))


cdef inline int _place(const Deal* deal, const Talon* talon, Cards card) noexcept nogil:
    return size(talon.slots & ((<uint32_t>1 << deal.slot_of[index_of(card)]) - 1))


cdef inline void fold(const Deal* deal, Talon* talon) noexcept nogil:
    """With unlimited passes, pointers that a fresh pass comes by are all alike: use zero."""
    if talon.recycles == UNLIMITED and (_stops(deal, talon, 0) >> talon.pointer) & 1:
        talon.pointer = 0


cdef inline void keep_prefix(const Deal* deal, Talon* talon, int count) noexcept nogil:
    """Let only the first `count` cards follow the draw rule.

    The last of them is then always within reach, as it may be in the whole talon by way of the
    cards behind it.
    """
    talon.size = count
    talon.pointer = min(talon.pointer, count)
    if talon.recycles >= count:  # No card needs more than one recycle to be reached.
        talon.recycles = UNLIMITED
    fold(deal, talon)


cdef inline void take(const Deal* deal, Talon* talon, Cards card) noexcept nogil:
    """Draw to a reachable card, recycling only if need be, and remove it."""
    cdef int place = _place(deal, talon, card)
    if talon.recycles != UNLIMITED and not (_stops(deal, talon, talon.pointer) >> (place + 1)) & 1:
        talon.recycles -= 1
    talon.slots ^= <uint32_t>1 << deal.slot_of[index_of(card)]
    talon.size -= 1
    talon.pointer = place
    fold(deal, talon)


cdef inline bint leads_to(const Deal* deal, const Talon* a, const Talon* b) noexcept nogil:
    """Whether drawing alone gets from `a` to `b`'s pointer, with as many recycles left."""
    cdef uint32_t stops = _stops(deal, a, a.pointer) if a.recycles >= b.recycles else 0
    if a.recycles > b.recycles or a.recycles == UNLIMITED:
        stops |= _stops(deal, a, 0)
    return (stops >> b.pointer) & 1


cdef inline Cards harmless_to_take(const Deal* deal, const Talon* talon) noexcept nogil:
    """The cards whose removal leaves every other card as easy to reach as before.

    Shortcut SAFE_TALON, under all rules: such a card goes home once it is safe. At draw 1 these
    are the cards on either side of the pointer, as taking one moves the pointer past no other.
    Otherwise, with unlimited passes and a pointer of zero, it is the last card: no card lies
    behind it to be shifted, and the pointer comes back to zero.
    """
    cdef uint32_t end = <uint32_t>1 << talon.size
    if deal.draw == 1:
        return _cards_at(deal, talon, (<uint32_t>3 << talon.pointer) & (2 * end - 1))
    if talon.recycles == UNLIMITED and not talon.pointer:
        return _cards_at(deal, talon, end)
    return 0


cdef inline Cards worth_taking(const Deal* deal, const State* state, Cards safe) noexcept nogil:
    """The reachable cards; at draw 1, only those that drawing shows up to the first safe one.

    Also SAFE_TALON: at draw 1, a line that draws past a safe card can send it home on the way.
    """
    cdef const Talon* talon = &state.talon
    cdef Cards ahead
    safe &= state.unplayed & ~deal.free
    if deal.draw != 1 or not safe or not deal.shortcuts & SAFE_TALON:
        return reachable(deal, talon)
    ahead = _cards_at(deal, talon, _stops(deal, talon, talon.pointer))
    if safe & ahead:
        return ahead & _up_to_first(deal, talon, safe & ahead)
    return ahead | (_up_to_first(deal, talon, safe) if talon.recycles else 0)


cdef inline Cards _up_to_first(const Deal* deal, const Talon* talon, Cards cards) noexcept nogil:
    """The talon from its start to the first of `cards`, which must be in it."""
    cdef uint32_t slots = talon.slots
    cdef Cards passed = 0
    while not passed & cards:
        passed |= deal.slot_card[index_of(slots)]
        slots &= slots - 1
    return passed

# Results of a relaxed game, in a hash table. An entry's key is one word:
#
#    | 63 in use | 62 won | 61 recycles 57 | 56 pointer 52 | 51 the dealt and unplayed cards 0 |

from libc.stdint cimport uint64_t

from ..core.cards cimport PACK, Cards, lowest
from ..core.key cimport hash_word
from ..core.limits cimport (
    LOST,
    UNDECIDED,
    WON,
    Limits,
    Outcome,
    allocate,
    prefetch_address,
    release,
)
from ..core.state cimport State
from ..core.stock cimport Stock, leads_to

cdef struct Result:
    Outcome outcome
    Cards blamed  # for a loss: see BACKJUMPS in relaxed.pxd

cdef struct Entry:
    uint64_t key
    Cards blamed

cdef struct Memo:
    Entry* entries
    int bits
    uint64_t length

cdef enum:
    POINTER_SHIFT = 52
    RECYCLES_SHIFT = 57
    WON_SHIFT = 62
    IN_USE_SHIFT = 63
    MIN_BITS = 8
    UNCACHED_BITS = 14  # a smaller table is in the processor's cache anyway, and grows fourfold


cdef inline uint64_t _first_slot(const Memo* memo, Cards cards) noexcept nogil:
    return hash_word(cards) >> (64 - memo.bits)


cdef inline uint64_t _next_slot(const Memo* memo, uint64_t slot) noexcept nogil:
    return (slot + 1) & ((<uint64_t>1 << memo.bits) - 1)


cdef inline Result probe(const Memo* memo, const State* state) noexcept nogil:
    """Look a state up.

    A state is won if drawing leads to a won one, and lost if a lost one leads to it.
    """
    cdef Cards cards = state.dealt | state.unplayed
    cdef Stock known = state.talon.stock
    cdef uint64_t slot, key
    if not memo.entries:
        return Result(UNDECIDED, 0)
    slot = _first_slot(memo, cards)
    while memo.entries[slot].key:
        key = memo.entries[slot].key
        if key & PACK == cards:
            known.pointer = (key >> POINTER_SHIFT) & 31
            known.recycles = (key >> RECYCLES_SHIFT) & 31
            if (key >> WON_SHIFT) & 1:
                if leads_to(&state.talon.stock, &known):
                    return Result(WON, 0)
            elif leads_to(&known, &state.talon.stock):
                return Result(LOST, memo.entries[slot].blamed)
        slot = _next_slot(memo, slot)
    return Result(UNDECIDED, 0)


cdef inline void prefetch_moves(const Memo* memo, const State* state, Cards movers) noexcept nogil:
    """Start loading the entries that these cards' moves are likely to lead to, all at once."""
    cdef Cards cards = state.dealt | state.unplayed
    while movers and memo.bits >= UNCACHED_BITS:
        prefetch_address(&memo.entries[_first_slot(memo, cards ^ lowest(movers))])
        movers &= movers - 1


cdef inline void _insert(Memo* memo, Entry entry) noexcept nogil:
    cdef uint64_t slot = _first_slot(memo, entry.key & PACK)
    while memo.entries[slot].key:
        slot = _next_slot(memo, slot)
    memo.entries[slot] = entry
    memo.length += 1


cdef inline void clear_memo(Memo* memo, Limits* limits) noexcept nogil:
    release(limits, memo.entries, sizeof(Entry) << memo.bits)
    memo[0] = Memo(NULL, 0, 0)


cdef inline bint _grow(Memo* memo, Limits* limits) noexcept nogil:
    cdef Memo grown = Memo(NULL, max(memo.bits + 1 + (memo.bits < UNCACHED_BITS), MIN_BITS), 0)
    cdef uint64_t slot
    grown.entries = <Entry*>allocate(limits, sizeof(Entry) << grown.bits)
    if not grown.entries:
        return False
    if memo.entries:
        for slot in range(<uint64_t>1 << memo.bits):
            if memo.entries[slot].key:
                _insert(&grown, memo.entries[slot])
    clear_memo(memo, limits)
    memo[0] = grown
    return True


cdef inline bint store(
    Memo* memo, Limits* limits, const State* state, Result result
) noexcept nogil:
    """Keep a state's result. False if memory has run out."""
    cdef uint64_t key = (
        state.dealt
        | state.unplayed
        | <uint64_t>state.talon.stock.pointer << POINTER_SHIFT
        | <uint64_t>state.talon.stock.recycles << RECYCLES_SHIFT
        | <uint64_t>(result.outcome == WON) << WON_SHIFT
        | <uint64_t>1 << IN_USE_SHIFT
    )
    if memo.length >= (<uint64_t>1 << memo.bits) // 2 and not _grow(memo, limits):
        return False
    _insert(memo, Entry(key, result.blamed))
    return True

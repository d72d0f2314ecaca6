# The patterns that are known to be lost, in a tree that finds one which includes a given pattern.
#
# A branch divides its patterns by one bit. A leaf is a linked list. Entries count from 1.

from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport abs
from libc.string cimport memset

from ..core.cards cimport index_of
from ..core.enums cimport Halt
from ..core.limits cimport Limits, reallocate, release
from .patterns cimport WORDS, Pattern, includes

cdef enum:
    LEAF_SIZE = 24  # a leaf with so many entries is divided
    RECENT = 8
    FIRST_CAPACITY = 256

cdef struct Entry:
    Pattern pattern
    uint32_t next
    uint32_t number  # in the proof, from 1; 0 until it is needed there

cdef struct Node:
    uint32_t lacking  # the branch whose patterns lack the bit; the next has it. 0 in a leaf
    uint32_t bit
    uint32_t first
    uint32_t length

cdef struct Index:
    Entry* entries
    Node* nodes
    uint32_t entry_count, node_count, capacity
    uint32_t recent[RECENT]  # the last entries to be found or added, which are tried first
    uint32_t turn


cdef inline bint _has_bit(const Pattern* pattern, uint32_t bit) noexcept nogil:
    return (pattern.word[bit // 64] >> bit % 64) & 1


cdef inline uint32_t find_under(
    const Index* index, uint32_t at, const Pattern* pattern, bint only_numbered
) noexcept nogil:
    cdef const Node* node = &index.nodes[at]
    cdef uint32_t entry
    while node.lacking:
        if not _has_bit(pattern, node.bit):
            entry = find_under(index, node.lacking, pattern, only_numbered)
            if entry:
                return entry
        node = &index.nodes[node.lacking + 1]
    entry = node.first
    while entry:
        if includes(&index.entries[entry].pattern, pattern):
            if index.entries[entry].number or not only_numbered:
                break
        entry = index.entries[entry].next
    return entry


cdef inline void _note(Index* index, uint32_t entry) noexcept nogil:
    index.turn += 1
    index.recent[index.turn % RECENT] = entry


cdef inline uint32_t find(Index* index, const Pattern* pattern) noexcept nogil:
    """An entry that includes the pattern, or 0."""
    cdef uint32_t entry, i
    if not index.entry_count:
        return 0
    for i in range(RECENT):
        entry = index.recent[i]
        if entry and includes(&index.entries[entry].pattern, pattern):
            return entry
    entry = find_under(index, 0, pattern, False)
    if entry:
        _note(index, entry)
    return entry


cdef inline void _link(Index* index, uint32_t at, uint32_t entry) noexcept nogil:
    index.entries[entry].next = index.nodes[at].first
    index.nodes[at].first = entry
    index.nodes[at].length += 1


cdef inline void _divide(Index* index, uint32_t at) noexcept nogil:
    """Make a leaf a branch, by the bit that parts its patterns most evenly."""
    cdef int counts[WORDS * 64]
    cdef Node* node = &index.nodes[at]
    cdef int length = node.length
    cdef uint32_t entry = node.first
    cdef uint32_t following
    cdef uint64_t bits
    cdef int i, best = 0
    memset(counts, 0, sizeof(counts))
    while entry:
        for i in range(WORDS):
            bits = index.entries[entry].pattern.word[i]
            while bits:
                counts[64 * i + index_of(bits)] += 1
                bits &= bits - 1
        entry = index.entries[entry].next
    for i in range(WORDS * 64):
        if abs(2 * counts[i] - length) < abs(2 * counts[best] - length):
            best = i
    node.bit, node.lacking = best, index.node_count
    memset(&index.nodes[index.node_count], 0, 2 * sizeof(Node))
    index.node_count += 2
    entry = node.first
    while entry:
        following = index.entries[entry].next
        _link(index, node.lacking + _has_bit(&index.entries[entry].pattern, best), entry)
        entry = following


cdef inline bint _grow(Index* index, Limits* limits) noexcept nogil:
    cdef size_t had = index.capacity
    cdef size_t more = had or FIRST_CAPACITY
    cdef void* block = reallocate(limits, index.entries, had * sizeof(Entry), more * sizeof(Entry))
    if block:
        index.entries = <Entry*>block
        block = reallocate(limits, index.nodes, had * sizeof(Node), more * sizeof(Node))
    if not block:
        limits.halt = Halt.MEMORY
        return False
    index.nodes = <Node*>block
    index.capacity += more
    if not had:
        index.nodes[0] = Node(0, 0, 0, 0)
        index.node_count = 1
    return True


cdef inline bint add(Index* index, Limits* limits, const Pattern* pattern) noexcept nogil:
    """False, and a halt, if memory has run out."""
    cdef uint32_t at = 0
    if max(index.entry_count, index.node_count) + 2 >= index.capacity and not _grow(index, limits):
        return False
    index.entry_count += 1
    index.entries[index.entry_count] = Entry(pattern[0], 0, 0)
    while index.nodes[at].lacking:
        at = index.nodes[at].lacking + _has_bit(pattern, index.nodes[at].bit)
    _link(index, at, index.entry_count)
    if index.nodes[at].length >= LEAF_SIZE:
        _divide(index, at)
    _note(index, index.entry_count)
    return True


cdef inline void close_index(Index* index, Limits* limits) noexcept nogil:
    release(limits, index.entries, index.capacity * sizeof(Entry))
    release(limits, index.nodes, index.capacity * sizeof(Node))

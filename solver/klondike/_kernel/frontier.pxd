# The states that wait to be expanded, and which comes next.
#
# A dive follows the most promising states for a short while. What it leaves is shelved by level
# (the number of cards played), and the next dive starts from a random shelf, more often a low
# one. So an early mistake costs one dive, not the whole search under it. Unlike a restart, this
# repeats no work: when the frontier is empty, every state has been expanded once.

from libc.stdint cimport uint32_t, uint64_t

from .cards cimport CARD_COUNT, index_of, size
from .key cimport scramble
from .tree cimport NodeId, Tree

cdef enum:
    DIVE_LENGTH = 110
    HEAP_SIZE = 1024
    # A heap entry:  | 63 promise 40 | 39 node 8 | 7 level 0 |   The greatest goes first.
    PROMISE_SHIFT = 40
    NODE_SHIFT = 8

cdef struct Frontier:
    uint64_t heap[HEAP_SIZE + 1]  # of this dive, counted from 1
    int heap_length
    int dive_left
    NodeId shelves[CARD_COUNT + 1]  # stacks, linked through Node.next
    uint64_t stocked  # a bit for each shelf that is not empty
    uint64_t rolls  # the dice are a hash of this count, so a search always runs the same way


cdef inline void clear_frontier(Frontier* frontier) noexcept nogil:
    frontier.heap_length = frontier.stocked = frontier.rolls = 0
    frontier.dive_left = DIVE_LENGTH


cdef inline uint32_t roll(Frontier* frontier, uint32_t sides) noexcept nogil:
    frontier.rolls += 1
    return ((scramble(frontier.rolls) >> 32) * sides) >> 32


cdef inline void push(
    Frontier* frontier, Tree* tree, NodeId node, int level, uint32_t promise
) noexcept nogil:
    cdef uint64_t entry = <uint64_t>promise << PROMISE_SHIFT | <uint64_t>node << NODE_SHIFT | level
    cdef int hole = frontier.heap_length + 1
    if hole > HEAP_SIZE:
        _shelve(frontier, tree, entry)
        return
    frontier.heap_length = hole
    while hole > 1 and frontier.heap[hole >> 1] < entry:
        frontier.heap[hole] = frontier.heap[hole >> 1]
        hole >>= 1
    frontier.heap[hole] = entry


cdef inline NodeId pop(Frontier* frontier, Tree* tree) noexcept nogil:
    """The next node, or 0 when there is none."""
    if frontier.heap_length and frontier.dive_left:
        frontier.dive_left -= 1
        return _take_greatest(frontier) >> NODE_SHIFT
    while frontier.heap_length:
        _shelve(frontier, tree, frontier.heap[frontier.heap_length])
        frontier.heap_length -= 1
    frontier.dive_left = DIVE_LENGTH
    return _unshelve(frontier, tree) if frontier.stocked else 0


cdef inline uint64_t _take_greatest(Frontier* frontier) noexcept nogil:
    cdef uint64_t* heap = frontier.heap
    cdef uint64_t greatest = heap[1]
    cdef uint64_t last = heap[frontier.heap_length]
    cdef int hole = 1
    cdef int child = 2
    frontier.heap_length -= 1
    while child <= frontier.heap_length:
        child += heap[child + 1] > heap[child]
        if heap[child] <= last:
            break
        heap[hole] = heap[child]
        hole = child
        child *= 2
    heap[hole] = last
    return greatest


cdef inline void _shelve(Frontier* frontier, Tree* tree, uint64_t entry) noexcept nogil:
    cdef NodeId node = entry >> NODE_SHIFT
    cdef int level = entry & ((1 << NODE_SHIFT) - 1)
    tree.nodes[node].next = frontier.shelves[level] if (frontier.stocked >> level) & 1 else 0
    frontier.shelves[level] = node
    frontier.stocked |= <uint64_t>1 << level


cdef inline NodeId _unshelve(Frontier* frontier, Tree* tree) noexcept nogil:
    cdef uint64_t levels = frontier.stocked
    cdef int count = size(levels)
    cdef int skip = min(roll(frontier, count), roll(frontier, count))
    cdef int level
    cdef NodeId node
    while skip:
        levels &= levels - 1
        skip -= 1
    level = index_of(levels)
    node = frontier.shelves[level]
    frontier.shelves[level] = tree.nodes[node].next
    if not frontier.shelves[level]:
        frontier.stocked ^= <uint64_t>1 << level
    return node

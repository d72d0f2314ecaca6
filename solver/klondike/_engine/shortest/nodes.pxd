# Where a beam keeps states: heaps of those that wait, and a hash table of those that were visited.

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from ..core.enums cimport Halt
from ..core.key cimport Key, hash_word, same_state
from ..core.limits cimport Limits, allocate, reallocate, release
from .board cimport Play

cdef struct Node:
    Key key
    uint32_t parent  # its number among the visited; 0 for the start
    int32_t length  # of the line that leads here
    int32_t rank  # while it waits: the lowest goes first
    Play play  # the last of that line
    uint8_t is_charged  # whether the rank has the charge for similar states yet

cdef struct Nodes:
    Node* items
    size_t count
    size_t capacity

cdef struct Visited:
    Nodes nodes  # numbered from 1
    uint32_t* index  # open addressing, 0 being a free slot
    int index_bits

cdef enum:
    MIN_NODES = 256
    MIN_INDEX_BITS = 13
    MAX_INDEX_BITS = 31


cdef inline bint _reserve_node(Nodes* nodes, Limits* limits) noexcept nogil:
    cdef size_t extra = nodes.capacity // 2 + MIN_NODES
    cdef void* grown
    if nodes.count < nodes.capacity:
        return True
    grown = reallocate(limits, nodes.items, nodes.capacity * sizeof(Node), extra * sizeof(Node))
    if not grown:
        limits.halt = Halt.MEMORY
        return False
    nodes.items = <Node*>grown
    nodes.capacity += extra
    return True


cdef inline void close_nodes(Nodes* nodes, Limits* limits) noexcept nogil:
    release(limits, nodes.items, nodes.capacity * sizeof(Node))


# Heaps

cdef inline void push(Nodes* heap, Limits* limits, Node node) noexcept nogil:
    """Add a node to the heap, or halt the search if memory has run out."""
    cdef size_t at = heap.count
    if not _reserve_node(heap, limits):
        return
    heap.count += 1
    while at and heap.items[(at - 1) // 2].rank > node.rank:
        heap.items[at] = heap.items[(at - 1) // 2]
        at = (at - 1) // 2
    heap.items[at] = node


cdef inline Node pop(Nodes* heap) noexcept nogil:
    cdef Node first = heap.items[0]
    cdef size_t at = 0
    cdef size_t child = 1
    heap.count -= 1
    while child < heap.count:
        child += heap.items[child + 1].rank < heap.items[child].rank
        if heap.items[child].rank >= heap.items[heap.count].rank:
            break
        heap.items[at] = heap.items[child]
        at = child
        child = 2 * at + 1
    heap.items[at] = heap.items[heap.count]
    return first


# The visited

cdef inline Node* node_at(const Visited* visited, uint32_t number) noexcept nogil:
    return &visited.nodes.items[number - 1]


cdef inline uint32_t* _slot_for(const Visited* visited, Key key) noexcept nogil:
    cdef uint64_t slot = hash_word(key.word ^ hash_word(key.extra)) >> (64 - visited.index_bits)
    while visited.index[slot] and not same_state(node_at(visited, visited.index[slot]).key, key):
        slot = (slot + 1) & ((<uint64_t>1 << visited.index_bits) - 1)
    return &visited.index[slot]


cdef inline uint32_t find(const Visited* visited, Key key) noexcept nogil:
    """The state's number, or 0."""
    return _slot_for(visited, key)[0] if visited.index else 0


cdef inline bint _grow_index(Visited* visited, Limits* limits) noexcept nogil:
    cdef uint32_t number
    release(limits, visited.index, sizeof(uint32_t) << visited.index_bits)
    visited.index = NULL
    visited.index_bits = max(visited.index_bits + 2, MIN_INDEX_BITS)
    if visited.index_bits <= MAX_INDEX_BITS:
        visited.index = <uint32_t*>allocate(limits, sizeof(uint32_t) << visited.index_bits)
    if not visited.index:
        limits.halt = Halt.MEMORY
        return False
    for number in range(1, visited.nodes.count + 1):
        _slot_for(visited, node_at(visited, number).key)[0] = number
    return True


cdef inline uint32_t insert(Visited* visited, Limits* limits, Node node) noexcept nogil:
    """Number a new state. 0, with the search halted, if memory has run out."""
    cdef bint is_full = 2 * visited.nodes.count + 2 > <size_t>1 << visited.index_bits
    if (is_full and not _grow_index(visited, limits)) or not _reserve_node(&visited.nodes, limits):
        return 0
    visited.nodes.items[visited.nodes.count] = node
    visited.nodes.count += 1
    _slot_for(visited, node.key)[0] = visited.nodes.count
    return visited.nodes.count


cdef inline void close_visited(Visited* visited, Limits* limits) noexcept nogil:
    close_nodes(&visited.nodes, limits)
    release(limits, visited.index, sizeof(uint32_t) << visited.index_bits)

# Every state that the exact search has met, and how it got there.

from libc.stdint cimport uint32_t, uint64_t

from .key cimport SUPERSEDED_SHIFT, Key, cards_part, scramble
from .meter cimport Meter, fetch_early
from .state cimport Deal, Talon

ctypedef uint32_t NodeId  # 0 is no node

cdef struct Node:
    Key key
    NodeId parent
    NodeId next  # on its shelf of the frontier

cdef struct Tree:
    Node* nodes
    uint32_t length
    uint32_t capacity
    uint32_t* index  # open addressing:  | 31 four bits of the hash 28 | 27 node 0 |
    int index_bits


cdef bint reserve(Tree* tree, Meter* meter, uint32_t count) noexcept nogil
cdef NodeId add(
    Tree* tree, const Deal* deal, Key key, const Talon* talon, NodeId parent
) noexcept nogil
cdef void close_tree(Tree* tree, Meter* meter) noexcept nogil


cdef inline bint is_superseded(const Node* node) noexcept nogil:
    return node.key.extra >> SUPERSEDED_SHIFT


cdef inline uint32_t home_slot(const Tree* tree, uint64_t hashed) noexcept nogil:
    return hashed >> (64 - tree.index_bits)


cdef inline void prefetch(const Tree* tree, Key key) noexcept nogil:
    fetch_early(&tree.index[home_slot(tree, scramble(cards_part(key)))])

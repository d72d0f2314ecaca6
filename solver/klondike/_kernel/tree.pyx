"""The table of visited states."""

from .enums cimport DOMINANCE
from .key cimport breaches_of, cards_part, pins_of, read_pointer, same_state, scramble
from .meter cimport claim, enlarge, release
from .talon cimport leads_to

cdef enum:
    NODE_BITS = 28
    NODE_MASK = (1 << NODE_BITS) - 1
    MIN_NODES = 512
    MIN_INDEX_BITS = 10
    LARGE_INDEX_BITS = 20  # a smaller index grows fourfold, to be rebuilt less often


cdef bint reserve(Tree* tree, Meter* meter, uint32_t count) noexcept nogil:
    """Make room for `count` more nodes. False if memory has run out."""
    cdef uint32_t needed = max(tree.length, 1u) + count
    if needed > NODE_MASK:
        return False
    if needed > tree.capacity and not _grow_nodes(tree, meter, needed):
        return False
    return 2 * needed <= 1u << tree.index_bits or _grow_index(tree, meter, needed)


cdef bint _grow_nodes(Tree* tree, Meter* meter, uint32_t needed) noexcept nogil:
    cdef size_t affordable = meter.bytes_left // 2 // sizeof(Node)
    cdef size_t extra = max(needed - tree.capacity, min(tree.capacity + MIN_NODES, affordable))
    cdef void* grown = enlarge(
        meter, tree.nodes, tree.capacity * sizeof(Node), extra * sizeof(Node)
    )
    if not grown:
        return False
    tree.nodes = <Node*>grown
    tree.capacity += extra
    tree.length = max(tree.length, 1u)
    return True


cdef bint _grow_index(Tree* tree, Meter* meter, uint32_t needed) noexcept nogil:
    cdef NodeId node
    cdef uint64_t hashed
    cdef uint32_t slot, last
    # The nodes hold the keys, so the old index can go first.
    release(meter, tree.index, sizeof(uint32_t) << tree.index_bits)
    tree.index_bits += 1 + (tree.index_bits < LARGE_INDEX_BITS)
    tree.index_bits = max(tree.index_bits, MIN_INDEX_BITS)
    while 1u << tree.index_bits < 2 * needed:
        tree.index_bits += 1
    tree.index = <uint32_t*>claim(meter, sizeof(uint32_t) << tree.index_bits)
    if not tree.index:
        return False
    last = (1u << tree.index_bits) - 1
    for node in range(1, tree.length):
        if not is_superseded(&tree.nodes[node]):
            hashed = scramble(cards_part(tree.nodes[node].key))
            slot = home_slot(tree, hashed)
            while tree.index[slot]:
                slot = (slot + 1) & last
            tree.index[slot] = _tag(hashed) | node
    return True


cdef inline uint32_t _tag(uint64_t hashed) noexcept nogil:
    return <uint32_t>hashed >> NODE_BITS << NODE_BITS


cdef inline bint _has_tag(uint32_t entry, uint64_t hashed) noexcept nogil:
    return entry ^ _tag(hashed) <= NODE_MASK


cdef NodeId add(
    Tree* tree, const Deal* deal, Key key, const Talon* talon, NodeId parent
) noexcept nogil:
    """Store a state in reserved room, and return its node; 0 if one as good is there already."""
    cdef uint64_t hashed = scramble(cards_part(key))
    cdef uint32_t last = (1u << tree.index_bits) - 1
    cdef uint32_t slot = home_slot(tree, hashed)
    cdef uint32_t* vacated = NULL
    cdef Node* old

    while tree.index[slot]:
        old = &tree.nodes[tree.index[slot] & NODE_MASK]
        if _has_tag(tree.index[slot], hashed) and cards_part(old.key) == cards_part(key):
            if _covers(deal, talon[0], old.key, key):
                return 0
            if _covers(deal, talon[0], key, old.key):
                old.key.extra |= <uint64_t>1 << SUPERSEDED_SHIFT
                vacated = &tree.index[slot]
        slot = (slot + 1) & last
    (vacated if vacated else &tree.index[slot])[0] = _tag(hashed) | tree.length
    tree.nodes[tree.length].key = key
    tree.nodes[tree.length].parent = parent
    tree.length += 1
    return tree.length - 1


cdef inline bint _covers(const Deal* deal, Talon talon, Key a, Key b) noexcept nogil:
    """Whether `a` wins whenever `b` does, given that their cards lie alike.

    Shortcut DOMINANCE, under all rules: drawing alone leads from `a` to `b`, and every layout
    that the pins of `b` allow, those of `a` allow too.
    """
    cdef Talon other = talon
    if same_state(a, b):
        return True
    if not deal.shortcuts & DOMINANCE or pins_of(a) & ~pins_of(b) & deal.watched:
        return False
    if breaches_of(a) > breaches_of(b):
        return False
    read_pointer(a, &talon)
    read_pointer(b, &other)
    return leads_to(deal, &talon, &other)


cdef void close_tree(Tree* tree, Meter* meter) noexcept nogil:
    release(meter, tree.nodes, tree.capacity * sizeof(Node))
    release(meter, tree.index, sizeof(uint32_t) << tree.index_bits)
    tree[0] = Tree(NULL, 0, 0, NULL, 0)

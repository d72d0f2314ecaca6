"""The exact search."""

from libc.stdint cimport uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from .cards cimport *
from .key cimport Key, pack, unpack, scramble, cards_part
from .memo cimport forget
from .meter cimport LOST, OUT_OF_MEMORY, UNDECIDED, WON, count_state, claim, release
from .moves cimport generate, perform, settle
from .relaxed cimport judge, open_relaxed
from .state cimport *
from .tree cimport Tree, add, close_tree, is_superseded, reserve

cdef extern from * nogil:
    int leading_zeros "__builtin_clzll"(Cards cards)

cdef int W[64]
def tune(values):
    for i, v in enumerate(values): W[i] = v
tune([8,0,2,2,2,2,2,6,2]+[0]*11+[60,20,10,10]+[0]*6+[0,0,0,0,0,3,3,6,6,6,9,9,12,12,12,15,15,15]+[18]*8)


cdef Outcome run(Search* search) noexcept nogil:
    cdef State state = search.start
    cdef NodeId node
    search.tree = Tree(NULL, 0, 0, NULL, 0)
    search.moves = MoveList(NULL, 0, 0, False)
    memset(search.queues, 0, sizeof(search.queues))
    search.first_queue = QUEUES
    search.crowding = NULL
    search.last = 0
    search.round = 0
    search.prefix = 0
    search.visited = 0
    search.round_ends = W[20]
    open_relaxed(&search.coarse, &search.deal, search.meter, 0)
    open_relaxed(&search.fine, &search.deal, search.meter, 0)

    settle(&search.deal, &state, NULL)
    if is_won(&state):
        return WON
    if not reserve(&search.tree, search.meter, 1):
        search.meter.halt = OUT_OF_MEMORY
        return UNDECIDED
    _offer(search, &state, 0)
    while True:
        if search.visited == search.round_ends and _next_round(search) == LOST:
            return LOST
        node = _pop(search)
        if not node:
            return LOST
        if is_superseded(&search.tree.nodes[node]):
            continue
        if not count_state(search.meter):
            return UNDECIDED
        search.visited += 1
        unpack(&search.deal, search.tree.nodes[node].key, &state)
        if _hopeless(search, &state):
            continue
        if _expand(search, &state, node):
            search.last = node
            return WON
        if search.meter.halt:
            return UNDECIDED


cdef Outcome _next_round(Search* search) noexcept nogil:
    cdef int prefix
    search.round += 1
    search.round_ends = search.round_ends * W[21] // 10
    if not search.crowding:
        search.crowding = <uint32_t*>claim(search.meter, CELLS * sizeof(uint32_t))
    if not search.deal.shortcuts & RELAXED_GAMES:
        return UNDECIDED
    search.coarse.fuel = search.round_ends * W[22] // 10
    prefix = min(W[30 + min(search.round, 25)], search.start.talon.size)
    if prefix != search.prefix:
        forget(&search.fine.memo, search.meter)
        open_relaxed(&search.fine, &search.deal, search.meter, prefix)
        search.prefix = prefix
    search.fine.fuel = search.round_ends * W[23] // 10
    return LOST if _hopeless(search, &search.start) else UNDECIDED


cdef inline bint _hopeless(Search* search, const State* state) noexcept nogil:
    cdef Outcome outcome
    if not search.round or not search.deal.shortcuts & RELAXED_GAMES:
        return False
    if search.prefix:
        outcome = judge(&search.fine, state)
        if outcome != UNDECIDED:
            return outcome == LOST
    return judge(&search.coarse, state) == LOST


cdef inline bint _expand(Search* search, const State* state, NodeId node) noexcept nogil:
    cdef State child
    cdef int i
    generate(&search.deal, state, &search.moves)
    if search.moves.overflowed or not reserve(&search.tree, search.meter, search.moves.length):
        search.meter.halt = OUT_OF_MEMORY
        return False
    for i in range(search.moves.length):
        child = state[0]
        if perform(&search.deal, &child, &search.moves.moves[i], NULL):
            if is_won(&child):
                return True
            _offer(search, &child, node)
    return False


cdef inline int _log(uint32_t n) noexcept nogil:
    cdef int top = 63 - leading_zeros(n + 1)
    return top * 4 + (((n + 1) << 2 >> top) & 3)


cdef inline void _offer(Search* search, const State* state, NodeId parent) noexcept nogil:
    cdef NodeId node = add(&search.tree, &search.deal, pack(state), &state.talon, parent)
    cdef int rank, i
    cdef uint32_t* cell
    cdef Cards c
    if not node:
        return
    rank = 400 + W[0] * size(state.dealt) + W[1] * size(state.unplayed) - W[2] * size(state.home) - W[3] * state.open_columns
    c = state.anchors
    while c:
        i = search.deal.height[index_of(c)]
        rank += W[4] * i * i // 4
        c &= c - 1
    if state.talon.recycles != UNLIMITED:
        rank += (W[5] * state.talon.pointer + W[6] * (search.start.talon.recycles - state.talon.recycles) * 24) // 4
    rank += W[8] * size(state.pins)
    rank -= W[9] * size(state.anchors & (children(pairs_with_any(state.unplayed)) ))
    rank -= W[10] * size(state.anchors & (children(spare_pairs(face_up_cards(state), loose_cards(state))) | next_home(state.home) ))
    rank -= W[12] * size(unbroken(PACK & ~(state.dealt | state.unplayed)))
    if search.crowding:
        cell = &search.crowding[scramble(state.depths + (<uint64_t>(state.talon.size * W[11] // 8) << 16)) >> 51]
        rank += W[7] * _log(cell[0]) // 4
        cell[0] += 1
    rank = max(0, min(rank, QUEUES - 1))
    search.tree.nodes[node].next = search.queues[rank]
    search.queues[rank] = node
    search.first_queue = min(search.first_queue, rank)


cdef inline NodeId _pop(Search* search) noexcept nogil:
    cdef NodeId node
    while search.first_queue < QUEUES:
        node = search.queues[search.first_queue]
        if node:
            search.queues[search.first_queue] = search.tree.nodes[node].next
            return node
        search.first_queue += 1
    return 0


cdef void close_search(Search* search) noexcept nogil:
    close_tree(&search.tree, search.meter)
    forget(&search.coarse.memo, search.meter)
    forget(&search.fine.memo, search.meter)
    release(search.meter, search.crowding, CELLS * sizeof(uint32_t))
    free(search.moves.moves)

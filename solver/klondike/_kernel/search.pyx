"""The exact search: expand states until one wins or none is left.

Shortcut FEW_PINS, without partial runs. Most pins never matter, so at first none is enforced: a
move may breach one, at a cost in promise. That only adds moves, so a loss is a real loss. A win
with no breach is a real win. After any other, the pair that it breached last is watched, which
enforces its pins, and the search starts again.
"""

from libc.stdlib cimport free

from .cards cimport CARD_COUNT, Cards, card_at, pairs_with_any, size
from .frontier cimport clear_frontier, pop, push, roll
from .key cimport Key, pack, unpack
from .memo cimport forget
from .meter cimport LOST, OUT_OF_MEMORY, UNDECIDED, WON, count_state
from .moves cimport generate, perform, settle
from .promise cimport promise, weights_for
from .relaxed cimport judge, open_relaxed
from .state cimport FEW_PINS, RELAXED_GAMES, is_won
from .tree cimport add, close_tree, is_superseded, prefetch, reserve

cdef enum:
    BATCH = 16
    NOISE = 64  # in the promise of every dive but the first
    FUEL = 3  # relaxed states in a round, for each exact one by the round's end
    # The prefix grows in rounds 6, 10, 14 and 18. Each growth costs the relaxed game its memo.
    PREFIX_STEP = 6
    ROUNDS_PER_PREFIX = 4
    PREFIX_DELAY = 2


cdef Outcome run(Search* search) noexcept nogil:
    """Call `close_search` afterwards, whatever the outcome."""
    cdef Cards watched
    cdef Outcome outcome
    _open(search)
    if search.deal.shortcuts & FEW_PINS:
        search.deal.watched = 0
    while True:
        watched = search.deal.watched
        outcome = _explore(search)
        if search.deal.watched == watched:
            return outcome
        close_tree(&search.tree, search.meter)


cdef void _open(Search* search) noexcept nogil:
    search.weights = weights_for(&search.start)
    search.tree = Tree(NULL, 0, 0, NULL, 0)
    search.moves = MoveList(NULL, 0, 0, False)
    search.last = search.round = search.visited = 0
    search.round_ends = search.first_round
    open_relaxed(&search.coarse, &search.deal, search.meter, 0)
    open_relaxed(&search.fine, &search.deal, search.meter, 0)


cdef void close_search(Search* search) noexcept nogil:
    close_tree(&search.tree, search.meter)
    forget(&search.coarse.memo, search.meter)
    forget(&search.fine.memo, search.meter)
    free(search.moves.moves)


cdef Outcome _explore(Search* search) noexcept nogil:
    cdef State state = search.start
    cdef NodeId node
    settle(&search.deal, &state, NULL)
    if is_won(&state):
        return WON
    clear_frontier(&search.frontier)
    if _make_room(search, 1):
        _offer(search, &state, pack(&state), 0)

    while not search.meter.halt:
        node = pop(&search.frontier, &search.tree)
        if not node:
            return LOST
        if is_superseded(&search.tree.nodes[node]) or not count_state(search.meter):
            continue
        search.visited += 1
        if search.visited == search.round_ends and search.deal.shortcuts & RELAXED_GAMES:
            _begin_round(search)
            if _is_hopeless(search, &search.start):
                return LOST
        unpack(&search.deal, search.tree.nodes[node].key, &state)
        if not _is_hopeless(search, &state) and _expand(search, &state, node):
            return WON
    return UNDECIDED


cdef void _begin_round(Search* search) noexcept nogil:
    """Rounds double in length. Each gives the relaxed games more fuel, and some a longer prefix."""
    search.round += 1
    search.round_ends *= 2
    cdef int growths = max(search.round - PREFIX_DELAY, 0) // ROUNDS_PER_PREFIX
    cdef int prefix = min(growths * PREFIX_STEP, search.start.talon.size)
    if prefix != size(search.fine.prefix):
        forget(&search.fine.memo, search.meter)
        open_relaxed(&search.fine, &search.deal, search.meter, prefix)
    search.coarse.fuel = search.fine.fuel = FUEL * search.round_ends


cdef inline bint _is_hopeless(Search* search, const State* state) noexcept nogil:
    cdef Outcome outcome = UNDECIDED
    if not search.round:
        return False
    if search.fine.prefix:
        outcome = judge(&search.fine, state)
    if outcome == UNDECIDED:
        outcome = judge(&search.coarse, state)
    return outcome == LOST


cdef inline bint _make_room(Search* search, int count) noexcept nogil:
    if search.moves.overflowed or not reserve(&search.tree, search.meter, count):
        search.meter.halt = OUT_OF_MEMORY
    return not search.meter.halt


cdef inline bint _expand(Search* search, const State* state, NodeId node) noexcept nogil:
    """Offer each state that one move leads to. True, at once, if one of them is won."""
    cdef State children[BATCH]
    cdef Key keys[BATCH]
    cdef int move = 0
    cdef int count, i
    generate(&search.deal, state, &search.moves)
    if not _make_room(search, search.moves.length):
        return False
    while move < search.moves.length:
        # In batches, so that the table's memory is on its way while the next move is made.
        count = 0
        while move < search.moves.length and count < BATCH:
            children[count] = state[0]
            if perform(&search.deal, &children[count], &search.moves.moves[move], NULL):
                if is_won(&children[count]):
                    _note_win(search, &children[count], node)
                    return True
                keys[count] = pack(&children[count])
                prefetch(&search.tree, keys[count])
                count += 1
            move += 1
        for i in range(count):
            _offer(search, &children[i], keys[i], node)
    return False


cdef inline void _note_win(Search* search, const State* won, NodeId node) noexcept nogil:
    search.last = node
    if won.breaches:
        search.deal.watched |= pairs_with_any(card_at(won.breached))


cdef inline void _offer(Search* search, const State* state, Key key, NodeId parent) noexcept nogil:
    cdef NodeId node = add(&search.tree, &search.deal, key, &state.talon, parent)
    cdef int level, score
    if node:
        level = CARD_COUNT - size(state.dealt | state.unplayed)
        score = promise(&search.deal, state, &search.weights)
        if search.frontier.rolls:
            score += roll(&search.frontier, NOISE)
        push(&search.frontier, &search.tree, node, level, score)

"""The exact search: expand states until one wins or none is left.

Shortcut FEW_PINS, without partial runs. Most pins never matter, so at first none is enforced: a
move may breach one, at a cost in promise. That only adds moves, so a loss is a real loss. A win
with no breach is a real win. After any other, the pair that it breached last is watched, which
enforces its pins, and the search starts again.
"""

from libc.stdlib cimport free

from .cards cimport card_at, pairs_with_any, size
from .enums cimport FEW_PINS, RELAXED_GAMES, Halt
from .frontier cimport clear_frontier, pop, push, roll
from .key cimport Key, pack, unpack
from .memo cimport forget
from .meter cimport LOST, UNDECIDED, WON, count_state
from .moves cimport generate, perform, settle
from .promise cimport promise, weights_for
from .relaxed cimport judge, judge_by_depths, open_relaxed
from .state cimport cards_played, is_won
from .tree cimport add, close_tree, is_superseded, prefetch, reserve

cdef enum:
    BATCH = 16  # children made before any is looked up
    NOISE = 64  # in the promise of every dive but the first
    FUEL = 3  # relaxed states in a round, for each exact one by the round's end
    PREFIX_STEP = 3
    # The prefix may be 6 cards long from round 6, 12 from round 10, and so on.
    PREFIX_DELAY = 2
    ROUNDS_PER_STAGE = 4
    CARDS_PER_STAGE = 6


cdef void open_search(Search* search) noexcept nogil:
    if search.deal.shortcuts & FEW_PINS:
        search.deal.watched = 0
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


cdef Outcome advance(Search* search, int64_t until) noexcept nogil:
    """Search on until the meter has counted `until` states, or a little over."""
    cdef State state
    cdef NodeId node
    while search.meter.states < until and not search.meter.halt:
        if not search.tree.length:
            if _begin(search):
                return WON
            continue
        node = pop(&search.frontier, &search.tree)
        if not node:
            return LOST
        if is_superseded(&search.tree.nodes[node]) or not count_state(search.meter):
            continue
        search.visited += 1
        if search.visited == search.round_ends and _begin_round(search) == LOST:
            return LOST
        unpack(&search.deal, search.tree.nodes[node].key, &state)
        if not _is_hopeless(search, &state) and _expand(search, &state, node):
            return WON
    return UNDECIDED


cdef bint _begin(Search* search) noexcept nogil:
    """Plant the tree. True if forced moves alone win."""
    cdef State state = search.start
    settle(&search.deal, &state, NULL)
    if is_won(&state):
        return True
    clear_frontier(&search.frontier)
    if _make_room(search, 1):
        _offer(search, &state, pack(&state), 0)
    return False


cdef Outcome _begin_round(Search* search) noexcept nogil:
    """Refuel the relaxed games, and return their result from the start.

    The prefix grows only past lengths that cannot refute the start, since the shortest that can
    is the cheapest by far.
    """
    cdef int prefix = size(search.fine.prefix)
    cdef int longest
    cdef Outcome outcome
    if not search.deal.shortcuts & RELAXED_GAMES:
        return UNDECIDED
    search.round += 1
    search.round_ends *= 2
    if search.round == 1 and judge_by_depths(&search.deal, search.meter, &search.start) == LOST:
        return LOST
    search.coarse.fuel = search.fine.fuel = FUEL * search.round_ends
    longest = max(search.round - PREFIX_DELAY, 0) // ROUNDS_PER_STAGE * CARDS_PER_STAGE
    longest = min(longest, search.start.talon.size)
    outcome = judge(&search.fine if prefix else &search.coarse, &search.start)
    while outcome == WON and prefix < longest:
        prefix = min(prefix + PREFIX_STEP, longest)
        forget(&search.fine.memo, search.meter)
        open_relaxed(&search.fine, &search.deal, search.meter, prefix)
        search.fine.fuel = FUEL * search.round_ends
        outcome = judge(&search.fine, &search.start)
    return outcome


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
        search.meter.halt = Halt.MEMORY
    return not search.meter.halt


cdef inline bint _expand(Search* search, const State* state, NodeId node) noexcept nogil:
    """Offer each state that one move leads to. True, at once, if one of them is a real win."""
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
                    return _claim_win(search, &children[count], node)
                keys[count] = pack(&children[count])
                prefetch(&search.tree, keys[count])
                count += 1
            move += 1
        for i in range(count):
            _offer(search, &children[i], keys[i], node)
    return False


cdef inline bint _claim_win(Search* search, const State* won, NodeId node) noexcept nogil:
    if won.breaches:
        search.deal.watched |= pairs_with_any(card_at(won.breached))
        close_tree(&search.tree, search.meter)
        return False
    search.last = node
    return True


cdef inline void _offer(Search* search, const State* state, Key key, NodeId parent) noexcept nogil:
    cdef NodeId node = add(&search.tree, &search.deal, key, &state.talon, parent)
    cdef int score
    if node:
        score = promise(&search.deal, state, &search.weights)
        if search.frontier.rolls:
            score += roll(&search.frontier, NOISE)
        push(&search.frontier, &search.tree, node, cards_played(state), score)

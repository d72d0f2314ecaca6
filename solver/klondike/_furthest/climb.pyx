"""A search of all the kernel's states that might have more cards at home than any before.

The kernel's shortcuts are argued for wins. Each of these also keeps the most cards at home:

SAFE_MOVES and SAFE_TALON turn a line into one that has at least the same cards at home.
EAGER_HOME visits, for each set of buried cards, every arrangement to which nothing can be added
at home, and so the fullest. LAZY_TALON puts off only the laying of a card, never its going home.
DOMINANCE drops a state for one that has the same cards at home and can make all of its moves.

LAZY_HOME is left out, as it keeps cards on the table that could count. So are the relaxed games,
which know only of wins; `ceiling` takes their place.
"""

from libc.stdint cimport int64_t
from libc.stdlib cimport free

from .._kernel.cards cimport CARD_COUNT, size
from .._kernel.key cimport pack, unpack
from .._kernel.layout cimport Layout, prepare, read_layout
from .._kernel.line cimport line_to
from .._kernel.meter cimport OUT_OF_MEMORY, Meter, count_state
from .._kernel.moves cimport MoveList, generate, perform, settle
from .._kernel.state cimport LAZY_HOME, Deal, State
from .._kernel.tree cimport NodeId, Tree, add, close_tree, is_superseded, reserve
from .._metering cimport meter_for
from .ceiling cimport Ceilings, ceiling

cdef enum:
    RANKS = 3 * CARD_COUNT + 1


cdef class Climb:
    """Can be advanced a little at a time, always within the one budget."""

    cdef Deal deal
    cdef State start
    cdef object budget
    cdef Meter meter
    cdef Tree tree
    cdef MoveList moves
    cdef Ceilings ceilings
    cdef NodeId stacks[RANKS]  # of the states that wait, by rank; the highest go first
    cdef int top_rank
    cdef NodeId best
    cdef readonly int most
    """The cards at home after `line`."""

    def __init__(self, game, budget, int shortcuts):
        cdef Layout layout
        cdef State state
        read_layout(game, &layout)
        prepare(&layout, shortcuts & ~LAZY_HOME, &self.deal, &self.start)
        self.budget = budget
        self.meter = meter_for(budget)
        self.ceilings.talon = self.start.unplayed
        state = self.start
        settle(&self.deal, &state, NULL)
        self.most = size(state.home)
        if reserve(&self.tree, &self.meter, 1):
            self._offer(&state, 0)
        else:
            self.meter.halt = OUT_OF_MEMORY

    def __dealloc__(self):
        close_tree(&self.tree, &self.meter)
        free(self.moves.moves)

    @property
    def states(self):
        return self.meter.states

    @property
    def halt(self):
        return <int>self.meter.halt

    def line(self):
        """The way to the most cards at home so far, as triples for `realise`."""
        return line_to(&self.deal, &self.start, &self.tree, self.best)

    def advance(self, int64_t states):
        """Visit at most so many more states. True once it is proven that `most` is the most."""
        cdef bint is_proven
        with nogil:
            is_proven = self._advance(self.meter.states + states)
        return is_proven

    cdef bint _advance(self, int64_t until) noexcept nogil:
        cdef int limit = ceiling(&self.ceilings, &self.deal, &self.start)
        cdef State state
        cdef NodeId node
        while self.most < limit:
            if self.meter.halt or self.meter.states >= until:
                return False
            node = self._pop()
            if not node:
                break
            unpack(&self.deal, self.tree.nodes[node].key, &state)
            if self._is_promising(&state) and not is_superseded(&self.tree.nodes[node]):
                if count_state(&self.meter):
                    self._expand(&state, node)
        return True

    cdef inline bint _is_promising(self, const State* state) noexcept nogil:
        return ceiling(&self.ceilings, &self.deal, state) > self.most

    cdef inline void _expand(self, const State* state, NodeId node) noexcept nogil:
        cdef State child
        cdef int i
        generate(&self.deal, state, &self.moves)
        if self.moves.overflowed or not reserve(&self.tree, &self.meter, self.moves.length):
            self.meter.halt = OUT_OF_MEMORY
            return
        for i in range(self.moves.length):
            child = state[0]
            if perform(&self.deal, &child, &self.moves.moves[i], NULL):
                if self._is_promising(&child):
                    self._offer(&child, node)

    cdef inline void _offer(self, const State* state, NodeId parent) noexcept nogil:
        cdef NodeId node = add(&self.tree, &self.deal, pack(state), &state.talon, parent)
        cdef int home = size(state.home)
        cdef int rank = home + 2 * (CARD_COUNT - size(state.dealt))
        if not node:
            return
        if home > self.most:
            self.most = home
            self.best = node
        self.tree.nodes[node].next = self.stacks[rank]
        self.stacks[rank] = node
        self.top_rank = max(self.top_rank, rank)

    cdef inline NodeId _pop(self) noexcept nogil:
        cdef NodeId node
        while self.top_rank and not self.stacks[self.top_rank]:
            self.top_rank -= 1
        node = self.stacks[self.top_rank]
        if node:
            self.stacks[self.top_rank] = self.tree.nodes[node].next
        return node

"""A search of all the kernel's states that might have more cards at home than any before.

The kernel's shortcuts are argued for wins. Each of these also keeps the most cards at home:

SAFE_MOVES and SAFE_TALON turn a line into one that has at least the same cards at home.
EAGER_HOME visits, for each set of buried cards, every arrangement to which nothing can be added
at home, and so the fullest. LAZY_TALON puts off only the laying of a card, never its going home.
DOMINANCE drops a state for one that has the same cards at home and can make all of its moves.
FEW_PINS only adds moves; a gain counts if it breached no pin, and else the search starts again.

LAZY_HOME is left out, as it keeps cards on the table that could count. So are the relaxed games,
which know only of wins; `ceiling` takes their place.
"""

from libc.stdint cimport int64_t
from libc.stdlib cimport free

from .._kernel.budget cimport meter_for
from .._kernel.cards cimport Cards, card_at, pairs_with_any, size
from .._kernel.enums cimport (
    DOMINANCE,
    EAGER_HOME,
    FEW_PINS,
    LAZY_TALON,
    SAFE_MOVES,
    SAFE_TALON,
    Halt,
)
from .._kernel.frontier cimport Frontier, clear_frontier, pop, push
from .._kernel.key cimport pack, unpack
from .._kernel.layout cimport Layout, prepare, read_layout
from .._kernel.line cimport line_to
from .._kernel.meter cimport Meter, count_state
from .._kernel.moves cimport MoveList, generate, perform, settle
from .._kernel.promise cimport Weights, promise, weights_for
from .._kernel.state cimport Deal, State, cards_played
from .._kernel.tree cimport NodeId, Tree, add, close_tree, is_superseded, reserve
from .ceiling cimport Ceilings, ceiling

cdef enum:
    KEEPING_THE_MOST = SAFE_MOVES | SAFE_TALON | EAGER_HOME | LAZY_TALON | DOMINANCE | FEW_PINS


cdef class Climb:
    """Can be advanced a little at a time, always within the one budget."""

    cdef Deal deal
    cdef State start
    cdef object budget  # kept alive for the meter
    cdef Meter meter
    cdef Tree tree
    cdef MoveList moves
    cdef Ceilings ceilings
    cdef Weights weights
    cdef Frontier frontier
    cdef bint must_restart
    cdef Cards breached  # the pair to be watched from then on
    cdef NodeId gain  # the best state, until its line is written down
    cdef readonly int most  # cards at home, so far
    cdef readonly list line  # the way to them, as triples for `realise`

    def __init__(self, game, budget, int shortcuts):
        """Of `shortcuts`, only those that keep the most are taken."""
        cdef Layout layout
        read_layout(game, &layout)
        prepare(&layout, shortcuts & KEEPING_THE_MOST, &self.deal, &self.start)
        if shortcuts & FEW_PINS:
            self.deal.watched = 0
        self.budget = budget
        self.meter = meter_for(budget)
        self.ceilings.talon = self.start.unplayed
        self.weights = weights_for(&self.start)
        self.most = size(self.start.home)
        self.line = []
        self.must_restart = True

    def __dealloc__(self):
        close_tree(&self.tree, &self.meter)
        free(self.moves.moves)

    @property
    def states(self):
        return self.meter.states

    @property
    def halt(self):
        return self.meter.halt

    def advance(self, int64_t states):
        """Visit at most so many more states. True once it is proven that `most` is the most."""
        cdef int64_t until = self.meter.states + states
        cdef int limit = ceiling(&self.ceilings, &self.deal, &self.start)
        cdef bint is_exhausted
        while self.most < limit:
            if self.meter.halt or self.meter.states >= until:
                return False
            if self.must_restart:
                self._restart()
            else:
                with nogil:
                    is_exhausted = self._search(until)
                if is_exhausted:
                    break
            if self.gain:
                self.line = line_to(&self.deal, &self.start, &self.tree, self.gain)
                self.gain = 0
        return True

    cdef void _restart(self) noexcept nogil:
        cdef State state = self.start
        self.must_restart = False
        self.deal.watched |= self.breached
        close_tree(&self.tree, &self.meter)
        clear_frontier(&self.frontier)
        settle(&self.deal, &state, NULL)
        if reserve(&self.tree, &self.meter, 1):
            self._offer(&state, 0)
        else:
            self.meter.halt = Halt.MEMORY

    cdef bint _search(self, int64_t until) noexcept nogil:
        """Expand states until there is news. True if none is left."""
        cdef State state
        cdef NodeId node
        while self.meter.states < until and not (self.gain or self.must_restart or self.meter.halt):
            node = pop(&self.frontier, &self.tree)
            if not node:
                return True
            unpack(&self.deal, self.tree.nodes[node].key, &state)
            if self._is_promising(&state) and not is_superseded(&self.tree.nodes[node]):
                if count_state(&self.meter):
                    self._expand(&state, node)
        return False

    cdef inline bint _is_promising(self, const State* state) noexcept nogil:
        return ceiling(&self.ceilings, &self.deal, state) > self.most

    cdef inline void _expand(self, const State* state, NodeId node) noexcept nogil:
        cdef State child
        cdef int i
        generate(&self.deal, state, &self.moves)
        if self.moves.overflowed or not reserve(&self.tree, &self.meter, self.moves.length):
            self.meter.halt = Halt.MEMORY
            return
        for i in range(self.moves.length):
            child = state[0]
            if perform(&self.deal, &child, &self.moves.moves[i], NULL):
                if self._is_promising(&child):
                    self._offer(&child, node)

    cdef inline void _offer(self, const State* state, NodeId parent) noexcept nogil:
        cdef NodeId node = add(&self.tree, &self.deal, pack(state), &state.talon, parent)
        cdef int score
        if not node:
            return
        if size(state.home) > self.most and state.breaches:
            self.breached = pairs_with_any(card_at(state.breached))
            self.must_restart = True
        elif size(state.home) > self.most:
            self.most = size(state.home)
            self.gain = node
        score = promise(&self.deal, state, &self.weights)
        push(&self.frontier, &self.tree, node, cards_played(state), score)

"""The steps of a won search, with the open choices of parent made in hindsight."""

from libc.stdlib cimport free

from .cards cimport Cards, lowest, pairs_with_any
from .key cimport Key, pack, same_state
from .layout cimport card_object
from .moves cimport MoveList, generate, perform, settle
from .pins cimport mobile_pairs, seats
from .state cimport is_won, loose_cards
from .steps cimport BARE, SEND, Step, Trail


cdef list winning_line(const Deal* deal, const State* start, const Tree* tree, NodeId last):
    """As `line_to`, with one more move, after which nothing is left buried."""
    return _choose_parents(_retrace(deal, start, tree, last, then_win=last != 0))


cdef list line_to(const Deal* deal, const State* start, const Tree* tree, NodeId node):
    """The way to a node, as triples (card, goes home, parent or None).

    A triple for a loose card that does not go home asks that it be made to lie on the parent.
    """
    return _choose_parents(_retrace(deal, start, tree, node, then_win=False))


cdef list _choose_parents(list steps):
    cdef list line = []
    cdef Cards wanted = 0  # the pins that later steps need
    cdef Cards seat
    cdef Step step
    for step in reversed(steps):
        line += _hops(step.mobile, wanted)
        wanted &= ~pairs_with_any(step.mobile)
        if step.card and step.action != BARE:
            seat = seats(step.card & step.chosen, wanted)
            parent = card_object(seat) if seat else None
            line.append((card_object(step.card), step.action == SEND, parent))
        wanted = (wanted & ~step.chosen & ~pairs_with_any(step.needs)) | step.needs
    line.reverse()
    return line


cdef list _hops(Cards mobile, Cards wanted):
    """Lowest first: played in reverse, a card is seated after the hop of its parent moved it."""
    cdef list hops = []
    cdef Cards cards = mobile & pairs_with_any(wanted)
    while cards:
        hops.append((card_object(lowest(cards)), False, card_object(seats(lowest(cards), wanted))))
        cards &= cards - 1
    return hops


cdef list _retrace(
    const Deal* deal, const State* start, const Tree* tree, NodeId node, bint then_win
):
    cdef State state = start[0]
    cdef Trail trail
    cdef list path = []
    cdef list steps = []
    while node and tree.nodes[node].parent:
        path.append(node)
        node = tree.nodes[node].parent

    if not deal.partial_runs:
        steps.append(Step(BARE, 0, 0, 0, mobile_pairs(&state) & loose_cards(&state)))
    trail.length = 0
    settle(deal, &state, &trail)
    steps += [trail.steps[i] for i in range(trail.length)]
    for node in reversed(path):
        steps += _advance(deal, &state, &tree.nodes[node].key)
    if then_win:
        steps += _advance(deal, &state, NULL)
    return steps


cdef list _advance(const Deal* deal, State* state, const Key* goal):
    """Make the move that leads to `goal`, or to a win if that is NULL, and return its steps."""
    cdef MoveList options = MoveList(NULL, 0, 0, False)
    cdef State child
    cdef Trail trail
    cdef int i
    generate(deal, state, &options)
    try:
        for i in range(options.length):
            child = state[0]
            trail.length = 0
            if perform(deal, &child, &options.moves[i], &trail) and (
                same_state(pack(&child), goal[0]) if goal else is_won(&child)
            ):
                state[0] = child
                return [trail.steps[i] for i in range(trail.length)]
    finally:
        free(options.moves)
    raise MemoryError if options.overflowed else AssertionError("the line cannot be retraced")

"""The steps of a won search, with the open choices of parent made in hindsight."""

from .cards cimport Cards, lowest, pairs_with_any
from .key cimport pack, same_state
from .layout cimport card_object
from .moves cimport generate, perform, settle
from .pins cimport mobile_pairs, seats
from .state cimport State, is_won, loose_cards
from .steps cimport BARE, SEND, Step, Trail
from .tree cimport NodeId


cdef list winning_line(Search* search):
    """Triples (card, goes home, parent or None), up to a position with nothing left buried.

    A triple for a loose card that does not go home asks that it be made to lie on the parent.
    """
    cdef list steps = _retrace(search)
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


cdef list _retrace(Search* search):
    cdef State state = search.start
    cdef Trail trail
    cdef NodeId node = search.last
    cdef list path = [0]
    cdef list steps = []
    while node:
        path.append(node)
        node = search.tree.nodes[node].parent

    if not search.deal.partial_runs:
        steps.append(Step(BARE, 0, 0, 0, mobile_pairs(&state) & loose_cards(&state)))
    trail.length = 0
    settle(&search.deal, &state, &trail)
    steps += [trail.steps[i] for i in range(trail.length)]
    for node in list(reversed(path))[1:]:
        _advance(search, &state, node, &trail)
        steps += [trail.steps[i] for i in range(trail.length)]
    return steps


cdef int _advance(Search* search, State* state, NodeId goal, Trail* trail) except -1:
    """Make the move that leads to node `goal`, or to a win if that is 0."""
    cdef State child
    cdef int i
    generate(&search.deal, state, &search.moves)
    for i in range(search.moves.length):
        child = state[0]
        trail.length = 0
        if perform(&search.deal, &child, &search.moves.moves[i], trail) and (
            same_state(pack(&child), search.tree.nodes[goal].key) if goal else is_won(&child)
        ):
            state[0] = child
            return 0
    raise AssertionError("the search cannot retrace its own line")

# Strikes the pointless plays out of a line.

from libc.string cimport memcpy

from ..core.cards cimport size
from ..core.goal cimport shows_unseen
from ..core.state cimport State
from .board cimport ILLEGAL, Board, Play, attempt

cdef enum:
    NO_PLAY = -1

cdef struct Draft:
    const Board* board
    Play* plays
    Play* trial  # room for as many
    int count
    int length
    int home  # how many cards must be at home after the line, unless it is to show an unseen one


cdef inline bint sweep(Draft* draft) noexcept nogil:
    """Try a cut at each play, and return whether the line got shorter.

    It starts from the end, as a play is often needed only by a later one that is pointless itself.
    """
    cdef int before = draft.count
    cdef int at
    for at in reversed(range(before)):
        if at < draft.count:
            _cut_at(draft, at)
    return draft.count < before


cdef inline void _cut_at(Draft* draft, int at) noexcept nogil:
    """Leave a play out; or it and the card's next play; or make that next play in its stead."""
    cdef int later = at + 1
    if _try(draft, at, NO_PLAY, NO_PLAY):
        return
    while later < draft.count and draft.plays[later].card != draft.plays[at].card:
        later += 1
    if later < draft.count and not _try(draft, at, later, NO_PLAY):
        _try(draft, at, later, later)


cdef inline bint _try(Draft* draft, int first, int second, int instead) noexcept nogil:
    """Drop two plays, with `instead` in place of the first, if the line is no worse for it."""
    cdef int count = 0
    cdef int i, source, length
    for i in range(draft.count):
        source = instead if i == first else i
        if source != NO_PLAY and i != second:
            draft.trial[count] = draft.plays[source]
            count += 1
    length = measure(draft, draft.trial, count)
    if length == ILLEGAL or length > draft.length:
        return False
    memcpy(draft.plays, draft.trial, count * sizeof(Play))
    draft.count = count
    draft.length = length
    return True


cdef inline int measure(const Draft* draft, Play* plays, int count) noexcept nogil:
    """The length of a line, or ILLEGAL if it breaks a rule or misses its goal."""
    cdef State state = draft.board.start
    cdef int length = 0
    cdef int i, step
    for i in range(count):
        step = attempt(draft.board, &state, &plays[i])
        if step == ILLEGAL:
            return ILLEGAL
        length += step
    if draft.board.deal.unseen:
        return length if shows_unseen(&draft.board.deal, &state, 0) else ILLEGAL
    return length if size(state.home) == draft.home else ILLEGAL

# The plays that a shortest line may need.

from ..core.cards cimport (
    KINGS,
    Cards,
    card_at,
    children,
    index_of,
    next_home,
    pairs_with_any,
    parents,
    safe_cards,
)
from ..core.state cimport State, face_up_cards, loose_cards
from ..core.talon cimport reachable
from .board cimport ANYWHERE, HOME, Board, Play, empty_columns, liftable, returnable, top_cards

cdef enum:
    MAX_PLAYS = 32  # four cards can go home, and a column takes two cards or, empty, four kings


cdef inline int list_plays(
    const Board* board, const State* state, Cards waste_top, Play* plays
) noexcept nogil:
    """Fill `plays` with enough to keep a shortest win, and return their number."""
    cdef Cards tops = top_cards(state)
    cdef Cards forced = _forced(board, state, tops, waste_top)
    cdef Cards drawn, movers, places
    cdef int count
    if forced:
        plays[0] = Play(index_of(forced), HOME)
        return 1

    drawn = reachable(&board.deal, &state.talon)
    movers = drawn | returnable(board, state) | _worth_lifting(board, state, tops)
    count = _add_each(plays, 0, next_home(state.home) & (tops | drawn), HOME)
    if empty_columns(state):
        count = _add_each(plays, count, movers & KINGS, ANYWHERE)
    places = tops & parents(pairs_with_any(movers))
    while places:
        count = _add_each(plays, count, movers & _fitting(index_of(places)), index_of(places))
        places &= places - 1
    return count


cdef inline Cards _forced(
    const Board* board, const State* state, Cards tops, Cards waste_top
) noexcept nogil:
    """The safe cards that are in view, which go home at once.

    The argument at `safe_cards` adds no play to a line: each card that it sends home early is
    spared its later trip there. At draw 1, taking the waste's top card can only save draws.
    """
    cdef Cards in_view = tops | waste_top if board.deal.draw == 1 else tops
    return in_view & safe_cards(state.home, board.deal.foundation_to_tableau)


cdef inline Cards _worth_lifting(const Board* board, const State* state, Cards tops) noexcept nogil:
    """The cards worth moving. With partial runs, one hops only off a parent that can go home.

    Which twin a card lies on bars no other play, and the hop is still there to be made when it
    matters. So any hop of a line can be put off until then, or left out.
    """
    cdef Cards held_up = next_home(state.home) & face_up_cards(state) & ~tops
    if not board.deal.partial_runs:
        return liftable(board, state, tops)
    return state.anchors | (loose_cards(state) & children(pairs_with_any(held_up)))


cdef inline Cards _fitting(int parent) noexcept nogil:
    return children(pairs_with_any(card_at(parent)))


cdef inline int _add_each(Play* plays, int count, Cards cards, int onto) noexcept nogil:
    while cards:
        plays[count] = Play(index_of(cards), onto)
        count += 1
        cards &= cards - 1
    return count

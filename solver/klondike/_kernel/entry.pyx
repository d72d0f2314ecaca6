"""The way into the exact search from Python."""

from .budget cimport meter_for
from .decide cimport decide
from .layout cimport Layout, prepare, read_layout
from .line cimport winning_line
from .meter cimport WON, Meter, Outcome
from .search cimport Search, close_search, open_search


def search_game(game, budget, int shortcuts, int first_round, bint want_line):
    """Search a game with no unseen cards. Returns (outcome, halt, states, line or None)."""
    cdef Layout layout
    cdef Search search
    cdef Outcome outcome
    cdef list line = None
    cdef Meter meter = meter_for(budget)
    read_layout(game, &layout)
    search.meter = &meter
    search.first_round = first_round
    with nogil:
        prepare(&layout, shortcuts, &search.deal, &search.start)
        open_search(&search)
        outcome = decide(&search)
    try:
        if want_line and outcome == WON:
            line = winning_line(&search.deal, &search.start, &search.tree, search.last)
    finally:
        close_search(&search)
    return <int>outcome, meter.halt, meter.states, line

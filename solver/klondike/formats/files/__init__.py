"""Files of Klondike deals. `solver.files` finds the records, and this package their deals."""

from solver.klondike.formats.files._entry import Entry, listed_entries
from solver.klondike.formats.files._grammar import read_entries, surely_has_more

__all__ = ["Entry", "listed_entries", "read_entries", "surely_has_more"]

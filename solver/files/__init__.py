"""Files of deals or decks, as editors, spreadsheets and programs save them.

`read_records` finds the records of a file: rows under their header, blocks of lines and JSON
values. It knows no game. A game describes its own files by subclassing `Grammar`, and turns each
record into a deal or a deck.
"""

from solver.files.lines import Lines, Source, decode
from solver.files.reader import Block, Fault, Grammar, JsonValue, Record, Row, read_records
from solver.files.tables import Header

__all__ = [
    "Block",
    "Fault",
    "Grammar",
    "Header",
    "JsonValue",
    "Lines",
    "Record",
    "Row",
    "Source",
    "decode",
    "read_records",
]

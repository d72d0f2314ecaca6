"""The items of a batch as lines of text, for the API and the command line alike."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from solver.documents import Document
from solver.errors import InputError
from solver.klondike.rules import RULE_NAMES

_COLUMNS = ("index", "line", "deal", "verdict", "states", "error", "position", *RULE_NAMES)
_CONTROLS = re.compile(r"[\x00-\x1f\x7f\x85\u2028\u2029]")
# Where the list separator is a semicolon, a spreadsheet starts a cell after each, quoted or not.
_FORMULA = re.compile(r'(?:^|(?<=;))(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])')


def jsonl_lines(items: Iterable[Document]) -> Iterator[str]:
    return (f"{json.dumps(item)}\n" for item in items)


def csv_lines(items: Iterable[Document]) -> Iterator[str]:
    """A header, and one line for each item. No cell can be taken for a formula."""
    line = io.StringIO()
    writer = csv.writer(line)
    for row in chain([_COLUMNS], map(_cells, items)):
        writer.writerow(row)
        yield line.getvalue()
        line.seek(0)
        line.truncate()


WRITERS: dict[str, Callable[[Iterable[Document]], Iterator[str]]] = {
    "jsonl": jsonl_lines,
    "csv": csv_lines,
}


def describe_error(item: Document) -> str | None:
    return str(InputError(**item["error"])) if item["error"] else None


def _cells(item: Document) -> list[object]:
    rules = {name: json.dumps(value) for name, value in item.get("rules", {}).items()}
    texts = {"deal": _defuse(item["deal"]), "error": _defuse(describe_error(item))}
    cells = {**item, **rules, **texts}
    return [cells.get(column) for column in _COLUMNS]


def _defuse(text: str | None) -> str | None:
    if text is None:
        return None
    # JSON can spell half of a surrogate pair, which no encoding can.
    text = text.encode(errors="replace").decode()
    return _FORMULA.sub("'", _CONTROLS.sub(" ", text))

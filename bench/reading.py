"""What reading a file costs, at one size and at ten times that, and how quickly a limit refuses.

Each deal is found and read, but not searched. Memory is Python's peak, beyond the file's own bytes.
"""

import argparse
import json
import time
import tracemalloc
from collections.abc import Callable
from contextlib import suppress

from bench.timing import keep_to_one_core
from solver.beggar.decks import read_deck
from solver.errors import InputError
from solver.klondike.formats import read_game, write_position
from solver.klondike.formats.files import read_entries

_REPEATS = 3
_BOARD = write_position(read_game("kpat:1").game.position, "pysol")


def _table(columns: int) -> str:
    header = ",".join(["deal", *(f"note{column}" for column in range(columns))])
    return "\n".join([header, *["kpat:1" + ",x" * columns] * 10])


_SHAPES: dict[str, tuple[int, Callable[[int], str]]] = {
    "Deals on one line": (1200, lambda count: "kpat:77;" * count),
    "Cards on one line": (3000, lambda count: "AS " * count),
    "Lines": (500, lambda count: "".join(f"kpat:{n + 1}\n" for n in range(count))),
    "Boards": (50, lambda count: f"{_BOARD}\n" * count),
    "Items of a JSON list": (500, lambda count: json.dumps(["kpat:1"] * count)),
    "Columns, in 10 rows": (900, _table),
}
_LIGATURES = "\ufdfa" * 87_000
"""Normalised, each would be 18 characters."""
_PAST_A_LIMIT = {
    "A line of 480 KB": "kpat:77;" * 60_000,
    "A line of 32 MB": "kpat:77;" * 4_000_000,
}


def _read(data: bytes) -> None:
    for entry in read_entries(data):
        with suppress(InputError):
            entry.read()


def _milliseconds(data: bytes) -> float:
    def once() -> float:
        began = time.process_time()
        _read(data)
        return time.process_time() - began

    return 1000 * min(once() for _ in range(_REPEATS))


def _kilobytes(data: bytes) -> float:
    tracemalloc.start()
    _read(data)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1000


def _growth(small: float, large: float, unit: str) -> str:
    return f"{small:,.0f} and {large:,.0f} {unit} | {large / small:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="multiplies each file's size")
    scale = parser.parse_args().scale
    keep_to_one_core()
    print("| File | Sizes | CPU | Ratio | Memory | Ratio |\n|---|---|---|---|---|---|")
    for name, (usual_count, write) in _SHAPES.items():
        count = round(scale * usual_count)
        small, large = (write(size).encode() for size in (count, 10 * count))
        cpu = _growth(_milliseconds(small), _milliseconds(large), "ms")
        memory = _growth(_kilobytes(small), _kilobytes(large), "KB")
        print(f"| {name} | {count:,} and {10 * count:,} | {cpu} | {memory} |")
    for name, text in _PAST_A_LIMIT.items():
        print(f"{name} is refused in {_milliseconds(text.encode()):.1f} ms.")
    for read in (read_game, read_deck):
        began = time.process_time()
        with suppress(InputError):
            read(_LIGATURES)
        spent = 1000 * (time.process_time() - began)
        print(f"{read.__name__} refuses {len(_LIGATURES):,} of U+FDFA in {spent:.0f} ms.")


if __name__ == "__main__":
    main()

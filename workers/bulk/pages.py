"""The inputs and rows of a bulk job's steps, kept in compressed pages."""

import json
import zlib
from collections.abc import Iterator, Sequence
from typing import Any

from workers.store import Store

ROWS = "rows"

_PAGE_STEPS = 1000


class MissingPageError(LookupError):
    """The job has expired or, for inputs, has ended."""


def pack(prefix: str, first: int, values: Sequence[Any]) -> dict[str, bytes]:
    """The job's fields for the steps from `first` on, each within one page."""
    fields, at = {}, first
    while piece := values[at - first : _page_start(at) + _PAGE_STEPS - first]:
        text = json.dumps(piece, separators=(",", ":"))
        fields[f"{prefix}:{at}"] = zlib.compress(text.encode(), level=4)
        at += len(piece)
    return fields


def read(
    store: Store, job_id: str, prefix: str, steps: range, stored_from: int = 0
) -> Iterator[Any]:
    """The values of `steps`, a piece at a time. All from `stored_from` on must be stored."""
    # A field begins at each page's start, and wherever another ends.
    at = max(stored_from, _page_start(steps.start))
    while steps and at < steps.stop:
        [packed] = store.records.read(job_id, f"{prefix}:{at}")
        if packed is None:
            raise MissingPageError(f"job {job_id} has no {prefix} from step {at}")
        piece = json.loads(zlib.decompress(packed))
        yield from piece[max(0, steps.start - at) : steps.stop - at]
        at += len(piece)


def _page_start(step: int) -> int:
    return step - step % _PAGE_STEPS

"""The routes that ask a question: one for each kind of job, and two that are answered at once."""

from dataclasses import replace

from service.api.jobs import Submission
from service.api.offload import offload
from service.api.routing import RouteGroup, submission
from service.api.state import current_settings
from service.api.uploads import BATCH_BODY, UploadQuery, read_batch
from solver.documents import Document
from solver.klondike.export import ExportRequest
from solver.klondike.overview import PositionAnswer, PositionRequest
from solver.requests import Context
from workers.kinds import BULK_KINDS, KINDS, BulkKind

GROUPS = {
    "klondike": RouteGroup("klondike", "/v1", "Verdicts, solutions and hints for Klondike."),
    "beggar": RouteGroup("beggar", "/v1", "How long a deck of Beggar-My-Neighbour lasts."),
    "bulk": RouteGroup("bulk", "/v1", "Many deals or games at once, on every bulk worker."),
}

_DEALS, _BULK_DEALS = KINDS["klondike/deals"], BULK_KINDS["klondike/bulk-deals"]
_BATCH = BULK_KINDS["klondike/batch"]
_FEW_ARRANGEMENTS = 20
"""How many the search behind `stuck` may try before it moves to the offload thread."""


def _deals(values: Document) -> Submission:
    is_bulk = values.get("count", 1) > current_settings().max_graded_deals
    return submission(_BULK_DEALS if is_bulk else _DEALS, values)


def _batch(query: Document) -> Submission:
    return submission(_BATCH, read_batch(query))


def _position(request: PositionRequest) -> PositionAnswer:
    answer = replace(request, max_arrangements=_FEW_ARRANGEMENTS).run(Context())
    return offload(lambda: request.run(Context())) if answer.stuck is None else answer


for _kind in (*KINDS.values(), *BULK_KINDS.values()):
    _group = GROUPS["bulk" if isinstance(_kind, BulkKind) else _kind.name.partition("/")[0]]
    if _kind is _DEALS:
        _group.job(_DEALS, _BULK_DEALS, read=_deals)
    elif _kind is _BATCH:
        _group.job(_BATCH, read=_batch, query=UploadQuery, own_body=BATCH_BODY)
    elif _kind is not _BULK_DEALS:
        _group.job(_kind)
GROUPS["klondike"].at_once("/klondike/position", PositionRequest, _position)
GROUPS["klondike"].at_once("/klondike/export", ExportRequest, lambda asked: asked.run(Context()))

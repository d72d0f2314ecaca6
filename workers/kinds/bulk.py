"""The registry of bulk kinds. It stands apart so that a single question need not import them."""

from workers.kinds.batch import Batch
from workers.kinds.sampling import Hunt, Survey
from workers.kinds.work import BulkKind

BULK_KINDS = {
    kind.name: kind
    for kind in (
        BulkKind("klondike/batch", Batch),
        BulkKind("beggar/survey", Survey),
        BulkKind("beggar/hunt", Hunt),
    )
}

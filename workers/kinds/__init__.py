"""The kinds of job, by name. Each turns a typed request into stored JSON and back, and runs it.

To add one, write its request beside its feature in `solver`, its payload and its run in its
game's module here, and list it below. Nothing here imports RQ or Redis, as the command line runs
the bulk kinds too.
"""

from workers.jobs import QueueName
from workers.kinds import batch, beggar, deals, klondike, room
from workers.kinds.kind import BulkKind, Context, Kind, Step, Work

__all__ = ["BULK_KINDS", "KINDS", "BulkKind", "Context", "Kind", "QueueName", "Step", "Work"]

KINDS = {
    kind.name: kind
    for kind in (
        Kind("klondike/solve", klondike.run_solve, room=room.for_solve),
        Kind("klondike/hint", klondike.run_hint),
        Kind("klondike/odds", klondike.run_odds),
        Kind("klondike/deals", deals.run_deals, room=room.for_graded_deals),
        Kind("klondike/review", klondike.run_review),
        Kind("beggar/simulate", beggar.run_simulate, room=room.for_simulation),
    )
}
BULK_KINDS = {
    kind.name: kind
    for kind in (
        BulkKind("klondike/batch", batch.Batch, room=room.for_batch),
        BulkKind("klondike/bulk-deals", deals.Deals, room=room.for_bulk_deals),
        BulkKind("beggar/survey", beggar.Survey),
        BulkKind("beggar/hunt", beggar.Hunt),
    )
}

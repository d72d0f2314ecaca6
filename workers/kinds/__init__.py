"""The registry of job kinds. It imports neither RQ nor Redis, as the command line runs them too."""

from workers.kinds import beggar, deals, klondike
from workers.kinds.kind import Context, Kind, QueueName

__all__ = ["KINDS", "Context", "Kind", "QueueName"]

KINDS = {
    kind.name: kind
    for kind in (
        Kind("klondike/solve", klondike.run_solve),
        Kind("klondike/hint", klondike.run_hint),
        Kind("klondike/deals", deals.run_deals),
        Kind("klondike/review", klondike.run_review),
        Kind("beggar/simulate", beggar.run_simulate),
    )
}

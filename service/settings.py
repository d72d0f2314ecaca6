"""Everything that an operator can set, and the defaults that fit the service to its machine."""

import logging
import os
import re
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

from service.machine import usable_cores, usable_memory
from solver.budget import DEFAULT_MEMORY_BYTES, DEFAULT_SECONDS
from solver.errors import InputError
from workers.jobs import QueueName
from workers.settings import DAY, WorkerSettings, number, setting, variables

_PREFIX = "DEALWISE_"
_MIB = 1 << 20
_MOST_DEFAULT_WORKERS = 8
_PROCESS_BYTES = 40 * _MIB
"""What a process takes while it is idle."""
_OTHER_PROCESSES = 3
"""The supervisor, gunicorn's master and Redis."""
_COPIES_OF_AN_UPLOAD = 8
"""The memory that storing an upload takes, as a multiple of its size."""
_AMPLE_SEARCH_BYTES, _LEAST_SEARCH_BYTES = 256 * _MIB, 16 * _MIB
"""By default, fewer workers are started if more would leave a search less than the first."""

logger = logging.getLogger(__name__)


def _default_data_dir() -> Path:
    data_home = os.environ.get("XDG_DATA_HOME") or os.path.expanduser("~/.local/share")  # noqa: PTH111
    return Path(data_home, "dealwise")


def _words(pattern: str, expected: str) -> Any:
    """A setting that lists words between commas. It may hold keys, so no message shows it."""

    def read(text: str) -> tuple[str, ...]:
        words = tuple(text.replace(",", " ").split())
        if not (words and all(re.fullmatch(pattern, word) for word in words)):
            raise ValueError(f"must list {expected}")
        return words

    return setting((), read, is_secret=True)


@dataclass(frozen=True, slots=True)
class Settings(WorkerSettings):
    """Each field is set by DEALWISE_ and its name in capitals.

    docs/operations.md and docs/security.md describe those that have no note here.
    """

    host: str = setting("127.0.0.1", str)
    port: int = number(8000, 0, 65535)
    data_dir: Path = field(default_factory=_default_data_dir, metadata={"read": Path})
    workers: int = number(1, 1, 1024)
    api_processes: int = number(1, 1, 256)

    requests_per_minute: int = number(1200, 0)
    """For one client. 0 turns the limit off."""
    max_client_jobs: int = number(200, 0)
    """The unfinished jobs of one client. 0 turns the limit off."""
    proxy_hops: int = number(0, 0, 16)
    api_keys: tuple[str, ...] = _words(r"[!-~]{16,}", "keys of 16 ASCII characters or more")
    allowed_hosts: tuple[str, ...] = _words(r"[\w.-]+", "names without a port, as in example.com")
    cors_origins: tuple[str, ...] = _words(
        r"\*|[a-z-]+://[^/A-Z*]+", "origins without a path, as in https://example.com, or be *"
    )
    limit_loopback: int = number(0, 0, 1)
    """1 holds clients on this machine to the limits on requests and unfinished jobs."""
    max_waiters: int = number(128, 0, 4096)
    """Replies that one API process holds for their jobs. Further ones are sent at once."""
    max_transfers: int = number(16, 1, 1024)
    """Large uploads and item streams that one API process serves. Further ones get 503."""
    client_seconds: int = number(20, 1, 3600)
    """How long a slow or idle client is waited for."""

    # A request that passes one of these limits is refused.
    default_search_seconds: float = number(DEFAULT_SECONDS, 0.001, DAY)
    """The `limits.seconds` of a request that gives none."""
    max_search_seconds: float = number(600.0, 0.001, DAY)
    max_nesting: int = number(32, 8, 256)
    """Levels of JSON."""
    max_body_bytes: int = number(256 * 1024, 1024)
    """Any body but a batch's. The default holds a long saved game of KPat."""
    max_batch_bytes: int = number(32 * _MIB, 1024, 256 * _MIB)
    """A batch, as JSON or as a file. The default is less on a small machine."""
    max_moves: int = number(5000, 0)
    """The `moves` of one request."""
    max_deck_cards: int = number(1040, 2)
    """The cards of a Beggar deck."""
    max_graded_deals: int = number(1000, 1)
    """A larger `count` of graded deals is a bulk job, up to `max_bulk_deals`."""
    max_bulk_deals: int = number(100_000, 0)
    max_listed_deals: int = number(100_000, 1)
    """The deals in a batch's list or file."""
    max_numbered_deals: int = number(10_000_000, 1)
    """A batch's `range.count`, and the deals that a bulk job of graded deals looks at."""
    max_games: int = number(100_000_000_000, 1)
    """The `games` of a survey or a hunt."""

    @property
    def max_deals_count(self) -> int:
        return max(self.max_graded_deals, self.max_bulk_deals)

    @property
    def peak_memory_bytes(self) -> int:
        """What `serve` takes with every search, the store and the uploads all at their limits."""
        api = _PROCESS_BYTES + _COPIES_OF_AN_UPLOAD * self.max_batch_bytes
        return (
            self._searches * (_PROCESS_BYTES + self.search_memory_bytes)
            + self.api_processes * api
            + _OTHER_PROCESSES * _PROCESS_BYTES
            + self.store_memory_bytes
        )

    @property
    def _searches(self) -> int:
        return sum(queue.workers_for(self.workers) for queue in QueueName)

    @classmethod
    def _with_defaults(cls, given: dict[str, Any]) -> dict[str, Any]:
        """Give the store and the uploads a share of the memory, and the searches the rest."""
        memory = usable_memory()
        shares = {
            "store_memory_bytes": _between(8 * _MIB, memory // 6, 1024 * _MIB),
            "max_batch_bytes": _between(_MIB, memory // 80, 32 * _MIB),
        }
        wanted = given.get("search_memory_bytes", _AMPLE_SEARCH_BYTES)
        for workers in range(min(usable_cores(), _MOST_DEFAULT_WORKERS), 0, -1):
            values = {**shares, "workers": workers, **given}
            idle = cls(**{**values, "search_memory_bytes": 0})
            spare = (memory - idle.peak_memory_bytes) // idle._searches
            if spare >= wanted:
                break
        return {"search_memory_bytes": _search_bytes(spare), **values}

    def check_environment(self) -> None:
        """Raises InputError for a misspelt setting: DEALWISE_API_KEY would leave the API open."""
        given, known = variables(), self.to_environment()
        unset = {name.removeprefix(_PREFIX): name for name in known if not given.get(name)}
        for variable in given:
            if variable.startswith(_PREFIX) and variable not in known:
                if near := get_close_matches(variable.removeprefix(_PREFIX), unset, cutoff=0.65):
                    raise InputError(f"is not a setting; did you mean {unset[near[0]]}?", variable)
                logger.warning("%s is not a setting, and is ignored", variable)
        if self.peak_memory_bytes > (memory := usable_memory()):
            sizes = (self.peak_memory_bytes // _MIB, memory // _MIB)
            logger.warning("these settings may take %d MiB, but there is room for %d", *sizes)


class Processes(NamedTuple):
    processes: int
    memory_bytes: int
    """For the search of each."""


def plan_processes(workers: int | None) -> Processes:
    """How a command shares the machine among `workers` processes, or as many as suit it."""
    memory = usable_memory() - _PROCESS_BYTES
    given = WorkerSettings.from_environment().search_memory_bytes
    is_given = bool(variables().get("DEALWISE_SEARCH_MEMORY_BYTES"))
    each = _PROCESS_BYTES + (given if is_given else _AMPLE_SEARCH_BYTES)
    count = workers or _between(1, memory // each, usable_cores())
    return Processes(count, given if is_given else _search_bytes(memory // count - _PROCESS_BYTES))


def _search_bytes(spare: int) -> int:
    return _between(_LEAST_SEARCH_BYTES, spare, DEFAULT_MEMORY_BYTES)


def _between(least: int, value: int, most: int) -> int:
    return max(least, min(value, most))

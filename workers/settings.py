"""The settings of the workers and the store, and how any setting is read from the environment."""

import os
import re
import reprlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, fields
from typing import Any, Self

from solver.budget import DEFAULT_MEMORY_BYTES
from solver.errors import InputError

DAY = 24 * 60 * 60
_LOG_LEVELS = ("debug", "info", "warning", "error")
_REDIS_SCHEMES = ("redis://", "rediss://", "unix://")
_SERVICE_LINK = re.compile(r"\w+_(PORT=(tcp|udp|sctp)://|PORT_\d+_|SERVICE_(HOST|PORT))")


def setting(default: object, read: Callable[[str], object], *, is_secret: bool = False) -> Any:
    """Declare a setting. `read` converts its text, or raises ValueError with the cause."""
    return field(default=default, repr=not is_secret, metadata={"read": read})


def number(default: float, least: float, most: float = 2**53) -> Any:
    """A setting that is read as the type of its default, and must lie in a range."""

    def read(text: str) -> float:
        with suppress(ValueError):
            if least <= (value := type(default)(text)) <= most:
                return value
        kind = "a whole number" if isinstance(default, int) else "a number"
        raise ValueError(f"must be {kind} from {least} to {most}, not {reprlib.repr(text)}")

    return setting(default, read)


def _redis_url(text: str) -> str:
    if not text.startswith(_REDIS_SCHEMES):
        raise ValueError(f"must start with one of {', '.join(_REDIS_SCHEMES)}")
    return text


def _log_level(text: str) -> str:
    if text.lower() not in _LOG_LEVELS:
        raise ValueError(f"must be one of {', '.join(_LOG_LEVELS)}")
    return text.lower()


@dataclass(frozen=True, slots=True)
class WorkerSettings:
    """Each field is set by DEALWISE_ and its name in capitals, except REDIS_URL."""

    redis_url: str | None = setting(None, _redis_url, is_secret=True)
    max_queued_jobs: int = number(1000, 1)
    """With so many unfinished jobs, a submission gets 503. Bulk jobs are counted apart."""
    search_memory_bytes: int = number(DEFAULT_MEMORY_BYTES, 1 << 20)
    """For one search, which answers `unknown` if it needs more."""
    store_memory_bytes: int = number(1 << 30, 8 << 20)
    """For the jobs in a store that `serve` runs itself."""
    keep_seconds: int = number(DAY, 5, 365 * DAY)
    log_level: str = setting("info", _log_level)

    @classmethod
    def from_environment(cls, **overrides: object) -> Self:
        """Read the settings, with any override that is not None. Raises InputError."""
        values, given = {}, variables()
        for each in fields(cls):
            if text := given.get(variable := _variable(each.name)):
                try:
                    values[each.name] = each.metadata["read"](text)
                except ValueError as error:
                    raise InputError(str(error), variable) from None
        values.update((name, value) for name, value in overrides.items() if value is not None)
        return cls(**cls._with_defaults(values))

    @classmethod
    def _with_defaults(cls, given: dict[str, Any]) -> dict[str, Any]:
        """Add the defaults that depend on the machine. A worker is given all of its settings."""
        return given

    def to_environment(self) -> dict[str, str]:
        """The variables with which another process reads these same settings."""
        return {_variable(each.name): _text(getattr(self, each.name)) for each in fields(self)}


def variables() -> dict[str, str]:
    """The environment, less what Kubernetes makes up for a service that is named `dealwise`."""
    given = os.environ.items()
    return {name: text.strip() for name, text in given if not _SERVICE_LINK.match(f"{name}={text}")}


def _variable(name: str) -> str:
    return "REDIS_URL" if name == "redis_url" else f"DEALWISE_{name.upper()}"


def _text(value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(value)
    return "" if value is None else str(value)

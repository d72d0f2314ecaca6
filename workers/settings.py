"""Everything that an operator can set, read from the environment and checked once."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import Field, dataclass, field, fields
from pathlib import Path
from typing import Any, Self

from solver.budget import DEFAULT_MEMORY_BYTES, DEFAULT_SECONDS
from solver.errors import InputError

_DAY = 24 * 60 * 60
_LOG_LEVELS = ("debug", "info", "warning", "error")
_NO_MAXIMUM = 2**53
_REDIS_SCHEMES = ("redis://", "rediss://", "unix://")


def _number(default: float, least: float, most: float = _NO_MAXIMUM) -> Any:
    """A setting that is read as the type of its default, and must lie in a range."""
    return field(default=default, metadata={"read": type(default), "range": (least, most)})


def _words(pattern: str, expected: str) -> Any:
    """A setting that lists words between commas. It may be secret, so it is never shown."""
    return field(default=(), repr=False, metadata={"read": _split, "words": (pattern, expected)})


def _split(text: str) -> tuple[str, ...]:
    """Commas alone give an empty word, so that a list of blank keys cannot open the server."""
    return tuple(text.replace(",", " ").split()) or ("",)


def _default_data_dir() -> Path:
    data_home = os.environ.get("XDG_DATA_HOME") or os.path.expanduser("~/.local/share")  # noqa: PTH111
    return Path(data_home, "dealwise")


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True, slots=True)
class Settings:
    """Each field is set by DEALWISE_ and its name in capitals, except REDIS_URL.

    docs/operations.md says what each means. Raises InputError, naming the variable at fault.
    """

    redis_url: str | None = field(default=None, repr=False, metadata={"variable": "REDIS_URL"})
    host: str = "127.0.0.1"
    port: int = _number(8000, 0, 65535)
    data_dir: Path = field(default_factory=_default_data_dir, metadata={"read": Path})
    workers: int = _number(min(usable_cores(), 8), 1, 1024)
    api_processes: int = _number(1, 1, 256)
    max_waiters: int = _number(128, 0, 4096)
    max_transfers: int = _number(8, 1, 1024)
    client_seconds: int = _number(20, 1, 3600)
    max_queued_jobs: int = _number(1000, 1)
    requests_per_minute: int = _number(1200, 0)
    limit_loopback: int = _number(0, 0, 1)
    proxy_hops: int = _number(0, 0, 16)
    api_keys: tuple[str, ...] = _words(r"[!-~]{16,}", "keys of 16 ASCII characters or more")
    allowed_hosts: tuple[str, ...] = _words(r"[\w.-]+", "names without a port, as in example.com")
    cors_origins: tuple[str, ...] = _words(
        r"\*|[a-z-]+://[^/A-Z*]+", "origins without a path, as in https://example.com, or be *"
    )
    max_nesting: int = _number(32, 8, 256)
    max_body_bytes: int = _number(64 * 1024, 1024)
    default_search_seconds: float = _number(DEFAULT_SECONDS, 0.001, _DAY)
    max_search_seconds: float = _number(600.0, 0.001, _DAY)
    search_memory_bytes: int = _number(DEFAULT_MEMORY_BYTES, 1 << 20)
    max_moves: int = _number(5000, 0)
    max_graded_deals: int = _number(1000, 1)
    max_deck_cards: int = _number(1040, 2)
    max_batch_bytes: int = _number(32 << 20, 1024, 256 << 20)
    max_listed_deals: int = _number(100_000, 1)
    max_numbered_deals: int = _number(10_000_000, 1)
    max_games: int = _number(100_000_000_000, 1)
    keep_seconds: int = _number(_DAY, 5, 365 * _DAY)
    store_memory_bytes: int = _number(1 << 30, 8 << 20)
    log_level: str = field(default="info", metadata={"read": str.lower})

    def __post_init__(self) -> None:
        for setting in fields(self):
            _check_range(setting, getattr(self, setting.name))
            _check_words(setting, getattr(self, setting.name))
        if self.log_level not in _LOG_LEVELS:
            raise InputError(f"must be one of {', '.join(_LOG_LEVELS)}", "DEALWISE_LOG_LEVEL")
        if self.redis_url is not None and not self.redis_url.startswith(_REDIS_SCHEMES):
            raise InputError(f"must start with one of {', '.join(_REDIS_SCHEMES)}", "REDIS_URL")

    @classmethod
    def from_environment(cls, **overrides: object) -> Self:
        """An empty variable counts as unset, and so does an override of None."""
        values = {
            setting.name: _read(setting, text)
            for setting in fields(cls)
            if (text := os.environ.get(_variable(setting), "").strip())
        }
        values.update((name, value) for name, value in overrides.items() if value is not None)
        return cls(**values)

    def to_environment(self) -> Mapping[str, str]:
        """The variables with which another process reads these same settings."""
        values = {_variable(setting): getattr(self, setting.name) for setting in fields(self)}
        return {name: _write(value) for name, value in values.items()}


def _variable(setting: Field[Any]) -> str:
    return str(setting.metadata.get("variable", f"DEALWISE_{setting.name.upper()}"))


def _read(setting: Field[Any], text: str) -> Any:
    read: Callable[[str], Any] = setting.metadata.get("read", str)
    try:
        return read(text)
    except ValueError:
        expected = "a whole number" if read is int else "a number"
        raise InputError(f"must be {expected}, not {text!r}", _variable(setting)) from None


def _write(value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(value)
    return "" if value is None else str(value)


def _check_words(setting: Field[Any], words: Any) -> None:
    if "words" in setting.metadata:
        pattern, expected = setting.metadata["words"]
        if not all(re.fullmatch(pattern, word) for word in words):
            raise InputError(f"must list {expected}", _variable(setting))


def _check_range(setting: Field[Any], value: Any) -> None:
    if "range" not in setting.metadata:
        return
    least, most = setting.metadata["range"]
    if not least <= value <= most:
        allowed = f"at least {least}" if value < least else f"from {least} to {most}"
        raise InputError(f"must be {allowed}, not {value}", _variable(setting))

"""How every process of the service logs: one line for each event, on standard error."""

import json
import logging
import sys
from collections.abc import Mapping
from contextvars import ContextVar
from datetime import UTC, datetime

log_context: ContextVar[Mapping[str, object]] = ContextVar("log_context")
"""Fields for every line that this thread logs, such as the id of its request or job."""

_TEXT = "%(asctime)s %(levelname)s [%(process)d] %(message)s"


def configure_logging(level: str) -> None:
    """Lines are JSON, except on a terminal."""
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter(_TEXT) if sys.stderr.isatty() else _JsonFormatter())
    logging.basicConfig(level=level.upper(), handlers=[handler])
    logging.captureWarnings(True)


def log_fields(**fields: object) -> dict[str, object]:
    """The `extra` that adds these fields to one line."""
    return {"fields": fields}


class _JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        line = {
            "time": time.replace("+00:00", "Z"),
            "level": record.levelname.lower(),
            "process": record.process,
            "message": record.getMessage(),
            **log_context.get({}),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            line["exception"] = self.formatException(record.exc_info)
        return json.dumps(line, default=str)

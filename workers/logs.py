"""How every process of the service logs: one line for each event, on standard error."""

import logging
import re
import sys
from collections.abc import Mapping
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

from pythonjsonlogger.json import JsonFormatter

log_context: ContextVar[Mapping[str, object]] = ContextVar("log_context")
"""Fields for every line that this thread logs, such as the id of its request or job."""

_TEXT = "%(asctime)s %(levelname)s [%(process)d] %(message)s"
_JOB_ID = re.compile(r'(?<!"request_id": ")(?<![0-9a-f])([0-9a-f]{12})[0-9a-f]{20,}')


def configure_logging(level: str) -> None:
    """Log as JSON, with the fields in each call's `extra`, or as plain text on a terminal."""
    handler = _Handler()
    as_json = _Json(rename_fields={"exc_info": "exception"})
    handler.setFormatter(logging.Formatter(_TEXT) if sys.stderr.isatty() else as_json)
    logging.basicConfig(level=level.upper(), handlers=[handler])
    logging.captureWarnings(True)


class _Handler(logging.StreamHandler[Any]):
    def format(self, record: logging.LogRecord) -> str:
        """Cut each job's id to 12 characters: without API keys, the id is all that guards a job."""
        return _JOB_ID.sub(r"\1", super().format(record))


class _Json(JsonFormatter):
    def add_fields(self, line: dict[str, Any], record: logging.LogRecord, extra: Any) -> None:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        line.update(time=time.replace("+00:00", "Z"), level=record.levelname.lower())
        line.update(log_context.get({}), process=record.process)
        super().add_fields(line, record, extra)

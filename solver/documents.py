"""The JSON objects that results are published as."""

from typing import Any, TypeAlias

Document: TypeAlias = dict[str, Any]

MAX_SEED = 2**53 - 1
"""Any JSON reader holds it exactly."""

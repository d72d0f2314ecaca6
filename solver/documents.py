"""The type of the JSON objects that results are published as."""

from typing import Any, TypeAlias

Document: TypeAlias = dict[str, Any]

from typing import Any

from solver.budget import Budget

def find_patterns(
    game: Any, budget: Budget, most: int
) -> tuple[bool, int, int, list[list[Any]] | None]: ...

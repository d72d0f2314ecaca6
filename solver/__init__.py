"""Klondike and Beggar-My-Neighbour: `solver.solve("kpat:2", draw=3)`. See docs/library.md."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.3.0"
__all__ = [
    "batch",
    "deals",
    "export",
    "hint",
    "hunt",
    "odds",
    "position",
    "review",
    "simulate",
    "solve",
    "survey",
]

if TYPE_CHECKING:
    from solver._library import (
        batch,
        deals,
        export,
        hint,
        hunt,
        odds,
        position,
        review,
        simulate,
        solve,
        survey,
    )
else:
    # Every module's import runs this one, so a command would otherwise load all the kernels.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("solver._library"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]

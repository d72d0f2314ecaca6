"""One deal of a file."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from solver.errors import InputError, NotationError
from solver.klondike.formats import Reading, read_game
from solver.klondike.rules import Rules


@dataclass(frozen=True, slots=True)
class Entry:
    """The arguments for `read_game`, as the file gives them, or the reason why there are none."""

    line: int
    """Where the entry begins, counting from 1."""
    deal: object = None
    moves: object = None
    rules: Mapping[str, object] = field(default_factory=dict)
    format: str | None = None
    error: InputError | None = None

    def read(
        self,
        *,
        rules: Rules | Mapping[str, object] | None = None,
        format: str | None = None,
        max_moves: int | None = None,
    ) -> Reading:
        """Raises InputError. `rules` and `format` apply where the entry gives none of its own."""
        if self.error:
            raise self.error
        if isinstance(rules, Rules):
            rules = rules.to_json()
        return read_game(
            self.deal,
            moves=self.moves,
            rules={**(rules or {}), **self.rules},
            format=self.format or format,
            max_moves=max_moves,
        )


def refused_item() -> NotationError:
    """Such an item keeps the deal that was given, but not its moves or its own rules."""
    return NotationError("this item of a batch was refused; mend it, and remove its error")

"""What a computation may spend, and how another thread ends it early."""

from dataclasses import dataclass, field

DEFAULT_SECONDS = 10.0
DEFAULT_MEMORY_BYTES = 1 << 30


class StopFlag:
    """Set by one thread to end a computation in another.

    The flag is one byte, `cell`, so that a kernel can watch it without the GIL.
    """

    def __init__(self) -> None:
        self.cell = bytearray(1)

    def set(self) -> None:
        self.cell[0] = 1

    def is_set(self) -> bool:
        return self.cell[0] != 0


@dataclass(frozen=True, slots=True)
class Budget:
    """Limits on one computation. Spending any of them gives an `unknown`, never an error."""

    seconds: float = DEFAULT_SECONDS
    states: int | None = None
    memory_bytes: int = DEFAULT_MEMORY_BYTES
    stop: StopFlag = field(default_factory=StopFlag, compare=False)

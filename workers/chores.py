"""Small things that a process does every so often, beside its real work."""

import logging
import threading
from collections.abc import Callable

logger = logging.getLogger(__name__)


def repeat(chore: Callable[[], object], seconds: float, name: str) -> threading.Event:
    """On a thread of its own, until the process ends or the event that is returned is set."""
    done = threading.Event()

    def keep_on() -> None:
        while not done.wait(seconds):
            try:
                chore()
            except Exception:
                logger.exception("%s failed", name)

    threading.Thread(target=keep_on, name=name, daemon=True).start()
    return done

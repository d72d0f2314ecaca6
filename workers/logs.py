"""How every process of the service logs."""

import logging


def configure_logging() -> None:
    """One line for each event, on standard error."""
    logging.basicConfig(
        level=logging.INFO, format="%(asctime)s %(levelname)s [%(process)d] %(message)s"
    )

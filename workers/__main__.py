"""A process with one worker: `python -m workers QUEUE [NAME]`."""

import os
import sys

from workers.jobs import QueueName
from workers.logs import configure_logging
from workers.settings import WorkerSettings
from workers.store import Store
from workers.worker import Worker

_SLOW_NICENESS = 10


def _main(queue: str, name: str | None = None) -> None:
    settings = WorkerSettings.from_environment()
    configure_logging(settings.log_level)
    if queue != QueueName.INTERACTIVE:
        os.nice(_SLOW_NICENESS)
    Worker(Store.connect(settings), QueueName(queue), name).work_in_process()


if __name__ == "__main__":
    _main(*sys.argv[1:])

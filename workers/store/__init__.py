"""The job store: each job's record, the queues of tasks, and the limits on new jobs."""

from workers.store.connection import StoreError, StoreFullError
from workers.store.health import is_outage
from workers.store.queues import Task
from workers.store.records import Change
from workers.store.store import OpenJob, Store

__all__ = ["Change", "OpenJob", "Store", "StoreError", "StoreFullError", "Task", "is_outage"]

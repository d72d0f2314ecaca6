"""The list of unfinished jobs, with each one's client, queue and reserved bytes."""

import secrets
from dataclasses import dataclass, field
from typing import cast

from redis import Redis
from redis.client import Pipeline

from workers.jobs import QueueName
from workers.migrations import upgrade_reservation

_KEY = "dealwise:unfinished"


@dataclass(slots=True)  # A frozen one is slow to make, and each admission reads them all.
class Reservation:
    size: int = 0
    """The bytes that the job may yet store."""
    client: str = ""
    queue: str = QueueName.INTERACTIVE
    job_id: str = field(default_factory=lambda: secrets.token_hex(16))


class Reservations:
    """One hash, from a job's id to its other three values with spaces between them."""

    def __init__(self, connection: Redis) -> None:
        self._redis = connection

    def all(self) -> list[Reservation]:
        return _read_all(cast("dict[bytes, bytes]", self._redis.hgetall(_KEY)))

    def put(self, entry: Reservation, pipeline: Pipeline) -> None:
        pipeline.hset(_KEY, entry.job_id, f"{entry.size} {entry.client} {entry.queue}")
        pipeline.persist(_KEY)

    def add(self, entry: Reservation) -> list[Reservation]:
        """Add a reservation, and return all. Of two made at once, the second sees the first."""
        with self._redis.pipeline() as pipeline:
            self.put(entry, pipeline)
            pipeline.hgetall(_KEY)
            return _read_all(pipeline.execute()[-1])

    def remove(self, job_id: str, pipeline: Pipeline | None = None) -> None:
        (self._redis if pipeline is None else pipeline).hdel(_KEY, job_id)


def _read_all(stored: dict[bytes, bytes]) -> list[Reservation]:
    return [_read(job_id.decode(), text) for job_id, text in stored.items()]


def _read(job_id: str, text: bytes) -> Reservation:
    size, client, queue = upgrade_reservation(text.decode().split(" "))
    return Reservation(int(size), client, queue, job_id)

import secrets

import pytest

from service.settings import Settings
from tests.support.kinds import ECHO
from tests.support.processes import until
from workers.jobs import QueueName
from workers.store import Store, StoreFullError
from workers.store.admission import Client, admit
from workers.sweep import take_over


@pytest.fixture
def file(tmp_path):
    return tmp_path / "jobs.sqlite3"


def test_the_file_shrinks_as_jobs_expire_or_are_deleted(file):
    store = Store.embedded(Settings(), file)
    expiring, deleted = (store.submit(ECHO, {}, keep_seconds=seconds) for seconds in (1, 60))
    for job in (expiring, deleted):
        store.succeed(job.id, {"text": secrets.token_hex(500_000)})
    store.records.delete_expired()
    assert file.stat().st_size > 500_000
    store.delete(deleted.id)
    until(lambda: store.records.delete_expired() or file.stat().st_size < 100_000)


def test_the_file_is_held_to_the_store_s_limit(file):
    store = Store.embedded(Settings(store_memory_bytes=8 << 20), file)
    payload = {"file": "x" * 1_900_000}
    first, *_ = [admit(store, ECHO, payload, QueueName.BULK, Client("ann")) for _ in range(2)]
    with pytest.raises(StoreFullError):
        admit(store, ECHO, payload, QueueName.BULK, Client("ann"))
    store.delete(first.id)
    admit(store, ECHO, payload, QueueName.BULK, Client("ann"))


def test_a_repeated_take_over_changes_nothing_that_redis_has(file, store):
    embedded = Store.embedded(Settings(keep_seconds=50), file)
    ended, waiting = (embedded.submit(ECHO, {}).id for _ in range(2))
    embedded.succeed(ended, {"n": 1})
    assert take_over(store, file) == 2
    assert store.get(ended) == embedded.get(ended)
    assert 0 < store.redis.ttl(f"dealwise:job:{ended}") <= 50
    canceled = store.cancel(waiting)
    assert (take_over(store, file), store.get(waiting)) == (0, canceled)
    assert store.reservations.all() == []

import errno
import os

import pytest

from service.api.app import create_app
from service.deploy.synced_replies import sync_before_replies
from tests.support.client import Client
from tests.support.examples import QUICK, SIMULATE


@pytest.fixture
def syncing_client(store, redis_server):
    app = create_app(store, store.settings)
    sync_before_replies(app, redis_server.socket.parent)
    return Client(app)


def test_a_job_is_in_the_file_that_is_synced_before_each_reply(syncing_client, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda file: synced.append(file.read()))
    accepted = syncing_client.post(SIMULATE, QUICK)
    assert accepted.json["id"].encode() in b"".join(synced)
    for method in ("GET", "DELETE"):
        synced.clear()
        syncing_client.open(method, accepted.location)
        assert synced


def test_a_job_that_cannot_be_synced_is_not_accepted(syncing_client, monkeypatch):
    def fail(_):
        raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr(os, "fsync", fail)
    assert syncing_client.post(SIMULATE, QUICK).status_code == 503
    assert syncing_client.get("/healthz").status_code == 200

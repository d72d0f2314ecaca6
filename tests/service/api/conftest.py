from dataclasses import replace

import pytest

from service.api.app import create_app
from tests.support.client import Client
from workers.store import Store


@pytest.fixture
def client_with(store):
    """Makes an API on `store`'s Redis, with other settings and no workers."""
    return lambda **changes: Client(create_app(Store.connect(replace(store.settings, **changes))))

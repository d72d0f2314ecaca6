import shutil
from types import SimpleNamespace

from service.api.app import create_app
from service.api.state import Server
from service.deploy.data_dir import is_disk_full, keep_reserve, require_disk
from tests.support.client import Client
from tests.support.examples import QUICK, SIMULATE

MIB = 1 << 20


def test_the_reserve_goes_while_there_is_still_room_to_rewrite_the_jobs(monkeypatch, tmp_path):
    def is_full_with(free):
        monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free * MIB))
        keep_reserve(tmp_path)
        return is_disk_full(tmp_path)

    with (tmp_path / "appendonly.aof").open("wb") as jobs:
        jobs.truncate(100 * MIB)
    assert not is_full_with(200)
    assert (tmp_path / "reserve").stat().st_blocks * 512 >= 32 * MIB
    assert [is_full_with(free) for free in (110, 105, 120, 125)] == [False, True, True, False]
    assert all(is_full_with(0) for _ in range(2))
    assert (tmp_path / "reserve").stat().st_size == 16 * MIB


def test_without_the_reserve_jobs_are_refused_but_can_be_deleted(store, tmp_path):
    server = Server(require_disk=lambda: require_disk(tmp_path))
    client = Client(create_app(store, store.settings, server))
    keep_reserve(tmp_path)
    address = client.post(SIMULATE, QUICK).location
    (tmp_path / "reserve").unlink()
    for refusal in (client.post(SIMULATE, QUICK), client.get("/readyz")):
        assert (refusal.status_code, "its disk" in refusal.json["detail"]) == (503, True)
    assert 'refusing{cause="out-of-disk"} 1.0' in client.get("/metrics").text
    assert client.open("DELETE", address).status_code == 204

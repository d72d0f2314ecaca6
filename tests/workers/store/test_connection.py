"""Other people's Redis, and the URL that names it."""

import pytest

from service.settings import Settings
from solver.errors import InputError
from tests.support.client import Client, connect_app
from tests.support.examples import QUICK, SIMULATE
from tests.support.kinds import ECHO
from tests.support.processes import running_pair, running_redis, until
from workers.store import Store, StoreError
from workers.store.health import require_suitable, risks


def connect(url):
    return Store.connect(Settings(redis_url=url))


@pytest.mark.parametrize(
    "url",
    [
        "redis://:hunter",
        "redis://:hunter/two@host",
        "redis://hunter/two@host",
        "redis://:4242/hunter@host",
        "redis://:4242?hunter@host",
        "redis://:4242?hunter=two@host",
        "redis://:4242#hunter@host",
        "redis://:a@hunter/two@host",
        "redis://:[hunter]@host",
        "redis://:hunter\u2100@host",
        "redis://host?password=two&hunter=2",
        "unix://:hunter/two@/none",
        "reds://:hunter@host",
    ],
)
def test_a_malformed_url_is_refused_and_its_password_not_shown(url):
    with pytest.raises(InputError) as refusal:
        connect(url)
    assert refusal.value.field == "REDIS_URL"
    assert "hunter" not in str(refusal.value)


@pytest.mark.parametrize(
    "url", ["redis://:p%2F@ss@host/1", "redis://host?password=p@/ss", "unix://:p%2F@ss@/a@b"]
)
def test_an_awkward_password_is_read(url):
    options = connect(url).redis.connection_pool.connection_kwargs
    assert sorted(options["password"]) == sorted("p/@ss")


@pytest.mark.parametrize("option", ["retry=3", "db=x", "ssl_ca_certs=a", "parser_class=a"])
def test_an_option_that_cannot_work_is_refused_by_name(option):
    with pytest.raises(InputError, match=option.partition("=")[0]):
        connect(f"redis://:hunter@host?{option}")


def test_options_that_would_break_the_store_are_ignored_with_a_warning(redis_server):
    redis_server.client.config_set("appendfsync", "always")
    store = connect(f"{redis_server.url}?decode_responses=1&socket_timeout=0.001&max_connections=1")
    job = store.submit(ECHO, {})
    assert store.wait(job.id, 0.05) == job
    store.succeed(job.id, {"n": 1})
    assert store.get(job.id).result == {"n": 1}
    named = [risk.split()[2] for risk in risks(store)]
    assert named == ["decode_responses", "socket_timeout", "max_connections"]


def test_a_server_that_repeats_the_password_is_not_quoted():
    with running_redis(options=["--rename-command", "AUTH", ""]) as server:
        store = connect(f"{server.url}?password=hunter&protocol=2")
        with pytest.raises(StoreError, match="unknown command") as failure:
            store.get("a")
    assert "hunter" not in str(failure.value)


@pytest.mark.parametrize(
    ("options", "query", "cause"),
    [
        (["--rename-command", "BLMOVE", ""], "", "no BLMOVE"),
        (["--cluster-enabled", "yes"], "", "cluster mode"),
        (["--cluster-enabled", "yes"], "?db=1", "cluster mode"),
        (["--user", "default", "on", "nopass", "~*", "+@all", "-@blocking"], "", "ACL"),
    ],
)
def test_a_redis_that_will_never_do_is_refused_with_the_cause(options, query, cause):
    with running_redis(options=options) as server, pytest.raises(InputError, match=cause):
        require_suitable(connect(server.url + query))


def test_after_a_failover_every_connection_goes_to_the_new_primary():
    with running_pair() as pair:
        client = Client(connect_app(Settings(redis_url=pair.url)))
        before = client.post(SIMULATE, QUICK)
        pair.fail_over()
        assert "read-only" in client.get("/readyz").json["detail"]
        after = client.post(SIMULATE, QUICK)
        assert (client.get(before.location).status_code, after.status_code) == (200, 202)
        until(lambda: pair.replica.client.exists(f"dealwise:job:{after.json['id']}"))

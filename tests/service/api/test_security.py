"""Keys, browsers and the rate limit."""

import pytest

from tests.support.examples import QUICK, SIMULATE

KEYS = ("first-key-0123456789", "second-key-0123456789")
BATCH, POSITION, JOB = "/v1/klondike/batch", "/v1/klondike/position", "/v1/jobs/0"
GAME = "https://game.example"


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


def forwarded(chain):
    return {"X-Forwarded-For": chain}


def statuses(client, times, address="192.0.2.1", **headers):
    options = {"environ_base": {"REMOTE_ADDR": address}, "headers": headers}
    return [client.get(JOB, **options).status_code for _ in range(times)]


def test_only_a_listed_key_is_let_in(client_with, store):
    client = client_with(api_keys=KEYS)
    wrong = ("", KEYS[0][:-1], KEYS[0] + "0", ",".join(KEYS), "é")
    for headers in ({}, {"Authorization": f"Basic {KEYS[0]}"}, *map(bearer, wrong)):
        response = client.post(SIMULATE, QUICK, headers=headers)
        assert (response.status_code, response.headers["WWW-Authenticate"]) == (401, "Bearer")
    assert store.redis.keys("dealwise:job:*") == []
    for key in KEYS:
        assert client.post(SIMULATE, QUICK, headers=bearer(key)).status_code == 202


def test_every_route_needs_a_key_but_the_page_the_docs_and_the_probes(client_with):
    app = client_with(api_keys=KEYS).app
    unlocked = set()
    for rule in app.url_map.iter_rules():
        method = "POST" if "POST" in rule.methods else "GET"
        with app.test_client().open(rule.rule, method=method) as response:
            if response.status_code != 401:
                unlocked.add(rule.rule.split("/")[1])
    assert unlocked == {"", "static", "docs", "openapi.json", "healthz", "readyz"}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 202),
        ({"Origin": "http://localhost"}, 202),
        ({"Origin": "https://public.example", "Sec-Fetch-Site": "same-origin"}, 202),
        ({"Origin": GAME, "Sec-Fetch-Site": "cross-site"}, 403),
        ({"Origin": "http://localhost:3000", "Sec-Fetch-Site": "same-site"}, 403),
        ({"Origin": "http://localhost:3000"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_another_site_cannot_post_what_needs_no_preflight(idle_client, headers, status):
    response = idle_client.post(BATCH, data="kpat:1", content_type="text/plain", headers=headers)
    assert (response.status_code, response.access_control_allow_origin) == (status, None)


def test_a_listed_site_may_call_and_read(client_with):
    client = client_with(cors_origins=(GAME,), api_keys=KEYS)
    headers = {"Origin": GAME, "Sec-Fetch-Site": "cross-site"}
    asked = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization, idempotency-key, x-other",
    }
    preflight = client.app.test_client().options(SIMULATE, headers=headers | asked)
    assert (preflight.status_code, preflight.access_control_allow_origin) == (200, GAME)
    assert set(preflight.access_control_allow_headers) == {"authorization", "idempotency-key"}
    assert client.post(SIMULATE, QUICK, headers=headers).access_control_allow_origin == GAME
    headers |= bearer(KEYS[0])
    assert client.post(SIMULATE, QUICK, headers=headers).status_code == 202
    other = client.post(SIMULATE, QUICK, headers={**headers, "Origin": GAME + ".org"})
    assert (other.status_code, other.access_control_allow_origin) == (403, None)


@pytest.mark.parametrize(
    ("listed", "origin", "is_allowed"),
    [
        (GAME, GAME, True),
        (GAME, "https://game-example", False),
        (GAME, None, False),
        ("http://[::1]:3000", "http://[::1]:3000", True),
        ("http://[::1]:3000", "http://1:3000", False),
        ("*", GAME, True),
    ],
)
def test_an_origin_must_match_exactly(client_with, listed, origin, is_allowed):
    headers = {"Origin": origin} if origin else {}
    response = client_with(cors_origins=(listed,)).get(JOB, headers=headers)
    assert response.access_control_allow_origin == (origin if is_allowed else None)
    assert list(response.vary) == ["Origin"]


def test_a_listed_site_can_read_that_the_queue_is_full(client_with):
    client = client_with(cors_origins=(GAME,), max_queued_jobs=1)
    _, refusal = (client.post(SIMULATE, QUICK, headers={"Origin": GAME}) for _ in range(2))
    assert (refusal.status_code, refusal.access_control_allow_origin) == (503, GAME)
    assert refusal.json["type"] == "urn:dealwise:problem:busy"
    assert "Retry-After" in refusal.access_control_expose_headers


@pytest.mark.parametrize(
    ("settings", "host", "status"),
    [
        ({}, "localhost:8000", 404),
        ({}, "[::1]:8000", 404),
        ({}, "rebound.example:8000", 403),
        ({}, "notlocalhost", 403),
        ({"host": "0.0.0.0"}, "rebound.example", 403),
        ({"host": "0.0.0.0"}, "api:8000", 404),
        ({"host": "0.0.0.0"}, "dealwise.default.svc.cluster.local", 404),
        ({"host": "0.0.0.0", "api_keys": ("a" * 16,)}, "any.example", 401),
        ({"proxy_hops": 1}, "any.example", 404),
        ({"allowed_hosts": ("Ours.example",)}, "ours.example:8000", 404),
        ({"allowed_hosts": ("ours.example",), "host": "0.0.0.0"}, "any.example", 403),
    ],
)
def test_which_names_the_api_answers_to(client_with, settings, host, status):
    assert client_with(**settings).get(JOB, headers={"Host": host}).status_code == status


def test_each_client_has_a_rate_that_api_processes_share(client_with, store):
    client, other_process = (client_with(requests_per_minute=2) for _ in range(2))
    assert statuses(client, 3) + statuses(other_process, 1) == [404, 404, 429, 429]
    remote = {"environ_base": {"REMOTE_ADDR": "192.0.2.1"}}
    assert 1 <= int(client.post(SIMULATE, QUICK, **remote).headers["Retry-After"]) <= 61
    assert client.get("/healthz", **remote).status_code == 200
    assert statuses(client, 1, "192.0.2.2") == [404]
    assert statuses(client, 2, "2001:db8::1") + statuses(client, 1, "2001:db8::2") == [
        404,
        404,
        429,
    ]
    assert min(map(store.redis.ttl, store.redis.keys())) > 0


def test_loopback_is_limited_only_if_asked_or_forwarded(client_with):
    client = client_with(requests_per_minute=1)
    assert statuses(client, 2, "127.0.0.1") == [404, 404]
    assert statuses(client, 2, "127.0.0.1", **forwarded("192.0.2.1")) == [404, 429]
    assert statuses(client_with(requests_per_minute=1, limit_loopback=1), 2, "::1") == [404, 429]
    assert statuses(client_with(requests_per_minute=0), 2) == [404, 404]


@pytest.mark.parametrize(("hops", "last"), [(0, 429), (1, 404)])
def test_only_what_our_own_proxy_says_is_believed(client_with, hops, last):
    client = client_with(requests_per_minute=1, proxy_hops=hops)
    chains = ("192.0.2.1", "192.0.2.9, 192.0.2.1", "192.0.2.2")
    found = [statuses(client, 1, "127.0.0.1", **forwarded(chain))[0] for chain in chains]
    assert found == [404, 429, last]


def test_a_proxy_may_give_the_clients_port_too(client_with):
    client = client_with(requests_per_minute=1, proxy_hops=1)
    chains = ("192.0.2.1:50", "192.0.2.2:50", "[2001:db8::1]:50", "192.0.2.1:51", "2001:db8::1")
    found = [statuses(client, 1, "127.0.0.1", **forwarded(chain))[0] for chain in chains]
    assert found == [404, 404, 404, 429, 429]


def test_a_key_is_a_client_and_wrong_keys_count_against_the_address(client_with):
    client = client_with(requests_per_minute=1, api_keys=KEYS)
    tried = ("guess", "another", *KEYS, KEYS[0])
    assert [statuses(client, 1, **bearer(key))[0] for key in tried] == [401, 429, 404, 404, 429]


def test_the_rate_still_holds_while_redis_is_down(client_with, redis_server):
    client = client_with(requests_per_minute=1, limit_loopback=1)
    redis_server.stop()
    assert [client.post(POSITION, {"deal": "kpat:1"}).status_code for _ in range(2)] == [200, 429]

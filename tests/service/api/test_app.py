"""What all routes share: reading bodies, problem documents and the docs page."""

import json

import pytest
import requests

from tests.support.examples import QUICK, SIMULATE
from workers.kinds import KINDS

JSON = "application/json"


@pytest.mark.parametrize(
    ("body", "media_type", "status", "detail"),
    [
        (b"", JSON, 400, "the body is not JSON"),
        (b'{"deck": "J-/K-"', JSON, 400, "line 1 column 17"),
        (b'{"deck": "\xff"}', JSON, 400, "the body is not JSON"),
        (b'{"deck": "J/K", "seconds_per_card": NaN}', JSON, 400, "NaN is not a number"),
        (b'{"deck": "J/K", "seconds_per_card": 1e999}', JSON, 422, "must be at most 86,400"),
        (b'{"deck": "J/K", "deck": "Q/K"}', JSON, 400, 'gives "deck" twice'),
        (b'{"cut_at": %s}' % (b"9" * 5000), JSON, 400, "the body is not JSON"),
        (b"[" * 60_000, JSON, 400, "nested too deeply"),
        (b"[]", JSON, 422, "body: must be a JSON object"),
        (b"null", JSON, 422, "body: must be a JSON object"),
        (b'{"dekc": "J/K"}', JSON, 422, "deck: is required; dekc: is not a field; the fields are"),
        (b'{"deck": "\\ud800"}', JSON, 422, "deck: "),
        (b" " * 262_145, JSON, 413, "at most 262,144 bytes"),
        (b'{"deck": "J/K"}', "text/plain", 415, "Content-Type: application/json"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_body_gets_a_problem_document(client, body, media_type, status, detail):
    response = client.post(SIMULATE, data=body, content_type=media_type)
    assert (response.status_code, response.json["status"]) == (status, status)
    assert detail in response.json["detail"]


@pytest.mark.parametrize(("size", "status"), [(262_144, 202), (262_145, 413)])
def test_the_size_limit_is_exact_for_a_chunked_body(served, size, status):
    chunks = iter([json.dumps(QUICK).ljust(size).encode()])
    response = requests.post(served.url + SIMULATE, chunks, headers={"Content-Type": JSON})
    assert response.status_code == status


def test_wrong_addresses_and_methods_get_problem_documents(client):
    missing, wrong = client.get("/v1/spider/solve"), client.get(SIMULATE)
    assert (missing.status_code, wrong.status_code) == (404, 405)
    assert missing.mimetype == wrong.mimetype == "application/problem+json"
    assert "POST" in wrong.allow


def test_a_fault_gets_a_problem_document_and_no_traceback(idle_client):
    idle_client.app.view_functions["probes.health"] = lambda: 1 / 0
    response = idle_client.app.test_client().get("/healthz")
    assert (response.status_code, response.mimetype) == (500, "application/problem+json")
    assert "division" not in response.text


@pytest.mark.parametrize("path", ["/docs/", "/v1/jobs/none", "/healthz"])
def test_no_reply_lets_a_browser_guess_its_type(client, path):
    assert client.get(path).headers["X-Content-Type-Options"] == "nosniff"


def test_every_kind_of_job_has_a_route(client):
    paths = client.get("/openapi.json").json["paths"]
    assert [kind for kind in KINDS if f"/v1/{kind}" not in paths] == []

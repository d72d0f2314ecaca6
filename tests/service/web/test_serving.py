"""How the page is served. Each visit in a browser also checks that it calls on no other host."""

import tomllib

import pytest

from tests.support.processes import ROOT

WEB = ROOT / "service/web"


def test_the_policy_allows_only_our_own_files(client):
    policy = client.get("/").headers["Content-Security-Policy"]
    rules = dict(map(str.split, policy.split(";")))
    assert (rules["default-src"], rules["script-src"]) == ("'none'", "'self'")
    assert set(rules.values()) == {"'none'", "'self'", "'script'"}


@pytest.mark.parametrize("path", ["/", "/static/js/main.js", "/static/icon.svg", "/static/none"])
def test_every_reply_is_protected(client, path):
    with client.get(path) as reply:
        assert "frame-ancestors 'none'" in reply.headers["Content-Security-Policy"]
        assert reply.headers["X-Content-Type-Options"] == "nosniff"
        assert reply.headers["Referrer-Policy"] == "no-referrer"


def test_no_script_of_an_earlier_release_is_reused_unasked(client):
    with client.get("/static/js/main.js") as reply:
        assert reply.cache_control.no_cache


def test_every_file_of_the_page_is_packaged():
    setuptools = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]
    packaged = {
        path for glob in setuptools["package-data"]["service.web"] for path in WEB.glob(glob)
    }
    assert {
        path for path in WEB.rglob("*.*") if path.suffix not in (".py", ".pyc", ".ts")
    } <= packaged

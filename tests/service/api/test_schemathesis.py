"""Requests made up from openapi.yaml get no 500, and only replies that it describes.

For a longer run with other requests, set FUZZ_EXAMPLES and FUZZ_SEED.
"""

import os
import subprocess
import sys

from tests.support.processes import ROOT

CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
    "unsupported_method",
)
CONFIG = """
[[operations]]
include-path-regex = "/items"
parameters = {{ job_id = "{id}" }}
"""
"""Or else the routes for items would be reached only as 404s."""
SMALL_JOBS = {
    "DEALWISE_MAX_SEARCH_SECONDS": "0.05",
    "DEALWISE_MAX_NUMBERED_DEALS": "10",
    "DEALWISE_MAX_GRADED_DEALS": "2",
    "DEALWISE_MAX_BULK_DEALS": "10",
    "DEALWISE_MAX_GAMES": "1000",
}


def test_the_api_keeps_to_its_document(launch, tmp_path):
    arguments = ("serve", "--port", 0, "--workers", 1, "--data-dir", tmp_path)
    service = launch(*arguments, **SMALL_JOBS).wait_until_ready()
    batch = service.post("/v1/klondike/batch?wait=60", {"deals": ["kpat:1", "no deal"]}).json()
    (tmp_path / "schemathesis.toml").write_text(CONFIG.format(**batch))
    options = {
        "--url": service.url,
        "--checks": ",".join(CHECKS),
        "--max-examples": os.environ.get("FUZZ_EXAMPLES", "5"),
        "--seed": os.environ.get("FUZZ_SEED", "1"),
        "--phases": "examples,coverage,fuzzing,stateful"
        if "FUZZ_EXAMPLES" in os.environ
        else "examples,fuzzing",
        "--request-timeout": "70",  # A reply may be held for a minute.
        "--generation-database": "none",
        "--suppress-health-check": "all",
    }
    command = [sys.executable, "-m", "schemathesis.cli", "run", ROOT / "openapi.yaml"]
    command += [f"{name}={value}" for name, value in options.items()]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    print(run.stdout, run.stderr)
    assert run.returncode == 0
    assert "generated" in run.stdout
    assert f"{batch['id'][:12]}/items.csv' 200" in service.output

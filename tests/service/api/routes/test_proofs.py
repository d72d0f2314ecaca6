"""A job's proof: in its result if it is small, and always at its link."""

import random

import pytest

from solver.klondike.proof import INLINE_PROOF_BYTES, MAX_PROOF_BYTES, checker, proof_bytes
from workers.kinds import KINDS

SOLVE = "/v1/klondike/solve?wait=60"
SMALL = {"deal": "solvitaire:1", "rules": {"draw": 3}, "proof": True}
LARGE = {"deal": "solvitaire:10", "rules": {"preset": "vegas"}, "proof": True}


def test_a_small_proof_is_in_the_result_and_at_the_link(client):
    job = client.post(SOLVE, SMALL).json
    with client.get(job["links"]["proof"]) as reply:
        assert reply.json == job["result"]["proof"]
        assert len(reply.data) == job["result"]["proof_bytes"]
    assert checker.check(job["result"]["proof"]).startswith("Proved unwinnable")


@pytest.mark.parametrize("store", ["redis", "sqlite"], indirect=True)
def test_a_large_proof_is_only_at_the_link_and_goes_with_its_job(idle_client, add_worker):
    add_worker()
    job = idle_client.post(SOLVE, {**LARGE, "goal": "verdict"}).json
    assert (job["result"]["proof"], job["result"]["no_proof"]) == (None, None)
    with idle_client.get(job["links"]["proof"]) as reply:
        assert len(reply.data) == job["result"]["proof_bytes"] > INLINE_PROOF_BYTES
        assert checker.check(reply.json).startswith("Proved unwinnable")
    idle_client.open("DELETE", job["links"]["self"])
    assert idle_client.get(job["links"]["proof"]).status_code == 404


@pytest.mark.parametrize(
    ("changes", "cause"),
    [({"proof": False}, "Only a solve with `proof`"), ({"limits": {"states": 1}}, "no verdict")],
)
def test_a_job_without_a_proof_says_why(client, changes, cause):
    links = client.post(SOLVE, {**SMALL, **changes}).json["links"]
    assert "proof" not in links
    reply = client.get(f"{links['self']}/proof")
    assert reply.status_code == 404
    assert cause in reply.json["detail"]


def test_the_largest_proof_fits_what_its_job_reserves(idle_client, store):
    job, rng = idle_client.post("/v1/klondike/solve", SMALL).json, random.Random(1)
    [entry], before = store.reservations.all(), store.records.sizes()[job["id"]]
    proof = {"patterns": [rng.getrandbits(52) for _ in range(MAX_PROOF_BYTES // 16)]}
    assert len(proof_bytes(proof)) >= MAX_PROOF_BYTES
    store.succeed(job["id"], {"proof": proof, "proof_bytes": MAX_PROOF_BYTES})
    assert store.records.sizes()[job["id"]] - before < entry.size
    assert KINDS["klondike/solve"].reserved_bytes({"proof": False}) < 10_000

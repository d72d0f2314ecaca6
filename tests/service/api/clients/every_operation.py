"""Calls every operation through the generated Python client: `every_operation.py URL`.

Each example must become a typed body and be accepted, and each answer survive being parsed.
"""

import io
import json
import sys
from importlib import import_module

import httpx
from dealwise_client import Client, models
from dealwise_client.types import File

client = Client(sys.argv[1], raise_on_unexpected_status=True)
document = httpx.get(f"{sys.argv[1]}/openapi.json").json()
operations = {
    operation["operationId"]: operation
    for path in document["paths"].values()
    for method, operation in path.items()
    if method != "parameters"
}
uncalled = set(operations)


def without_times(answer):
    return {key: value for key, value in answer.items() if not key.endswith("_at")}


def call(name, *arguments, **options):
    module = import_module(f"dealwise_client.api.{name.partition('_')[0]}.{name}")
    reply = module.sync_detailed(*arguments, client=client, **options)
    assert reply.status_code in (200, 204), (name, reply.content)
    if reply.headers.get("content-type") == "application/json":
        assert without_times(reply.parsed.to_dict()) == without_times(json.loads(reply.content))
    uncalled.discard(name)
    return reply.parsed


jobs = {}
for name, operation in operations.items():
    if content := operation.get("requestBody", {}).get("content", {}).get("application/json"):
        model = getattr(models, content["schema"]["$ref"].rpartition("/")[2])
        for example in content["examples"].values():
            body = model.from_dict(example["value"])
            assert body.to_dict() == example["value"]
            answer = call(name, body=body, wait=60)
            if "202" in operation["responses"]:
                assert answer.status is models.Status.SUCCEEDED, answer
                assert call("jobs_get", answer.id).result == answer.result
                jobs[name] = answer

for name, item in (("bulk_batch", models.Item), ("klondike_deals", models.DealItem)):
    items = call("bulk_items", jobs[name].id).items
    assert {type(each) for each in items} == {item}
    assert len(call("bulk_items_jsonl", jobs[name].id).splitlines()) == len(items)
    assert len(call("bulk_items_csv", jobs[name].id).splitlines()) == len(items) + 1

for wrap in (lambda file: file, models.BulkBatchFilesBody):
    upload = wrap(File(io.BytesIO(b"kpat:1\nkpat:2\n"), "deals.txt"))
    assert call("bulk_batch", body=upload, draw=3, wait=60).result.deals == 2

solved = jobs["klondike_solve"].result
again = call("klondike_position", body=models.PositionRequest(solved.position))
assert again.position == solved.position

proved = call("klondike_solve", body=models.SolveRequest("solvitaire:1", proof=True), wait=60)
assert call("jobs_proof", proved.id) == proved.result.proof

call("jobs_cancel", jobs["bulk_batch"].id)
call("jobs_delete", jobs["bulk_batch"].id)
call("probes_health")
call("probes_readiness")
assert not uncalled, uncalled
print(len(operations), "operations")

import json
import random
from functools import reduce

import pytest

from solver.klondike.deals.bulk import BulkDealsRequest
from solver.requests import Context

REQUEST = BulkDealsRequest.parse(
    {"count": 6, "seed": 1, "difficulty": "medium", "offset": 10, "limits": {"seconds": 600}}
)


@pytest.mark.parametrize("seed", range(5))
def test_steps_give_the_first_deals_however_they_are_merged_and_however_many_are_done(seed):
    work, alone, rng = REQUEST, REQUEST.run(Context()), random.Random(seed)
    tallies = [work.step(index, None, Context()).tally for index in range(alone.tried // 16 + 4)]
    while len(tallies) > 1:
        rng.shuffle(tallies)
        merged = reduce(work.merge, tallies[:3], work.empty())
        tallies[:3] = [json.loads(json.dumps(merged))]
    result, expected = work.result(tallies[0]).to_json(), alone.to_json()
    assert result == {**expected, "deals": None, "stats": result["stats"]}


def test_a_step_keeps_to_the_time_limit_and_then_passes_over_no_place():
    work = BulkDealsRequest.parse({"seed": 99, "offset": 10**7, "limits": {"seconds": 0.001}})
    result = work.result(work.merge(work.empty(), work.step(0, None, Context()).tally))
    assert (result.found, result.next_offset) == (0, 10**7)

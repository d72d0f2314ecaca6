import json
from functools import reduce

import pytest

from solver.budget import Budget
from solver.klondike import batch
from solver.statistics import wilson_interval


def test_undecided_deals_count_against_both_ends_and_bad_ones_against_neither():
    verdicts = ["winnable"] * 70 + ["unwinnable"] * 20 + ["unknown"] * 10 + [None] * 5
    tally = reduce(batch.add_tallies, (batch.tally_of(v, v and 2) for v in verdicts), {})
    low, high = wilson_interval(70, 100)[0], wilson_interval(80, 100)[1]
    assert batch.totals(tally) == {
        "deals": 105,
        "winnable": 70,
        "unwinnable": 20,
        "unknown": 10,
        "errors": 5,
        "win_rate": 0.7,
        "interval": {"low": low, "high": high, "confidence": 0.95},
        "states": 200,
    }


def test_with_no_good_deal_the_rate_could_be_anything():
    totals = batch.totals({"errors": 1})
    assert (totals["win_rate"], totals["interval"]["low"], totals["interval"]["high"]) == (
        None,
        0,
        1,
    )


def item_for(listed):
    [entry] = batch.listed_entries([listed])
    stored = json.loads(json.dumps(batch.pack_entry(entry)))
    rules = {"draw": 3, "passes": 2}
    return batch.decide_entry(batch.unpack_entry(stored), Budget(), rules=rules, max_moves=2)


def test_a_deal_s_own_options_win():
    item = item_for({"deal": 2, "format": "kpat", "rules": {"passes": None}, "moves": ["draw"]})
    assert (item["deal"], item["verdict"]) == ("kpat:2", "winnable")
    assert (item["rules"]["draw"], item["rules"]["passes"]) == (3, None)
    assert ".6S4HAC." in item["position"]


@pytest.mark.parametrize(
    ("listed", "field", "cause"),
    [
        (None, "deal", "must be text"),
        ("kpat:0", "deal", "numbers go from 1"),
        ({"deal": "kpat:1", "draw": 3}, None, "'draw' is not a field"),
        ({"deal": "kpat:1", "rules": []}, "rules", "must be a JSON object"),
        ({"deal": "kpat:1", "rules": {"draw": 9}}, "rules.draw", "from 1 to 7"),
        ({"deal": "kpat:1", "format": ["kpat"]}, "format", "must be text"),
        ({"deal": "kpat:1", "moves": ["draw"] * 3}, "moves", "the most is 2"),
        ({"deal": "kpat:1", "moves": "draw draw draw"}, "moves", "the most is 2"),
        (json.loads("[" * 50 + "]" * 50), "deal", "nested too deeply"),
    ],
)
def test_a_bad_deal_gets_an_error_and_no_verdict(listed, field, cause):
    item = item_for(listed)
    assert (item["verdict"], item["error"]["field"]) == (None, field)
    assert cause in item["error"]["cause"]


def test_a_long_text_is_echoed_only_in_part():
    assert item_for("x" * 5000)["deal"] == "x" * 1000 + "..."

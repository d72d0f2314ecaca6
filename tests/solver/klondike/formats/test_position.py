import json

import pytest

from tests.support.klondike_examples import ENDGAME, OPENING
from tests.support.written_deals import PILES, assert_read_as, brief, refusal


@pytest.mark.parametrize(
    "deal",
    [OPENING.to_json(), json.dumps(OPENING.to_json()), json.dumps(OPENING.to_json()).lower()],
)
def test_a_fresh_deal(deal):
    assert_read_as(deal, "position", OPENING)


@pytest.mark.parametrize(
    ("deal", "message"),
    [
        ({}, "deal.tableau: is required"),
        (ENDGAME.to_json() | {"stok": []}, "deal: unknown key 'stok'; did you mean 'stock'?"),
        ({"tableau": [{}, {}, {"up": 5}]}, "deal.tableau[2].up: must be a list, not 5"),
        ({"tableau": [{"up": ["1X"]}]}, "deal.tableau[0].up[0]: '1X' is not a card"),
        ({"tableau": PILES}, "deal.tableau[0]: must be an object, not a list"),
        ({"tableau": [], "foundations": {"C": True}}, "deal.foundations.C: must be a whole number"),
        (
            {"tableau": [], "current_pass": 10**5000},
            "deal.current_pass: must have at most 9 digits",
        ),
    ],
    ids=brief,
)
def test_a_refusal_names_the_cause_and_the_place(deal, message):
    assert message in refusal(deal)

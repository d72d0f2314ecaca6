import pytest

from tests.support.klondike_examples import OPENING, wrapped
from tests.support.written_deals import DIGITS, assert_read_as, brief, refusal


@pytest.mark.parametrize(
    "deal", [DIGITS, f"Deal: {DIGITS}", wrapped(DIGITS, 50), wrapped(DIGITS, 3).replace("\n", ", ")]
)
def test_a_fresh_deal(deal):
    assert_read_as(deal, "digits", OPENING)


@pytest.mark.parametrize(
    ("deal", "message"),
    [
        (DIGITS[:93], "deal: 31 cards found, 52 needed; write ?? in the place of each card"),
        (DIGITS[1:], "the leading 0 seems to have been dropped"),
        (DIGITS[:-1], "155 digits found, 156 needed; '01' (card 52)"),
        (DIGITS.replace("073", "O73"), "'O73' (card 2) is not a rank 01-13 and a suit 1-4"),
        (DIGITS.replace("073", "075"), "'075' (card 2)"),
    ],
    ids=brief,
)
def test_a_refusal_names_the_cause_and_the_place(deal, message):
    assert message in refusal(deal)

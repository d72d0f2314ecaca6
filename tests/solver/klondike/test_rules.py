import pytest

from solver.errors import InputError
from solver.klondike.rules import Rules


def test_the_defaults():
    assert Rules().to_json() == {
        "draw": 1,
        "passes": None,
        "partial_runs": True,
        "foundation_to_tableau": True,
    }


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"draw": 0}, "rules.draw: must be from 1 to 7, not 0"),
        ({"draw": 8}, "rules.draw: must be from 1 to 7, not 8"),
        ({"passes": 0}, "rules.passes: must be at least 1, not 0"),
    ],
)
def test_options_out_of_range(options, message):
    with pytest.raises(InputError) as caught:
        Rules(**options)
    assert str(caught.value) == message

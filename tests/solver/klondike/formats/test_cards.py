import json

import pytest

from solver.klondike.formats import read_game, write_position
from tests.support.klondike_examples import CARDS, OPENING, rows
from tests.support.written_deals import NAMES, PILES, PYSOL, STOCK, assert_read_as, brief, refusal

BY_COLUMN = "\n".join([*map(" ".join, PILES), STOCK])
MIDGAME_BY_COLUMN = (
    "\n".join(
        [
            "KS QH JS TD 9C 8D 7C 6D",
            "?? 9H",
            "?? ?? 4C",
            "?? 8C",
            "?? ?? 5D 4S",
            "?? ?? 6S",
            "?? ?? ?? ?? KH 3D",
        ]
    )
    + "\n"
    + "?? " * 24
)
ROWS = rows(NAMES)


@pytest.mark.parametrize(
    "deal",
    [
        CARDS,
        f"{CARDS}.",
        NAMES,
        json.dumps(NAMES),
        repr(NAMES),
        f"[{', '.join(NAMES)}]",
        CARDS.replace(" ", "").lower(),
        "\r\n".join(rows(NAMES)),
    ],
)
def test_a_fresh_deal(deal):
    assert_read_as(deal, "cards", OPENING)


def test_cards_are_written_in_dealing_order():
    assert write_position(OPENING, "cards") == CARDS


@pytest.mark.parametrize(
    ("deal", "message"),
    [
        (NAMES[:31], "deal: 31 cards found, 52 needed; write ?? in the place of each card"),
        (NAMES[:-1], "51 cards found, 52 needed, AS is missing"),
        (CARDS + " AS", "53 cards found, 52 needed, AS appears twice"),
        (CARDS.replace("7D", "7H"), "deal: 7H appears twice, 7D is missing"),
        (CARDS.replace("2D", "2X"), "'2X' (card 3, after 7H) is not a card"),
        ([*NAMES[:5], 7, *NAMES[6:]], "deal[5]: must be a card"),
        (PILES, "deal[0]: must be a card such as 7H or TD, not a list"),
        (repr([*PILES, NAMES[28:]]), "not valid JSON"),
        (CARDS.replace("5C", "??"), "column 1 has ?? face up"),
        (
            "\n".join(ROWS).replace("9S", "9S ??"),
            "row 2 has 7 cards where 6 are dealt",
        ),
        ("\n".join(ROWS[:7]), "28 cards found"),
        (BY_COLUMN, "look like columns"),
        (MIDGAME_BY_COLUMN, "look like columns"),
        (BY_COLUMN.replace("\n", ", "), "look like columns"),
        ("\n".join([STOCK, *map(" ".join, PILES)]), "nothing gives the stock's order"),
        ("\n".join([STOCK, *ROWS[:7]]), "the stock seems to come first"),
    ],
    ids=brief,
)
def test_a_refusal_names_the_cause_and_the_place(deal, message):
    assert message in refusal(deal)


@pytest.mark.parametrize(
    "board",
    [
        PYSOL.replace("Talon", "Stock"),
        PYSOL.replace("Talon: ", "").replace("<", "(").replace(">", ")"),
        "\n".join([f"Deck: {STOCK}", *(f"Pile {len(p)}: {' '.join(p)}" for p in PILES)]),
        "\n".join([STOCK, "TABLEAU", *map(" ".join, PILES)]),
        "\n".join(f"| {' | '.join(pile)} |" for pile in [*PILES, NAMES[28:]]),
    ],
    ids=brief,
)
def test_a_board_in_an_unknown_layout_is_shown_one_that_would_work(board):
    _, example = refusal(board).split("\n", 1)
    assert "Column 2: ?? 9H" in example.splitlines()
    assert read_game(example).game.has_unseen

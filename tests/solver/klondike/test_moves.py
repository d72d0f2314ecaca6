from solver.cards import Card
from solver.klondike.moves import DRAW, RECYCLE, Pile, Play, length

HOME = Play(Card(1, "S"), Pile.WASTE, Pile.FOUNDATION)


def test_a_play_as_json():
    assert Play(Card(9, "H"), Pile.T2, Pile.T5).to_json() == {
        "action": "move",
        "card": "9H",
        "from": "t2",
        "to": "t5",
        "notation": "9H-t5",
        "text": "Move 9H from column 2 to column 5.",
    }
    assert (HOME.notation, HOME.text) == ("AS-f", "Move AS from the waste to the foundation.")


def test_stock_moves_as_json():
    assert DRAW.to_json() == {"action": "draw", "notation": "draw", "text": "Draw from the stock."}
    assert RECYCLE.to_json()["action"] == RECYCLE.notation == "recycle"


def test_recycling_adds_nothing_to_the_length():
    assert length([DRAW, RECYCLE, DRAW, HOME]) == 3

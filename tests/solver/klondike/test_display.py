from xml.etree import ElementTree

from solver.klondike.formats import read_game

TEXT = "k1.QSJH.XX-KS.0.0.0.0.0.QH.KH.KCQDTHJS.1"


def test_a_game_shows_as_a_table_of_its_cards():
    game = read_game(TEXT, rules={"draw": 3, "passes": 1, "partial_runs": False}).game
    table = ElementTree.fromstring(game._repr_html_())
    assert table.findtext("caption") == "draw 3, 1 pass, no partial runs"
    assert [["".join(cell.itertext()) for cell in row] for row in table.iter("tr")] == [
        ["Foundations: K♣ Q♦ T♥ J♠"],
        ["Stock, next first: Q♥"],
        ["Waste, top first: K♥"],
        ["t1", "t2", "t3", "t4", "t5", "t6", "t7"],
        ["Q♠", "(??)", "", "", "", "", ""],
        ["J♥", "K♠", "", "", "", "", ""],
    ]
    assert game.position._repr_html_().endswith(game._repr_html_().partition("</caption>")[2])


def test_a_position_prints_its_top_cards():
    shown = "<Position: JH KS - - - - -; 2 in stock and waste, 46 home>"
    assert repr(read_game(TEXT).game.position) == shown

from solver.cards import CARD_NAMED, PACK, UNSEEN, Card, names


def test_a_card_prints_as_rank_then_suit():
    assert names([Card(1, "S"), Card(10, "D"), Card(13, "C"), UNSEEN]) == ["AS", "TD", "KC", "??"]


def test_the_pack_has_52_cards_each_found_by_its_name():
    assert len(set(PACK)) == 52
    assert tuple(CARD_NAMED[name] for name in names(PACK)) == PACK


def test_diamonds_and_hearts_are_red():
    assert {card.suit for card in PACK if card.is_red} == {"D", "H"}

import random

import pytest

from tests.support.examples import DEAL

POSITION = "/v1/klondike/position"


def ask(client, deal, moves=(), draw=3, **flags):
    request = {"deal": deal, "moves": list(moves), "rules": {"draw": draw}, **flags}
    return client.post(POSITION, request).json


def pile_of(position, name):
    return position[name] if name in position else position["tableau"][int(name[1]) - 1]["down"]


def test_they_are_given_only_when_asked_for(client):
    assert not {"trace", "previews"} & set(ask(client, DEAL))


def test_a_trace_has_the_position_after_each_move(client):
    moves = ["AD-f", "draw", "4H-t2"]
    expected = [ask(client, DEAL, moves[:count])["text"] for count in range(4)]
    assert ask(client, DEAL, moves, trace=True)["trace"] == expected


def test_a_preview_is_what_playing_the_move_gives(client):
    assert ask(client, DEAL, ["draw"], previews=True)["previews"] == [
        {"notation": move, "text": ask(client, DEAL, ["draw", move])["text"], "unseen": None}
        for move in [move["notation"] for move in ask(client, DEAL, ["draw"])["legal_moves"]]
    ]


@pytest.mark.parametrize("draw", [1, 3])
def test_naming_each_card_where_a_preview_says_plays_the_real_game(client, draw):
    real = ask(client, DEAL, ["draw", "draw"], draw)["position"]
    table = {
        **real,
        "tableau": [{**column, "down": ["??"] * len(column["down"])} for column in real["tableau"]],
        "stock": ["??"] * len(real["stock"]),
        "waste": ["??"] * (len(real["waste"]) - 1) + real["waste"][-1:],
    }
    chance, moves, named = random.Random(1), [], set()
    for _ in range(160):
        preview = chance.choice(ask(client, table, moves, draw, previews=True)["previews"])
        moves.append(preview["notation"])
        if place := preview["unseen"]:
            pile, index = place["pile"], place["index"]
            assert (preview["text"], pile_of(table, pile)[index]) == (None, "??")
            pile_of(table, pile)[index] = pile_of(real, pile)[index]
            named.add(pile[0])
    assert named == {"t", "s", "w"}
    seen, whole = (ask(client, deal, moves, draw)["legal_moves"] for deal in (table, real))
    assert seen == whole

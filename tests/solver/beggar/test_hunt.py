import json

import pytest

from solver.beggar import hunt
from solver.beggar._engine.kernel import BLOCK_GAMES, Block, Game
from solver.beggar.decks import read_deck
from solver.beggar.hands import Pack
from solver.beggar.hunt import HuntRequest, search
from solver.beggar.hunt.search import empty_hunt, hunt_chunk, merge_hunts
from solver.budget import StopFlag
from solver.errors import InputError
from solver.requests import Context
from tests.support.beggar_rules import play
from tests.support.examples import ENDLESS_DECK, ENDLESS_ITALIAN_DECK

COLLINS = "A-QK------Q----KA-----J---/-JAK----A--Q----J---QJ--K-"


@pytest.fixture(autouse=True)
def small_chunks(monkeypatch):
    for module in (hunt, search):
        monkeypatch.setattr(module, "CHUNK_GAMES", 4 * BLOCK_GAMES)


def hunt_result(seed, tally, deck=None):
    return HuntRequest.parse({"seed": seed, "deck": deck}).result(tally).to_json()


def hunted(deck):
    request = HuntRequest.parse({"seed": 1, "deck": deck, "limits": {"games": 1}})
    return request.run(Context()).to_json()


def test_the_record_of_2006_extends_to_7544_cards():
    result = hunted(COLLINS)
    best = result["longest"][0]
    assert best["cards"] == play(best["deck"])["cards"] == 7544
    assert result["start"]["deck"] == COLLINS
    assert result["start"]["longest"][0] == best
    assert (result["record"]["cards"], result["record"]["beaten"]) == (8344, False)


def test_thirty_even_deals_lead_into_casellas_loop():
    endless = hunted(ENDLESS_DECK)["endless"]
    assert len(endless) == 30
    assert ENDLESS_DECK in [game["deck"] for game in endless]
    assert all(game["loop"]["period"] == {"cards": 440, "tricks": 62} for game in endless)


def test_an_endless_deal_that_turns_up_by_chance_is_followed(monkeypatch):
    block = Block(Pack.STANDARD)
    block.play_deals([read_deck(ENDLESS_DECK)])
    monkeypatch.setattr(search, "played_blocks", lambda *_: [block])
    assert len(hunt_result(1, hunt_chunk(1, 5))["endless"]) == 30


def test_a_start_may_be_short_or_uneven():
    one_trick = "-------------KA--J-JJ-K--Q/-------------Q--AKKA-AQJQ-"
    assert hunted(one_trick)["start"]["longest"][0]["cards"] >= 49
    game = Game(read_deck(COLLINS))
    game.play_tricks(5, 10**6)
    assert not game.as_deal().is_even_deal
    assert hunted(str(game.as_deal()))["longest"][0]["cards"] == 7544


def test_a_start_must_be_one_pack():
    with pytest.raises(InputError, match="one whole pack"):
        hunted("J--/-J-")


def test_an_italian_hunt_finds_italian_deals_and_claims_no_record():
    result = hunted("00000000000000030023-00010001312200300021")
    assert [game["cards"] for game in result["start"]["longest"]] == [3911, 3910]
    assert (result["pack"], result["record"]) == ("italian", None)
    assert len(result["longest"]) == 10
    for game in result["longest"]:
        assert read_deck(game["deck"], pack="italian").is_even_deal
        assert play(game["deck"])["cards"] == game["cards"] >= 1450


def test_ninety_even_deals_lead_into_the_italian_loop():
    endless = [game["deck"] for game in hunted(ENDLESS_ITALIAN_DECK)["endless"]]
    assert len(endless) == 90
    assert all(play(deck)["outcome"] == "endless" for deck in endless)


def test_chunks_merge_in_any_order():
    a, b, c = (json.loads(json.dumps(hunt_chunk(2, index))) for index in range(3))
    assert a == hunt_chunk(2, 0) != b
    merged = merge_hunts(merge_hunts(a, b), c)
    assert merged == merge_hunts(c, merge_hunts(merge_hunts(b, empty_hunt()), a))
    result = hunt_result(2, merged)
    assert (result["games"], result["start"]) == (12 * BLOCK_GAMES, None)
    assert len(result["longest"]) == 10
    assert all(read_deck(game["deck"]).is_even_deal for game in result["longest"])
    assert all(game["cards"] >= 1900 for game in result["longest"])


def test_a_stopped_hunt_keeps_what_its_start_gave():
    stop = StopFlag()
    stop.set()
    assert hunt_result(1, hunt_chunk(1, 0, None, stop))["record"] is None
    result = hunt_result(1, hunt_chunk(1, 0, read_deck(COLLINS), stop))
    assert (result["games"], result["longest"][0]["cards"]) == (0, 7544)


def test_a_hunt_goes_on_with_the_next_chunk():
    whole, chunk = HuntRequest.parse({"seed": 3}), hunt.CHUNK_GAMES
    first = whole.result(whole.step(0, None, Context()).tally)
    for offset in (first.next_offset, 1):
        rest = HuntRequest.parse({"seed": 3, "offset": offset})
        step = rest.step(0, None, Context())
        assert step == whole.step(1, None, Context())
        result = rest.result(step.tally)
        assert (result.offset, result.next_offset) == (chunk, 2 * chunk)

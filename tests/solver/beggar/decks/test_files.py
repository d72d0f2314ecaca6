import json
import textwrap

import pytest

import solver
from solver.beggar.decks import read_deck
from solver.beggar.decks.files import read_entries
from solver.beggar.simulate import SimulateRequest, simulate
from solver.errors import InputError
from tests.support.examples import ENDLESS_DECK, ITALIAN_DECK, RECORD_DECK

DECK = RECORD_DECK
FIRST, SECOND = DECK.split("/")
RANKS = " ".join(DECK.replace("-", "5"))
CELLS = ",".join(FIRST + SECOND).replace("-", "5")
SERIES = ",".join(f"Card {place}" for place in range(1, 53))


def read(text, as_written=False):
    """For each entry, its deck and the codes of its warnings, or else its line and error."""
    results = []
    data = text.encode() if isinstance(text, str) else text
    for entry in read_entries(data, as_written=as_written):
        try:
            hands = SimulateRequest.parse({"as_written": as_written, **entry.read()}).hands
        except InputError as error:
            results.append(f"line {entry.line}: {error}")
        else:
            results.append(" ".join([str(hands), *(each.code for each in hands.warnings)]))
    return results


@pytest.mark.parametrize(
    "text",
    [
        f"# decks\n\n{DECK}  #1 so far\n#2 {ENDLESS_DECK}\n",
        f"Long games, 2024-01-05\n==========\n{DECK}\n-----------\n",
        f'"{DECK}",,\n,,\n',
        f"{CELLS}\n",
        f"- {DECK}\n",
        f"7,{DECK}\n",
        f"indice,mazzo,carte\n87966284004858,{DECK},8344\n",
        f"{FIRST}\n\n{SECOND}\n",
        f"- {FIRST}\n- {SECOND}\n",
        f"North: {FIRST}\nSouth: {SECOND}\n",
        f"Source: a forum\nAnna: {FIRST}\nBob: {SECOND}\n",
        "\n".join(FIRST + SECOND),
        "\n".join(textwrap.wrap(CELLS.replace(",", " "), 26)) + "\n#\n",
        f"{FIRST},{SECOND}\n",
        f'"{FIRST}","{SECOND}"\n',
        f'"{FIRST}\n{SECOND}"\n',
        f"deck\n{CELLS}\n",
        f"id,deck\n3,{RANKS}\n",
        f"#,Deck\n3,{RANKS}\n",
        f"deck,cards\n{RANKS},379 # so far, anyway\n",
        f'note;deck\n"a; b #3";{CELLS}\n',
        f'id,deck\nA,"{CELLS}"\n',
        f"| Holder | Deck |\n|---|---|\n| Nessler | {DECK} |\n",
        f"first,second\n{FIRST},{SECOND}\n",
        f"deal,{SERIES},card53\n7,{CELLS},\n",
        f"{','.join(SERIES.split(',')[::-1])}\n{CELLS[::-1]}\n",
        f"note,deck\n#N/A,{DECK}\n",
        f"##\n## AS KS/2C 3C\n{DECK}\n",
        f"Deal\tPlayer 2\tPlayer 1\n7\t{SECOND}\t{FIRST}\n",
        f"1: {FIRST}\n\n2: {SECOND} # the dealer\n",
        f"Player 2: {SECOND}\nPlayer 1: {FIRST}\n",
        json.dumps({"id": "a #3", "deck": DECK}) + ' # the "record", #1',
        json.dumps({"id": 3, "first": FIRST, "second": SECOND}, indent=2),
        json.dumps({"status": "succeeded", "result": {"deck": DECK}}),
        json.dumps([FIRST, SECOND], indent=2),
        json.dumps([list(FIRST), list(SECOND)]),
        json.dumps(list(FIRST + SECOND)),
        json.dumps([DECK]),
    ],
)
def test_one_deck_as_people_save_it(text):
    assert read(text) == [DECK]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps([DECK, ITALIAN_DECK]),
        f"{DECK}/{ITALIAN_DECK}".replace("/", "\n"),
        f"1. {DECK}\n2. {ITALIAN_DECK}\n",
        f"1: {FIRST}{SECOND}\n2: {ITALIAN_DECK.replace('/', '')}\n",
        json.dumps([deck.replace("/", "") for deck in (DECK, ITALIAN_DECK)]),
        json.dumps([deck.split("/") for deck in (DECK, ITALIAN_DECK)]),
        json.dumps([{"deck": DECK}, {"deck": ITALIAN_DECK}], indent=1),
        f'id,deck\n1,{DECK}\nid,deck\n2,="{ITALIAN_DECK.replace("/", "")}"\n',
        "".join("1: {}\n2: {}\n".format(*deck.split("/")) for deck in (DECK, ITALIAN_DECK)),
    ],
)
def test_two_decks(text):
    assert read(text) == [DECK, ITALIAN_DECK]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    assert read(f"città,deck\r\nForlì,{DECK}\r\n".encode(encoding)) == [DECK]


def test_a_dash_in_a_windows_encoding_is_refused_with_the_cause():
    [refusal] = read(DECK.replace("-", "\u2013").encode("cp1252"))
    assert "not in UTF-8" in refusal


def test_our_own_results_are_read_back():
    decks = [read_deck(DECK), read_deck("0010/302", pack="italian")]
    decks.append(read_deck(DECK[1:], as_written=True))
    text = "\n".join(json.dumps(simulate(hands, trace=True).to_json()) for hands in decks)
    assert read(text) == [DECK, "0010/302 no_whole_pack", f"{DECK[1:]} no_whole_pack"]

    result = solver.survey(100, seed=1).to_json()
    assert read(json.dumps(result)) == [game["deck"] for game in result["longest"]]


def test_a_decks_own_options_are_read():
    text = b"deck,Pack,cut_at,stop_after_cards,seconds_per_card\n23A5,Italian,1,7.0,.5\n23A5,,,"
    own, plain = (SimulateRequest.parse(entry.read()) for entry in read_entries(text))
    assert (str(own.hands), own.stop_after_cards, own.seconds_per_card) == ("2/310", 7, 0.5)
    assert (str(plain.hands), plain.stop_after_cards) == ("--/A-", None)


def test_lines_that_nearly_make_a_pack_are_refused_together():
    bad, good = read(f"{FIRST}\n{SECOND[1:]}\n{FIRST}\n{SECOND}\n")
    assert bad.startswith("line 1: deck: has 51 cards, and one plain card is missing")
    assert good == DECK


def test_part_of_a_pack_is_a_deck_only_if_it_is_divided_or_meant():
    assert "only part of a pack" in read("J-K-")[0]
    assert read("J-/K-") == read("J-K-", as_written=True) == ["J-/K- no_whole_pack"]
    assert len(read(f"{FIRST}\n{SECOND}", as_written=True)) == 2


def test_an_entry_may_ask_to_be_played_as_written():
    short = DECK[1:]
    text = f"deck,as_written\n{short},TRUE\n{short},no\n" + json.dumps(
        {"deck": short, "as_written": True}
    )
    played, refused, in_json = read(text)
    assert played == in_json == f"{short} no_whole_pack"
    assert "one plain card is missing" in refused


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (DECK.replace("K", "Z", 1), "cannot read 'Z' in"),
        (f"{FIRST}{SECOND},alternate", "cannot read 'alternate'"),
        (f"mazzo,cut_at\n{FIRST}{SECOND},20", "deck: is missing"),
        (f"deck,as_written\n{DECK},maybe", "as_written: must be true or false"),
        (f"1: {FIRST}", "needs two hands"),
        (f"id,deck\n1,{CELLS}", "the row has 53 cells and the header 2"),
        ("id,deck\n1,", "deck: is missing"),
        (f"first,second\n{FIRST},", "the second player has no cards"),
        (f"deck,deck\n{DECK},{ENDLESS_DECK}", "deck: is given twice"),
        (f"deck,cut_at\n{FIRST},half", "cut_at: must be a whole number"),
        (f"deck;stop_after_cards\n{DECK};2.000", "such as 1500 or 0.5, not '2.000'"),
        (f"deck;seconds_per_card\n{DECK};0,5", "such as 1500 or 0.5, not '0,5'"),
        (f"deck,pack\n{DECK},#N/A", "pack: is a spreadsheet's error, '#N/A'"),
        ("#NAME?", "deck: is a spreadsheet's error, '#NAME?'; store decks as text"),
        ("id,deck\n1,#NOME?", "deck: is a spreadsheet's error"),
        ("2.0101E+37", "deck: has been rounded, as a spreadsheet does"),
        ("first;second\n3,0202E+17;1,002E+17", "deck.first: has been rounded"),
        ("deal,deck\n23,", "deck: is missing"),
        ("deal,first,second\n23,J-", "the second player has no cards"),
        ("card1,card2,card3\nJ,,K", "item 2, '', is not one card"),
        pytest.param(json.dumps({"deck": "-" * 200_000}), "is far too long", id="long text"),
        pytest.param(json.dumps(["J"] * 200_000), "is far too long", id="long list"),
        (json.dumps({"deck": DECK, "packs": "italian"}), "did you mean 'pack'?"),
        (json.dumps({"deck": DECK, "pack": ["italian"]}), "pack: must be one of"),
        (json.dumps({"line": 4, "error": {"cause": ""}}), "deck: is missing"),
        ('{"deck": "J-/K-",}', "not valid JSON"),
    ],
)
def test_a_bad_entry_names_its_cause_and_costs_no_other(text, cause):
    bad, good = read(f"{text}\n{json.dumps({'deck': ENDLESS_DECK})}\n")
    assert bad.startswith(f"line {text.count(chr(10)) + 1}: ")
    assert cause in bad
    assert good == ENDLESS_DECK

import json

import pytest

from solver.cards import UNSEEN
from solver.errors import InputError
from solver.klondike.formats import FORMAT_NAMES, read_game
from solver.klondike.formats.numbered import deal_numbered
from solver.klondike.rules import Rules
from tests.support.klondike_examples import CARDS, ENDGAME, OPENING, rows, wrapped

NAMES = CARDS.split()
STOCK = " ".join(NAMES[28:])
DIGITS = (
    "051073022052121053041093094123021074013011054114132024081031091061072111063064103133"
    "101104012042124033034113102131083084044043134062082071112092023122032014"
)
PYSOL = f"""Talon: {STOCK}
5C
<7H> 9H
<2D> <9S> AC
<5D> <QH> <5S> 8C
<QC> <2C> <JS> <3C> 7D
<5H> <7S> <KD> <9C> <JC> 6S
<4C> <AH> <2S> <6C> <6H> <TH> KH
"""
KLONDIKE_SOLVER = f""" 0:
 1: 5C
 2: 9H -7H
 3: AC -9S-2D
 4: 8C -5S-QH-5D
 5: 7D -3C-JS-2C-QC
 6: 6S -JC-9C-KD-7S-5H
 7: KH -TH-6H-6C-2S-AH-4C
 8: {STOCK}
 9:
10:
11:
12:
Minimum Moves Needed: 88"""
PILES = [[str(card) for card in down + up] for down, up in OPENING.tableau]
SOLVITAIRE = {
    "tableau piles": [[name.lower() for name in pile[:-1]] + pile[-1:] for pile in PILES],
    "stock": NAMES[:27:-1],
}
SOLVITAIRE_ENDGAME = {
    "tableau piles": [["13S", "12H", "11S"], ["Kd", "QS"], [], ["Kh", "QC", "JD"], [], [], []],
    "stock": ["QD", "KC"],
    "waste": ["JC", "JH", "10S"],
}
HOME = [
    [f"{rank}{suit}" for rank in range(1, top + 1)]
    for suit, top in (("S", 9), *zip("HDC", [10] * 3, strict=True))
]
PYSOL_ENDGAME = """Foundations: H-T C-10 D-T S-9
Talon: TS JH JC ==> KC QD <==
: KS QH JS
: <KD> QS
:
: <KH> QC JD
:
:
:"""
TEXT_ENDGAME = "k1.KSQHJS.KD-QS.0.KH-QCJD.0.0.0.KCQD.JCJHTS.TCTDTH9S.1"


def refusal(deal, **options):
    with pytest.raises(InputError) as caught:
        read_game(deal, **options)
    return str(caught.value)


@pytest.mark.parametrize(
    ("format", "deal"),
    [
        ("cards", CARDS),
        ("cards", f"{CARDS}."),
        ("cards", NAMES),
        ("cards", json.dumps(NAMES)),
        ("cards", repr(NAMES)),
        ("cards", f"[{', '.join(NAMES)}]"),
        ("cards", CARDS.replace(" ", "").lower()),
        ("cards", "\r\n".join(rows(NAMES))),
        ("digits", DIGITS),
        ("digits", f"Deal: {DIGITS}"),
        ("digits", wrapped(DIGITS, 50)),
        ("digits", wrapped(DIGITS, 3).replace("\n", ", ")),
        ("pysol", PYSOL),
        ("pysol", PYSOL.replace("\n", "\n\n")),
        ("pysol", PYSOL.replace("\n", "\\n")),
        ("pysol", PYSOL.replace("<", "&lt;").replace(">", "&gt;")),
        ("pysol", PYSOL.replace("> ", ">").lower()),
        ("klondike-solver", KLONDIKE_SOLVER),
        ("klondike-solver", KLONDIKE_SOLVER.replace("-", "\u2013")),
        ("solvitaire", SOLVITAIRE),
        ("solvitaire", json.dumps(SOLVITAIRE, indent=1)),
        ("solvitaire", json.dumps(SOLVITAIRE).replace('["', "[\u201c")),
        ("solvitaire", json.dumps(SOLVITAIRE).lower()),
        ("solvitaire", SOLVITAIRE | {"tableau piles": PILES, "waste": [], "foundations": []}),
        ("position", OPENING.to_json()),
        ("position", json.dumps(OPENING.to_json())),
        ("numbered", "pysolfc:24"),
        ("numbered", "PySolFC: #024"),
    ],
)
def test_one_deal_in_every_form(format, deal):
    reading = read_game(deal)
    assert (reading.game.position, reading.format) == (OPENING, format)
    assert read_game(deal, format=format) == reading


@pytest.mark.parametrize("deal", [CARDS, DIGITS, PYSOL, KLONDIKE_SOLVER, "pysolfc:24"])
@pytest.mark.parametrize(
    "paste",
    [
        lambda text: f"\ufeff  {text}\r\n\r\n",
        lambda text: f"```text\n{text}\n```",
        lambda text: f'"{text}"',
        lambda text: f"`{text}`",
        lambda text: f"# my deal\n{text}",
        lambda text: "> " + text.replace("\n", "\n> "),
        lambda text: f"\x1b[1;31m{text}\x1b[0m",
        lambda text: text.replace(" ", "\u00a0").replace("\n", "\r"),
    ],
)
def test_what_pasting_adds_is_ignored(deal, paste):
    assert read_game(paste(deal)).game.position == OPENING


@pytest.mark.parametrize(
    "deal",
    [
        ENDGAME.to_json(),
        TEXT_ENDGAME,
        wrapped(TEXT_ENDGAME.lower(), 20) + ".",
        PYSOL_ENDGAME,
        "Foundations: H-T C-T D-T S-9\nKS QH JS\n<KD> QS\n\n<KH> QC JD\n\n\n\n"
        "Talon: TS JH JC ==> KC QD <==",
        SOLVITAIRE_ENDGAME | {"foundations": HOME},
        SOLVITAIRE_ENDGAME | {"foundation": [name for pile in HOME for name in pile]},
        SOLVITAIRE_ENDGAME | {"foundations": [pile[-1] for pile in HOME]},
        "0: TS JH JC\n1: JS QH KS\n2: QS -KD\n3:\n4: JD QC -KH\n5:\n6:\n7:\n8: -KC-QD\n"
        + "\n".join(f"{row}: {' '.join(pile[::-1])}" for row, pile in enumerate(HOME, 9)),
    ],
)
def test_the_order_of_every_pile_in_the_middle_of_a_game(deal):
    assert read_game(deal).game.position == ENDGAME


def test_the_longest_column_may_come_first_and_stays_there():
    position = read_game(SOLVITAIRE | {"tableau piles": PILES[::-1]}).game.position
    assert position.tableau == OPENING.tableau[::-1]


@pytest.mark.parametrize(
    "deal",
    [
        CARDS.replace("7H", "??"),
        CARDS.replace("7H", "\n##"),
        DIGITS.replace("051073", "051??"),
        DIGITS.replace("051073", "051???"),
        PYSOL.replace("<7H>", "<??>"),
        PYSOL.replace("<7H>", "XX"),
        KLONDIKE_SOLVER.replace("-7H", "?"),
        json.dumps(SOLVITAIRE).replace("7h", "??"),
        json.dumps(SOLVITAIRE | {"tableau piles": PILES}).replace("7H", "??"),
    ],
)
def test_unseen_cards(deal):
    position = read_game(deal).game.position
    assert position.tableau[1].down == (UNSEEN,)
    assert position.tableau[2:] == OPENING.tableau[2:]


BY_COLUMN = "\n".join([*map(" ".join, PILES), STOCK])
ROWS = rows(NAMES)


@pytest.mark.parametrize(
    ("deal", "message"),
    [
        (" \n", "deal: no deal was given"),
        (None, "deal: must be text, a list of cards or a position, not null"),
        (True, "not true"),
        (NAMES[:31], "deal: 31 cards found, 52 needed; write ?? in the place of each card"),
        (DIGITS[:93], "deal: 31 cards found, 52 needed; write ?? in the place of each card"),
        (DIGITS[:21], "7 cards found"),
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
            "row 2 has 7 cards where 6 are dealt, one too many",
        ),
        ("\n".join(ROWS[:7]), "the stock has 0 cards of 24"),
        (BY_COLUMN, "look like columns"),
        (BY_COLUMN.replace("\n", ", "), "look like columns"),
        ("\n".join([STOCK, *map(" ".join, PILES)]), "look like columns"),
        ("\n".join([STOCK, *ROWS[:7]]), "the stock seems to come first"),
        (DIGITS[1:], "the leading 0 seems to have been dropped"),
        (DIGITS[:-1], "155 digits found, 156 needed; '01' (card 52)"),
        (DIGITS.replace("073", "O73"), "'O73' (card 2) is not a rank 01-13 and a suit 1-4"),
        (DIGITS.replace("073", "075"), "'075' (card 2)"),
        ("5.10730220521211E+154", "rounded, as a spreadsheet does"),
        (int(DIGITS), "send the digits in quotes"),
        (24, "greenfelt, kpat, microsoft, pysolfc, solvitaire"),
        ("#24", "a number alone"),
        ("24", "a number alone could be any program's deal"),
        ("Game: 37547", "unknown source 'game'"),
        ("greenfelt:0", "greenfelt numbers go from 1 to 2147483646"),
        ("kpat:-1", "kpat numbers go from"),
        ("kpat:" + "9" * 5000, "kpat numbers go from"),
        ("kpat:1,234", "'1,234' is not a deal's number"),
        ("kpat:", "is not a deal's number"),
        ("https://greenfelt.net/freecell?game=1", "not the address of a Green Felt Klondike game"),
        ("https://example.org/klondike?game=1", "not the address of a Green Felt Klondike game"),
        ("https://greenfelt.net/klondike", "needs one game number"),
        ("https://greenfelt.net/klondike?game=1&game=2", "needs one game number"),
        (PYSOL.replace("5C\n", ""), "6 columns found, 7 needed"),
        (PYSOL.replace("<9S> AC", "9S <AC>"), "line 4 of the board: 9S is face up, but lies under"),
        (PYSOL + "Talon:", "a second Talon line"),
        (PYSOL_ENDGAME.replace("<==", ""), "Talon: waste ==> stock <=="),
        (PYSOL_ENDGAME.replace("C-10", "H-10"), "'H-10' is not a further foundation"),
        (KLONDIKE_SOLVER.replace(" 3:", " 2:"), "row 2 appears twice"),
        (KLONDIKE_SOLVER.replace(" 1: 5C\n", ""), "row 1 is missing"),
        (KLONDIKE_SOLVER.replace("9H -7H", "-7H 9H"), "row 2: 9H is face up, but lies under"),
        (KLONDIKE_SOLVER + "\nSolved", "'Solved' is not a row"),
        (SOLVITAIRE | {"cells": []}, "deal: unknown key 'cells'"),
        (SOLVITAIRE | {"foundation": [], "foundations": []}, "not both"),
        (SOLVITAIRE | {"foundations": [["AS", "2H"]]}, "deal.foundations[0]: a foundation holds"),
        (SOLVITAIRE | {"foundations": ["AS", "3S"]}, "this one holds AS 3S"),
        (SOLVITAIRE | {"foundations": ["??"]}, "cannot be ??"),
        (SOLVITAIRE | {"tableau piles": [PILES[1], PILES[0], *PILES[2:]]}, "not a run"),
        ({"tableau piles": PILES, "stock": NAMES[29:], "waste": ["TC"]}, "not a run"),
        (TEXT_ENDGAME[:-12], "it may have been cut short"),
        (TEXT_ENDGAME[:-1] + "x", "the last part is the current pass"),
        (TEXT_ENDGAME.replace("KCQD", "KCQ"), "the stock: 'KCQ'"),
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
        ('{"tableau": [], "tableau": []}', "the key 'tableau' appears twice"),
        ('{"tableau": [', "deal: not valid JSON"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else None,
)
def test_a_refusal_names_the_cause_and_the_place(deal, message):
    assert message in refusal(deal)


def test_a_format_settles_what_is_ambiguous():
    assert read_game(BY_COLUMN, format="cards") == read_game(BY_COLUMN.split())
    for number in (24, "24", "pysolfc:24"):
        assert read_game(number, format="pysolfc").game.position == OPENING
    assert read_game(1, format="solvitaire").name == "solvitaire:1"


@pytest.mark.parametrize("format", FORMAT_NAMES)
def test_a_named_format_is_never_swapped_for_another(format):
    assert refusal(CARDS if format != "cards" else DIGITS, format=format).startswith("deal")


def test_a_source_that_contradicts_the_deal():
    assert "given as kpat, but this is written as pysolfc" in refusal("pysolfc:24", format="kpat")


@pytest.mark.parametrize("format", ["pbn", 3, []])
def test_an_unknown_format(format):
    assert refusal(CARDS, format=format).startswith("format: must be one of address, cards")


def test_random_says_which_deal_it_picked():
    readings = [read_game("random") for _ in range(3)]
    assert len({reading.name for reading in readings}) > 1
    assert all(read_game(reading.name) == reading for reading in readings)


@pytest.mark.parametrize(
    ("address", "draw"),
    [
        ("https://greenfelt.net/klondike?game=7", 1),
        ("<http://www.greenfelt.net/klondike3/?from=mail&game=7#top>", 3),
        ("GreenFelt.net/klondike3?game=7", 3),
        ("/klondike3?game=7", 3),
    ],
)
def test_an_address_implies_a_draw_unless_one_is_given(address, draw):
    reading = read_game(address, rules={"passes": 2})
    assert (reading.name, reading.game.rules) == ("greenfelt:7", Rules(draw, passes=2))
    assert reading.game.position == deal_numbered("greenfelt", 7)
    assert read_game(address, rules={"draw": 4 - draw}).game.rules.draw == 4 - draw


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"draw": True}, "rules.draw: must be a whole number, not true"),
        ({"draw": "3"}, "rules.draw: must be a whole number, not '3'"),
        ({"draw": None}, "rules.draw: must be a whole number, not null"),
        ({"draw": 9}, "rules.draw: must be from 1 to 7, not 9"),
        ({"passes": 1.5}, "rules.passes: must be a whole number, not 1.5"),
        ({"partial_runs": 0}, "rules.partial_runs: must be true or false, not 0"),
        ({"draws": 3}, "rules: unknown key 'draws'; did you mean 'draw'?"),
        ([], "rules: must be an object, not a list"),
    ],
)
def test_rules_are_checked(rules, message):
    assert refusal(CARDS, rules=rules) == message

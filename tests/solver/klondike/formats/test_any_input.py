"""Any input is read or refused with a cause, and what is read can be written and read again."""

import contextlib

from hypothesis import given, settings
from hypothesis import strategies as st

from solver.errors import InputError
from solver.klondike.formats import EXPORT_FORMATS, FORMAT_NAMES, read_game, write_position
from solver.klondike.formats._board import EXAMPLE
from solver.klondike.formats.files import read_entries
from tests.support.klondike_examples import CARDS, ENDGAME, OPENING
from tests.support.kpat_saves import played, save
from tests.support.written_deals import LABELLED_ENDGAME, printed

SAMPLES = [
    *(write_position(OPENING, format) for format in EXPORT_FORMATS),
    *(write_position(ENDGAME, format) for format in ("position", "pysol", "solvitaire", "text")),
    "https://greenfelt.net/klondike3?game=7",
    "id,deal,draw,moves\n1,kpat:1,3,draw",
    "#v1/klondike?deal=kpat:2&draw=3&moves=draw.AC-f&at=1",
    "pysolfc:#ms24",
    LABELLED_ENDGAME,
    EXAMPLE.partition("\n")[2],
    write_position(ENDGAME, "text", {"passes": 3}),
    printed(ENDGAME, hide=True),
    save(played(1, 3, 4)[1], draw=3),
    " 1: 5C\n 2: 9H -7H\n 8: TC",
]
KEYS = st.sampled_from(
    ["tableau", "tableau piles", "up", "down", "stock", "foundations", "action", "card", "draw"]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.just("AS"),
    lambda inner: st.lists(inner, max_size=7) | st.dictionaries(KEYS, inner),
    max_leaves=10,
)


@st.composite
def damaged(draw):
    text = draw(st.sampled_from(SAMPLES))
    for _ in range(draw(st.integers(0, 3))):
        start = draw(st.integers(0, len(text)))
        patch = draw(st.text(max_size=3) | st.text('\n,;:"<>-.?#[]{}0AS', max_size=3))
        text = text[:start] + patch + text[start + draw(st.integers(0, 5)) :]
    return text


def outcome(read):
    try:
        position = read().game.position
    except InputError as error:
        return error
    assert read_game(write_position(position, "text")).game.position == position
    return None


def check(error):
    assert error is None or (error.field and error.cause)
    assert "\n" not in str(error).removesuffix(EXAMPLE)


@settings(max_examples=300)
@given(damaged() | VALUES, st.none() | st.sampled_from(FORMAT_NAMES))
def test_any_deal(deal, format):
    check(outcome(lambda: read_game(deal, format=format)))


@settings(max_examples=150)
@given(VALUES | st.text("@ABCDEFGHIJKL "), st.none() | VALUES)
def test_any_moves_and_rules(moves, rules):
    check(outcome(lambda: read_game(CARDS, moves=moves, rules=rules)))


@settings(max_examples=200)
@given(st.binary() | st.lists(damaged(), max_size=4).map(lambda lines: "\n".join(lines).encode()))
def test_any_file(data):
    entries = list(read_entries(data))
    assert entries
    assert [entry.line for entry in entries] == sorted(entry.line for entry in entries)
    for entry in entries:
        with contextlib.suppress(InputError):
            entry.read()

"""What a command writes, read by the same command with no options, is the same question."""

import pytest

from solver import __version__
from tests.support.examples import ENDLESS_DECK, ITALIAN_DECK

RULES = ("--draw", 3, "--passes", 3, "--no-partial-runs")


@pytest.mark.parametrize("form", ["--csv", "--jsonl"])
def test_the_items_of_a_range_keep_its_rules(dealwise, tmp_path, form):
    options, items = ("--states", 300, "--json"), tmp_path / "items"
    [first] = dealwise("batch", "greenfelt:1-40", *RULES, *options, form, items).documents
    [again] = dealwise("batch", "--file", items, *options, "--draw", 2).documents
    totals = ("winnable", "unwinnable", "unknown", "states")
    assert [again[name] for name in totals] == [first[name] for name in totals]
    assert (first["with_own_rules"], again["with_own_rules"]) == (0, 40)


def test_a_summary_names_the_question_and_is_no_file_of_deals(dealwise):
    command = ("batch", "greenfelt:2-4", *RULES, "--states", 300)
    assert dealwise(*command).output.endswith(
        f"dealwise {__version__}: greenfelt:2-4, draw 3, 3 passes, no partial runs; "
        "10 s or 300 states a deal.\n"
    )
    summary = dealwise(*command, "--json").output.encode()
    assert "this is a summary" in dealwise("batch", "--file", "-", stdin=summary).errors


@pytest.mark.parametrize(
    ("command", "arguments"),
    [
        *(
            (command, ("solvitaire:54", "--draw", 3, "--moves", "AS-f 6C-t7 draw"))
            for command in (["solve"], ["hint", "--undo"], ["odds"], ["review"])
        ),
        (["hint"], ("solvitaire:54", "--draw", 3, "--moves", "AS-f")),
        (["beggar"], (ENDLESS_DECK, "--stop-after-minutes", 7.5, "--seconds-per-card", 0.5)),
        (["beggar"], (ITALIAN_DECK, "--stop-after-cards", 100)),
    ],
)
def test_a_result_gives_itself_again(dealwise, command, arguments):
    first = dealwise(*command, *arguments, "--json")
    [again] = dealwise(*command, "--file", "-", "--json", stdin=first.output.encode()).documents
    again.pop("stats", None)
    assert again == {name: first.documents[0][name] for name in again}

import json

import pytest

from solver.klondike.formats.files import read_entries
from tests.support.examples import DEAL, LOST_DEAL


@pytest.mark.parametrize("workers", [1, 3])
def test_a_batch_gives_just_what_the_api_gives(dealwise, client, tmp_path, workers):
    body = {"range": {"source": "greenfelt", "count": 300}, "limits": {"states": 200}}
    job = client.post("/v1/klondike/batch?wait=60", body).json
    items = tmp_path / "items.csv"
    options = ("--states", 200, "--workers", workers, "--csv", items, "--json")
    assert dealwise("batch", "greenfelt:1-300", *options).documents == [job["result"]]
    assert items.read_bytes() == client.get(job["links"]["items"] + ".csv").data


def test_a_bad_line_is_named_and_the_others_are_answered(dealwise):
    deals = f"{DEAL}\nkpat:0\n\n{LOST_DEAL}\n".encode()
    run = dealwise("batch", "--file", "-", "--jsonl", "-", stdin=deals)
    assert [(item["line"], item["verdict"]) for item in run.documents] == [
        (1, "winnable"),
        (2, None),
        (4, "unwinnable"),
    ]
    assert run.status == 2
    assert run.errors.startswith("dealwise: line 2: deal: kpat numbers go from 1")
    assert "3 deals: 1 winnable, 1 unwinnable, 0 unknown, 1 refused." in run.errors


@pytest.mark.parametrize("form", ["--csv", "--jsonl"])
def test_items_are_read_back_as_the_games_that_were_searched(dealwise, form):
    def games(data):
        return [entry.read().game for entry in read_entries(data)]

    deals = b'{"deal": "kpat:2", "moves": "draw", "rules": {"draw": 3}}\nkpat:3'
    items = dealwise("batch", "--file", "-", form, "-", stdin=deals).output
    assert games(items.encode()) == games(deals)


def test_the_items_never_overwrite_the_deals(dealwise, tmp_path):
    deals = tmp_path / "deals.csv"
    deals.write_text("kpat:1\n")
    assert "would overwrite" in dealwise("batch", "--file", deals, "--csv", deals).errors
    assert deals.read_text() == "kpat:1\n"


@pytest.mark.parametrize("form", ["--csv", "--jsonl"])
def test_an_item_that_was_refused_is_not_read_back_without_its_moves(dealwise, tmp_path, form):
    deals, items = tmp_path / "deals.csv", tmp_path / "items"
    deals.write_text("deal,draw,moves\nkpat:2,3,KS-f\nkpat:2,3,draw\n")
    dealwise("batch", "--file", deals, form, items, "--workers", 1)
    printed = dealwise("solve", "--file", items, "--json", "--workers", 1).output
    refused, answered = map(json.loads, printed.splitlines())
    assert "was refused" in refused["error"]["cause"]
    assert len(answered["position"]["waste"]) == 3


def test_undecided_deals_make_the_win_rate_a_range(dealwise):
    asked = ("batch", "solvitaire:1-200", "--draw", 3, "--states", 100, "--workers", 1)
    [result] = dealwise(*asked, "--json").documents
    won, most = result["winnable"] / 200, 1 - result["unwinnable"] / 200
    assert result["win_rate"] is None
    assert f"Win rate from {won:.2%} to {most:.2%} (" in dealwise(*asked).output


@pytest.mark.parametrize("command", [("batch", "kpat:1-2"), ("deals",)])
def test_a_full_disk_is_a_failure_and_no_fault_of_the_input(dealwise, command):
    run = dealwise(*command, "--csv", "/dev/full")
    assert (run.status, "No space left" in run.errors) == (1, True)


def test_the_totals_name_the_draws_of_deals_that_have_rules_of_their_own(dealwise):
    deals = b"deal,draw,passes\nkpat:1,3,\nkpat:2,1,3\n"
    assert "own rules, at draw 1 or 3;" in dealwise("batch", "--file", "-", stdin=deals).output

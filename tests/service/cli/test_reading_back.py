"""What a command prints, given to another as a file, is about the same game."""

import json

import pytest

from tests.support.examples import DEAL

GAME = (DEAL, "--draw", "3", "--moves", "draw draw", "--json")


@pytest.mark.parametrize("command", ["solve", "hint", "review", "position"])
def test_a_result_is_read_back_as_the_game_that_it_was_about(dealwise, tmp_path, command):
    saved = tmp_path / "saved.json"
    saved.write_text(dealwise(command, *GAME).output)
    first = json.loads(saved.read_text())
    again = json.loads(dealwise("solve", "--file", saved, "--json").output)
    assert (again["position"], again["rules"]) == (first["position"], first["rules"])


@pytest.mark.parametrize("form", ["--csv", "--jsonl"])
def test_an_item_that_was_refused_is_not_read_back_without_its_moves(dealwise, tmp_path, form):
    deals, items = tmp_path / "deals.csv", tmp_path / "items"
    deals.write_text("deal,draw,moves\nkpat:2,3,KS-f\nkpat:2,3,draw\n")
    dealwise("batch", "--file", deals, form, items, "--workers", 1)
    printed = dealwise("solve", "--file", items, "--json", "--workers", 1).output
    refused, answered = map(json.loads, printed.splitlines())
    assert "was refused" in refused["error"]["cause"]
    assert len(answered["position"]["waste"]) == 3

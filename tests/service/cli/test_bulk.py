import csv
import json
import os
import pty
import signal
import subprocess

import pytest

from solver.beggar import survey
from solver.klondike.formats.files import read_entries
from tests.support.examples import DEAL, LOST_DEAL
from tests.support.processes import DEALWISE, environment, until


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


def test_a_terminal_gets_a_bar_and_ctrl_c_keeps_what_is_done(tmp_path):
    items, (screen, terminal) = tmp_path / "items.csv", pty.openpty()
    with subprocess.Popen(
        [*DEALWISE, "batch", "kpat:1-1000000000", "--csv", items, "--json", "--workers", "2"],
        env=environment(TERM="xterm"),
        stdout=subprocess.PIPE,
        stderr=terminal,
    ) as process:
        try:
            until(lambda: items.exists() and items.stat().st_size)
        finally:
            process.send_signal(signal.SIGINT)
        result = json.load(process.stdout)
    shown = os.read(screen, 1 << 16)
    os.close(screen)
    os.close(terminal)
    verdicts = [row["verdict"] for row in csv.DictReader(items.read_text().splitlines())]
    assert (process.returncode, b" deals" in shown) == (130, True)
    assert (result["deals"], result["winnable"]) == (len(verdicts), verdicts.count("winnable"))


def test_a_survey_of_several_steps_is_merged(dealwise):
    games = survey.CHUNK_GAMES + 10
    [result] = dealwise("survey", "--games", games, "--seed", 1, "--json").documents
    assert sum(row["games"] for row in result["distribution"]) == result["games"] == games


def test_a_hunt_ends_at_its_time_limit_with_at_least_one_step(dealwise):
    run = dealwise("hunt", "--seconds", 0.001, "--seed", 1, "--workers", 1)
    assert run.output.startswith("8,388,608 games, with seed 1; 1,015 played backwards.")

import pytest

from tests.support.examples import DEAL, LOST_DEAL


@pytest.mark.parametrize("command", ["solve", "hint", "review"])
def test_json_is_the_result_that_the_api_gives(dealwise, client, command):
    [printed] = dealwise(command, "kpat:7", "--draw", 3, "--json").documents
    served = client.result(f"/v1/klondike/{command}", {"deal": "kpat:7", "rules": {"draw": 3}})
    assert {**printed, "stats": None} == {**served, "stats": None}


@pytest.mark.parametrize(("command", "moves"), [("solve", "solution"), ("hint", "steps")])
def test_the_table_the_plays_and_the_verdict_are_shown(dealwise, command, moves):
    [result] = dealwise(command, DEAL, "--json").documents
    output = dealwise(command, DEAL).output
    for text in ("(JH)", *(move["text"] for move in result[moves] if "card" in move), "Winnable."):
        _, found, output = output.partition(text)
        assert found, text


def test_a_solution_in_letters_wins(dealwise):
    letters = dealwise("solve", DEAL, "--letters").output
    assert "The game is won." in dealwise("position", DEAL, "--moves", letters).output


def test_any_verdict_gives_status_0(dealwise):
    lost, spent = dealwise("solve", LOST_DEAL), dealwise("solve", DEAL, "--states", 1)
    assert (lost.status, spent.status) == (0, 0)
    assert "Unwinnable." in lost.output
    assert "Unknown." in spent.output


@pytest.mark.parametrize("workers", [1, 3])
def test_a_file_is_answered_in_order(dealwise, tmp_path, workers):
    deals = [f"kpat:{number}" for number in range(1, 61)]
    (tmp_path / "deals.txt").write_text("\r\n".join(["deal", *deals]), "utf-16")
    options = ["--workers", workers, "--states", 999, "--json"]
    run = dealwise("solve", "--file", tmp_path / "deals.txt", *options)
    assert (run.status, [result["deal"] for result in run.documents]) == (0, deals)


def test_bad_lines_are_reported_by_number_and_the_others_are_answered(dealwise):
    lines = [DEAL, DEAL.replace("7D", "7H"), "", DEAL.replace("KD", "??"), LOST_DEAL]
    run = dealwise("solve", "--file", "-", "--goal", "verdict", stdin="\n".join(lines).encode())
    assert (run.status, run.output) == (2, "line 1: winnable\nline 5: unwinnable\n")
    duplicate, unseen = run.errors.splitlines()
    assert duplicate == "dealwise: line 2: deal: 7H appears twice, 7D is missing"
    assert unseen.startswith("dealwise: line 4: deal: a verdict needs every card")


def test_a_file_of_one_board_is_shown_in_full(dealwise):
    board = dealwise("export", DEAL, "--to", "pysol").output.encode()
    from_file = dealwise("hint", "--file", "-", "--moves", "draw", stdin=board)
    assert from_file.output == dealwise("hint", DEAL, "--moves", "draw").output


@pytest.mark.parametrize(
    ("options", "summary"),
    [
        (["--goal", "shortest"], "line 1: winnable in 6 moves, the fewest possible\n"),
        (["--goal", "furthest"], "line 1: winnable in 6 moves\n"),
        (["--goal", "furthest"], "greenfelt:2095819838 is unwinnable; 10 cards can go home\n"),
        (["--goal", "furthest", "--states", 1], "is unknown; at least "),
    ],
)
def test_a_summary_claims_only_what_is_proven(dealwise, options, summary):
    deals = b"k1.QSJH.KS.0.0.0.0.0.QH.KH.KCKDTHJS.1\ngreenfelt:2095819838"
    assert summary in dealwise("solve", "--file", "-", *options, stdin=deals).output

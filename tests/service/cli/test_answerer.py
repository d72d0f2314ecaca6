import pytest

from tests.support.examples import DEAL, LOST_DEAL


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
    assert (run.status, run.output) == (
        2,
        "line 1: winnable at draw 1\nline 5: unwinnable at draw 1\n",
    )
    duplicate, unseen = run.errors.splitlines()
    assert duplicate == "dealwise: line 2: deal: 7H appears twice, 7D is missing"
    assert unseen.startswith("dealwise: line 4: deal: a verdict needs every card")


def test_a_file_of_one_board_is_shown_in_full(dealwise):
    board = dealwise("export", DEAL, "--to", "pysol").output.encode()
    from_file = dealwise("hint", "--file", "-", "--moves", "draw", stdin=board)
    assert from_file.output == dealwise("hint", DEAL, "--moves", "draw").output

"""`solve --proof`, `batch --proofs` and `check`."""

import json

import pytest

LOST = ("solve", "solvitaire:1", "--draw", 3)
BATCH = ("batch", "solvitaire:1-3", "--draw", 3, "--workers", 1)
NAMES = [f"solvitaire-{number}.json" for number in (1, 2, 3)]


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_proof_is_written_and_checked(dealwise, tmp_path):
    assert dealwise(*LOST, "--proof", "p.json") == dealwise(*LOST)
    status, output, errors = dealwise("check", "p.json")
    assert (status, errors) == (0, "")
    assert "Column 7: (2H) (5D) (KD) (7S) (2C) (KH) JD\n" in output
    assert "Rules: draw 3, pass 1 of any number, partial runs" in output
    assert "Proved unwinnable" in output

    proof = json.loads((tmp_path / "p.json").read_bytes())
    (tmp_path / "p.json").write_text(json.dumps({**proof, "patterns": []}))
    assert dealwise("check", "p.json").status == 1
    (tmp_path / "p.json").write_text("solvitaire:1")
    assert dealwise("check", "p.json").status == 2
    assert dealwise("check", "missing.json").status == dealwise("check", ".").status == 2


def test_a_proof_can_be_piped(dealwise):
    printed = dealwise("solve", "solvitaire:2", "--draw", 3, "--proof", "-").output
    assert "Proved winnable" in dealwise("check", "-", stdin=printed.encode()).output


def test_the_file_has_the_proof_that_the_json_has(dealwise, tmp_path):
    [result] = dealwise(*LOST, "--json", "--proof", "p.json").documents
    assert result["proof"] == json.loads((tmp_path / "p.json").read_bytes())
    assert result["proof_bytes"] == (tmp_path / "p.json").stat().st_size


def test_only_overwrite_replaces_a_file(dealwise, tmp_path):
    path = tmp_path / "p.json"
    path.write_text("mine")
    status, output, errors = dealwise(*LOST, "--proof", path)
    assert (status, output, path.read_text()) == (2, "", "mine")
    assert "give --overwrite" in errors
    assert dealwise(*LOST, "--proof", path, "--overwrite").status == 0
    assert dealwise("check", path).status == 0
    path.write_text("")
    assert dealwise(*LOST, "--proof", path).status == dealwise("check", path).status == 0


def test_with_no_proof_no_earlier_one_is_left_to_be_taken_for_it(dealwise, tmp_path):
    status, _, errors = dealwise(*LOST, "--states", 1, "--proof", "p.json")
    assert (status, list(tmp_path.iterdir())) == (0, [])
    assert "no verdict to prove" in errors
    dealwise(*LOST, "--proof", "p.json")
    dealwise(*LOST, "--states", 1, "--proof", "p.json", "--overwrite")
    assert dealwise("check", "p.json").status == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("solve", "solvitaire:1", "--proof", "p.json"), "--draw"),
        ((*LOST, "--proof", "nowhere/p.json"), "no folder"),
        ((*LOST, "--proof", ""), "cannot write"),
        ((*LOST, "--proof", "-", "--json"), "cannot share"),
        (("solve", "--file", "-", "--proof", "p.json"), "batch --proofs"),
    ],
)
def test_a_proof_that_has_no_place_is_refused_at_once(dealwise, arguments, cause):
    status, output, errors = dealwise(*arguments)
    assert (status, output) == (2, "")
    assert cause in errors


@pytest.mark.parametrize("workers", [1, 2])
def test_a_batch_writes_a_proof_for_each_deal_and_its_usual_items(dealwise, tmp_path, workers):
    run = dealwise(*BATCH, "--workers", workers, "--jsonl", "-", "--proofs", "new/proofs")
    assert run == dealwise(*BATCH, "--jsonl", "-")
    assert sorted(path.name for path in tmp_path.glob("new/proofs/*")) == NAMES
    for item, name in zip(run.documents, NAMES, strict=True):
        assert f"Proved {item['verdict']}" in dealwise("check", f"new/proofs/{name}").output


def test_a_file_of_deals_names_its_proofs_by_index(dealwise, tmp_path):
    deals = b"solvitaire:1\nsolvitaire:x\nsolvitaire:2\n"
    run = dealwise("batch", "--file", "-", "--workers", 1, "--proofs", ".", stdin=deals)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["deal-0.json", "deal-2.json"]
    assert "no proof" not in run.errors


def test_a_batch_replaces_no_proof_without_overwrite(dealwise, tmp_path):
    (tmp_path / "solvitaire-4.json").write_text("of another run")
    (mine := tmp_path / NAMES[1]).write_text("mine")
    status, _, errors = dealwise(*BATCH, "--proofs", ".")
    assert (status, len(list(tmp_path.iterdir()))) == (2, 2)
    assert f"{NAMES[1]} is not empty; give --overwrite" in errors

    assert "was left" in dealwise(*BATCH, "--proofs", ".", "--csv", "i.csv", "--resume").errors
    assert mine.read_text() == "mine"
    assert dealwise(*BATCH, "--proofs", ".", "--overwrite").status == 0
    assert dealwise("check", mine).status == 0
    assert (tmp_path / "solvitaire-4.json").read_text() == "of another run"


def test_a_batch_says_which_deals_have_no_proof(dealwise):
    errors = dealwise(*BATCH, "--states", 1, "--proofs", "p").errors
    assert "p/solvitaire-2.json: There is no verdict to prove." in errors
    dealwise(*BATCH, "--csv", "i.csv")
    errors = dealwise(*BATCH, "--csv", "i.csv", "--resume", "--proofs", "p").errors
    assert "p has no proof for 3 deals" in errors

from tests.support.examples import DEAL


def test_a_fair_hint_is_the_one_that_the_api_gives(dealwise, client):
    [printed] = dealwise(
        "hint", DEAL, "--no-peek", "--seed", 3, "--samples", 40, "--json"
    ).documents
    asked = {"deal": DEAL, "peek": False, "seed": 3, "samples": 40}
    assert {**printed, "stats": 0} == {**client.result("/v1/klondike/hint", asked), "stats": 0}


def test_each_line_of_a_file_gets_its_chance_or_its_grade(dealwise):
    file = f"{DEAL}\n{DEAL}\n".encode()
    hints = dealwise("hint", "--file", "-", "--no-peek", "--workers", 1, stdin=file)
    assert hints.output.count("(win chance ") == 2
    grades = dealwise("solve", "--file", "-", "--grade", "--workers", 1, stdin=file)
    [solved] = dealwise("solve", DEAL, "--grade", "--json").documents
    assert grades.output.count(f"({solved['grade']['difficulty']})") == 2


def test_deals_follow_the_options(dealwise):
    options = ["--count", 2, "--difficulty", "hard", "--seed", 4, "--draw", 3, "--no-partial-runs"]
    [result] = dealwise("deals", *options, "--json").documents
    assert (result["rules"]["draw"], result["rules"]["partial_runs"]) == (3, False)
    lines = [line.split()[:2] for line in dealwise("deals", *options).output.splitlines()]
    assert lines == [[deal["deal"], "hard"] for deal in result["deals"]]


def test_a_shortfall_of_deals_is_said(dealwise):
    rare = ["--difficulty", "easy", "--draw", 7, "--passes", 1]
    run = dealwise("deals", *rare, "--count", 1000, "--seed", 1, "--seconds", 0.01)
    assert f"found only {len(run.output.splitlines())} deal" in run.errors

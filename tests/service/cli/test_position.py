from tests.support.examples import DEAL


def test_json_is_the_answer_that_the_api_gives(dealwise, client):
    options = ["--draw", 3, "--passes", 2, "--no-partial-runs", "--no-foundation-to-tableau"]
    run = dealwise("position", *DEAL.split(), "--moves", "draw AD-f", *options, "--json")
    rules = {"draw": 3, "passes": 2, "partial_runs": False, "foundation_to_tableau": False}
    request = {"deal": DEAL, "moves": ["draw", "AD-f"], "rules": rules}
    assert run.documents == [client.post("/v1/klondike/position", request).json]


def test_the_table_shows_every_pile(dealwise):
    output = dealwise("position", DEAL, "--moves", "draw AD-f", "--draw", 3).output
    rows = [" ".join(line.split()) for line in output.splitlines()]
    assert rows[:2] == ["draw 3, unlimited passes", "Foundations AD"]
    assert "Waste, top first 7H 4S QC" in rows
    assert "9C (JH) (4C) (8D) (6S) (3S) (7S)" in rows


def test_options_that_are_not_given_leave_the_rules_of_an_address_alone(dealwise):
    run = dealwise("position", "https://greenfelt.net/klondike3?game=7", "--json")
    assert run.documents[0]["rules"]["draw"] == 3


def test_an_exported_board_is_read_back_from_standard_input(dealwise):
    board = dealwise("export", "7", "--format", "kpat", "--to", "pysol").output
    again = dealwise("export", "-", stdin=board.encode("utf-16"))
    assert again.output == dealwise("export", "kpat:7").output
    assert again.output.startswith("k1.")

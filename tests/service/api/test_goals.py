from tests.support.examples import DEAL, LOST_DEAL
from tests.support.processes import until

SOLVE, POSITION = "/v1/klondike/solve", "/v1/klondike/position"


def test_the_best_win_so_far_shows_while_shortest_works(client):
    request = {"deal": DEAL, "goal": "shortest", "limits": {"seconds": 600}}
    links = client.post(SOLVE, request).json["links"]
    try:
        until(lambda: client.get(links["self"]).json["progress"])
        job = client.get(links["self"]).json
    finally:
        client.post(links["cancel"])
    assert (job["status"], job["progress"]["verdict"]) == ("running", "winnable")
    assert client.post(POSITION, {"deal": DEAL, "moves": job["progress"]["solution"]}).json["won"]


def test_furthest_gives_the_moves_that_bring_its_cards_home(client):
    result = client.result(SOLVE, {"deal": LOST_DEAL, "goal": "furthest"})
    after = client.post(POSITION, {"deal": LOST_DEAL, "moves": result["solution"]}).json
    assert (result["verdict"], result["optimal"]) == ("unwinnable", True)
    assert sum(after["position"]["foundations"].values()) == result["max_foundation_cards"] > 0

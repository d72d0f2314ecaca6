"""Has the installed `dealwise serve` give a solve, a hint and a game of Beggar-My-Neighbour."""

import json
import platform
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.request import Request, urlopen

import solver
from solver.beggar._engine.kernel import INSTRUCTION_SETS

GAME = {"deal": "kpat:2", "rules": {"draw": 3}}
DECK = "---AJ--Q---------QAKQJJ-QK/-----A----KJ-K--------A---"


def address_in(log):
    for _ in range(600):
        if found := re.search(r"http://127\.0\.0\.1:[0-9]+", log.read_text()):
            return found[0]
        time.sleep(0.1)
    sys.exit(f"the service did not start:\n{log.read_text()}")


def check(url):
    def result(route, body):
        headers = {"Content-Type": "application/json", "Prefer": "wait=60"}
        with urlopen(Request(f"{url}/v1/{route}", json.dumps(body).encode(), headers)) as reply:
            return json.load(reply)["result"]

    assert result("klondike/solve", GAME)["solution"]
    assert result("klondike/hint", {**GAME, "peek": False})["move"]
    assert result("beggar/simulate", {"deck": DECK})["cards"] == 8344
    for page in ("/", "/docs/"):
        urlopen(url + page).close()


assert Path(solver.__file__).is_relative_to(sys.prefix), solver.__file__
assert solver.survey(1000).games == 1000
with tempfile.TemporaryDirectory() as folder, (log := Path(folder, "log")).open("w") as output:
    command = [Path(sys.prefix, "bin/dealwise"), "serve", "--port=0", "--workers=1"]
    with subprocess.Popen([*command, "--data-dir", folder], stdout=output, stderr=output) as server:
        try:
            check(address_in(log))
        finally:
            server.terminate()
print(
    f"Python {platform.python_version()}, {Path(sys.argv[1]).name}: works, with", *INSTRUCTION_SETS
)

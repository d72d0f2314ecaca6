"""Takes the README's picture of a running service: `python docs/screenshot.py URL`."""

import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

_GAME = "deal=kpat:1&draw=3&foundation_to_tableau=0"
_MOVES = (
    f"AH-f JD-t3 draw 4D-t6 AC-f {'draw ' * 7} recycle {'draw ' * 7} 2H-f draw recycle draw 3S-t6 "
    "draw draw draw 8S-t4 draw draw TC-t3 9D-t3 QC-t4 KH-t1 QD-t4 draw recycle draw draw draw"
).split()


def _main(url: str) -> None:
    with sync_playwright() as playwright:
        path = shutil.which("chromium-headless-shell")
        browser = playwright.chromium.launch(executable_path=path)
        page = browser.new_page(viewport={"width": 1280, "height": 800}, reduced_motion="reduce")
        page.goto(f"{url}/#v1/klondike?{_GAME}&moves={'.'.join(_MOVES)}")
        page.click("#review")
        page.wait_for_selector("#take-advice")
        page.mouse.move(0, 0)
        picture = page.screenshot(animations="disabled")
    small = subprocess.check_output(["pngquant", "--nofs", "--strip", "-"], input=picture)
    Path(__file__).with_name("board.png").write_bytes(small)


if __name__ == "__main__":
    _main(sys.argv[1])

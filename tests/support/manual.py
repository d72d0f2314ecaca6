"""The text of each page of the manual, under its path from the root."""

from tests.support.processes import ROOT

PAGES = {
    page.relative_to(ROOT).as_posix(): page.read_text("utf-8")
    for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")))
}

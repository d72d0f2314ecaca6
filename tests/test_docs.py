"""The manual's Python examples run."""

import doctest

import pytest

from tests.support.manual import PAGES
from tests.support.processes import ROOT


@pytest.mark.parametrize("name", [name for name, text in PAGES.items() if "\n>>> " in text])
def test_the_python_examples_run(name):
    failed, attempted = doctest.testfile(str(ROOT / name), module_relative=False, encoding="utf-8")
    assert attempted > failed == 0

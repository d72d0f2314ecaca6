import io
import json
import sys
from typing import NamedTuple

import pytest

from service.cli import main


class Run(NamedTuple):
    status: int
    output: str
    errors: str

    @property
    def documents(self):
        return [json.loads(line) for line in self.output.splitlines()]


@pytest.fixture
def dealwise(monkeypatch, capsys):
    """Runs the command line in this process."""

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["dealwise", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as ending:
            main()
        return Run(ending.value.code or 0, *capsys.readouterr())

    return run

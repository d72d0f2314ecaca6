"""Runs the `console` examples of the manual. Spacing does not count, and ... matches anything."""

import re
import shlex
import subprocess

import pytest

from tests.support.manual import PAGES
from tests.support.processes import DEALWISE, environment, require_program

EXAMPLE = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def examples():
    for page, text in PAGES.items():
        for block in re.findall(r"```console\n(.*?)```", text, re.DOTALL):
            for command, output in EXAMPLE.findall(block):
                yield pytest.param(command, output, id=f"{page}: {command[:50]}")


@pytest.mark.parametrize(("command", "shown"), list(examples()))
def test_an_example_prints_what_the_manual_shows(request, command, shown):
    if "curl" in command:
        require_program("curl")
        command = command.replace("localhost:8000", request.getfixturevalue("served").url)
    script = f'dealwise() {{ {shlex.join(DEALWISE)} "$@"; }}; exec 2>&1; {command}'
    printed = subprocess.run(
        ["sh", "-c", script], env=environment(), stdout=subprocess.PIPE, text=True
    ).stdout
    pattern = ".*".join(map(re.escape, "".join(shown.split()).split("...")))
    assert re.fullmatch(pattern, "".join(printed.split())), printed

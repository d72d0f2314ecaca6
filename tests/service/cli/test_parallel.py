import itertools
import multiprocessing
import os
import time

import pytest

from service.cli.parallel import ordered_map


def test_results_come_in_order():
    assert list(ordered_map(str, range(3000), 3)) == [str(number) for number in range(3000)]


def test_endless_input_is_read_only_so_far_ahead_and_closing_ends_the_work():
    naps = ordered_map(time.sleep, itertools.chain([0], itertools.repeat(3600)), 2)
    assert next(naps) is None
    naps.close()
    assert multiprocessing.active_children() == []


def test_a_process_that_dies_is_reported(capsys):
    with pytest.raises(SystemExit, match="1"):
        list(ordered_map(os._exit, [9], 1))
    assert "a process was killed" in capsys.readouterr().err

import gzip
import io
import json
import os
import zipfile
from pathlib import Path

import pytest

from solver.budget import StopFlag
from solver.files import read_records
from solver.files.lines import MAX_LINE
from tests.support.word_files import Words, records

UNICODE_TEXT = ["w1 très difficile", "w2 -Q--K--A-Q---A------J-----", "w3 10♦ J♥ Q♠"]


def workbook():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(zipfile.ZipInfo("xl/sheet1.xml"), str(list(range(999))), 8)
    return data.getvalue()


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "mark", "lines"),
    [
        ("utf-8", "", UNICODE_TEXT),
        ("utf-8", "\ufeff", UNICODE_TEXT),
        ("utf-16-le", "\ufeff", UNICODE_TEXT),
        ("utf-16-be", "\ufeff", UNICODE_TEXT),
    ],
)
def test_text_as_notepad_excel_and_powershell_save_it(encoding, mark, lines, newline):
    data = (mark + newline.join([*lines, ""])).encode(encoding)
    assert records(data) == records(io.BytesIO(data)) == list(enumerate(lines, 1))


@pytest.mark.parametrize(
    "data",
    [
        workbook(),
        gzip.compress(str(list(range(999))).encode(), mtime=0),
        (Path(__file__).parents[3] / "docs/board.png").read_bytes(),
    ],
    ids=["workbook", "gzip", "picture"],
)
def test_a_file_that_is_not_text_is_told_so(data):
    assert records(data) == [(1, "the file is not text; save it as CSV or plain text, in UTF-8")]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-32"])
def test_another_encoding_is_told_how_to_save_it(encoding):
    [(_, cause)] = records("w1 w2\nw3".encode(encoding))
    assert "save it as CSV or plain text, in UTF-8" in cause


def test_a_byte_that_is_not_utf_8_is_replaced_alike_in_a_file_a_stream_and_a_pipe():
    data = (
        "w1 J♥\n".encode() + "# très facile\nw2 dur à jouer\n".encode("cp1252") + "w3 Q♠".encode()
    )
    out, into = os.pipe()
    with os.fdopen(into, "wb") as writer:
        writer.write(data)
    with os.fdopen(out, "rb") as pipe:
        found = [records(source) for source in (data, io.BytesIO(data), pipe)]
    assert found == [[(1, "w1 J♥"), (3, "w2 dur \ufffd jouer"), (4, "w3 Q♠")]] * 3


def test_a_title_in_another_encoding_is_still_a_title():
    assert records("Расклады\nw1".encode("cp1251")) == [(2, "w1")]


def test_a_character_or_a_line_ending_may_arrive_in_pieces():
    class Trickle(io.BytesIO):
        def read1(self, size):
            return self.read(1)

    assert records(Trickle("w1 J♥\r\nw2\r".encode("utf-16"))) == [(1, "w1 J♥"), (2, "w2")]


def test_a_damaged_line_costs_no_other():
    first, (line, cause), last = records(b"w1\nw\0\x002\nw3\n\0\0\x1a")
    assert (first, line, last) == ((1, "w1"), 2, (3, "w3"))
    assert "the line is not text" in cause
    assert records(b"word\nw\x002\nw3") == [(2, cause), (3, "w3")]


@pytest.mark.parametrize("length", [MAX_LINE + 1, 2 * MAX_LINE + 1, 2 * MAX_LINE + 2, 5 * MAX_LINE])
def test_a_line_that_is_too_long_costs_no_other(length):
    refusal = "the line has more than 100,000 characters, which is the most"
    assert records(f"w1\n{'w' * length}\nw3") == [(1, "w1"), (2, refusal), (3, "w3")]


def test_the_longest_line_is_read():
    line = "w1".ljust(MAX_LINE, "1")
    assert records(f"{line}\r\n{line}") == [(1, line), (2, line)]


def test_a_json_list_may_be_longer_than_other_lines():
    words = ["w1" * 500] * 200
    assert records(json.dumps(words)) == [(1, word) for word in words]


@pytest.mark.parametrize(("encoding", "mark"), [("utf-8", ""), ("utf-16-le", "\ufeff")])
def test_a_pipe_gives_each_line_while_it_stays_open(encoding, mark):
    out, into = os.pipe()
    with os.fdopen(out, "rb") as pipe, os.fdopen(into, "w", 1, encoding) as writer:
        found = read_records(pipe, Words())
        writer.write(mark)
        for line in UNICODE_TEXT:
            writer.write(f"{line}\r\n")
            assert next(found).text == line


def test_a_stop_ends_the_reading():
    stop = StopFlag()
    found = read_records(b"w1\nw2\nw3", Words(), stop)
    next(found)
    stop.set()
    assert list(found) == []

import gzip

import pytest


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_standard_input_is_decoded_as_a_file_is(dealwise, encoding):
    run = dealwise("position", "--json", stdin="kpat:2\r\n".encode(encoding))
    assert run.documents[0]["deal"] == "kpat:2"


@pytest.mark.parametrize(
    "data",
    [gzip.compress(str(list(range(999))).encode(), mtime=0), "A♠ K♥ 10♦".encode("utf-16-le")],
    ids=["gzip", "UTF-16 with no byte-order mark"],
)
def test_standard_input_that_is_not_text_is_told_so(dealwise, data):
    run = dealwise("position", stdin=data)
    assert run.status == 2
    assert "is not text" in run.errors

"""A batch's JSON is read as `json` reads it, within the limits, and in little memory."""

import io
import json
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge

from service.api.body import parse_json
from service.api.streamed_json import parse_batch
from tests.support.examples import DEAL

BATCH = "/v1/klondike/batch"
JSON = {"content_type": "application/json"}
VALUES = st.recursive(
    st.none() | st.integers() | st.floats(-9, 9) | st.text('"\\[]{},:é a', max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("deals"), inner),
    max_leaves=6,
)


def nested(levels):
    return json.loads("[" * levels + "]" * levels)


@pytest.mark.parametrize(
    ("body", "status", "detail"),
    [
        ("", 400, "the body is not JSON"),
        ("[1]", 422, "must be a JSON object"),
        ('{"deals": []}', 422, "deals: "),
        ('{"deals": [1], "deals": [2]}', 400, 'gives "deals" twice'),
        ('{"deals": [], "deals": [2]}', 400, 'gives "deals" twice'),
        ('{"deals": [{"deal": 1, "deal": 2}]}', 400, 'gives "deal" twice'),
        ('{"deals": [1, NaN]}', 400, "NaN is not a number"),
        ('{"deals": [1,\n 2 3]}', 400, "',' delimiter, at deals[1], near `{\"deals\": [1, 2 3]}`"),
        ('{"deals": [1,]}', 400, "at deals[1]"),
        ('{"deals": [1],}', 400, "Expecting property name"),
        ('{"deals": [1, "2', 400, "Unterminated string starting, at deals[1]"),
        ('{"deals": [1]', 400, "Expecting ','"),
        ('{"deals": [1]} {}', 400, "Extra data"),
        ('{"deals": [1]} "kpat:2', 400, "Extra data"),
        ('{"deals": [1], "format": x}', 400, 'value, near `{"deals": [1], "format": x}`'),
        ('{"deals": [1, -' + "9" * 5000 + "]}", 400, "a number has more than 4,300 digits"),
        (b'{"deals": ["\xff"]}', 400, "not Unicode text (invalid start byte)"),
        ('{"deals": ' + "[" * 100_000, 400, "nested too deeply"),
        ('{"deals": ["' + "x" * 800_000 + '"]}', 413, "deals[0] must fit in 262,144 bytes"),
        ('{"deals": [1, [' + "1," * 900_000 + "1]]}", 413, "deals[1] must fit in 262,144 bytes"),
        ("{" + '"a": 1,' * 120_000, 413, "all but the list of deals must fit"),
        ('{"rules": [' + "[]," * 120_000 + "0]}", 413, "all but the list of deals must fit"),
        ('{"deals": [1]}' + " " * 400_000 + "1", 400, "Extra data"),
        ('{"deals": [' + "10,\n" * 90_000 + "x]}", 400, "at deals[90000]"),
        ('{"rules": {"deals": [1]}, "deals": [2]}', 422, "rules.deals: is not a field"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_bad_batch_is_refused_with_its_cause_and_place(client, body, status, detail):
    response = client.post(BATCH, data=body, **JSON)
    assert response.status_code == status
    assert detail in response.json["detail"]


def test_numbers_keep_their_value_and_their_type(client):
    numbers = "[99999999999999999999, 3.0, 1E2, 0.1, 1e999]"
    with client.app.app_context():
        _, listed = parse_batch(io.BytesIO(b'{"deals": %s}' % numbers.encode()))
    assert repr(json.loads(listed)) == repr(json.loads(numbers))


def test_half_a_surrogate_pair_costs_only_its_own_deal(client):
    result = client.result(BATCH, {"deals": ["kpat:1\ud83c", "kpat:2"]})
    assert (result["deals"], result["winnable"]) == (2, 1)
    assert result["unwinnable"] == result["unknown"] == 0


@settings(max_examples=150)
@given(st.lists(VALUES, min_size=1, max_size=8), st.sampled_from([None, 1]), st.integers(10, 80))
def test_a_list_is_read_as_json_reads_it_even_when_damaged(client, deals, indent, lost):
    text = json.dumps({"deals": deals, "format": None}, indent=indent)
    body = (text[:lost] + text[lost + 1 :]).encode()
    with client.app.app_context():
        try:
            expected = parse_json(body)
        except BadRequest:
            with pytest.raises(BadRequest):
                parse_batch(io.BytesIO(body))
        else:
            document, listed = parse_batch(io.BytesIO(body))
            assert document | ({"deals": json.loads(listed)} if listed else {}) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32-be"])
def test_a_list_is_read_whole_wherever_its_windows_end(client_with, encoding):
    deals = [f"{number} \N{BLACK SPADE SUIT}" for number in range(30_000)]
    body = json.dumps({"deals": deals, "format": None}, ensure_ascii=False).encode(encoding)
    with client_with(max_body_bytes=1024).app.app_context():
        document, listed = parse_batch(io.BytesIO(body))
    assert (document, json.loads(listed)) == ({"deals": [0], "format": None}, deals)


@pytest.mark.parametrize("deal", [7, "a, b", ["AS", "2S"], [[], []], {"tableau": [{}, {}]}])
def test_a_long_list_is_counted_exactly_whatever_its_deals_look_like(client_with, deal):
    client = client_with(max_listed_deals=3000, max_body_bytes=1024)
    replies = [client.post(BATCH, {"deals": [deal] * count}) for count in (3000, 3001)]
    assert [reply.status_code for reply in replies] == [202, 422]


def test_depth_is_checked_all_along_a_list(client_with):
    client = client_with(max_nesting=9)
    replies = [client.post(BATCH, {"deals": [[], [], nested(n), [], []]}) for n in (7, 8)]
    assert [reply.status_code for reply in replies] == [202, 400]


@pytest.mark.parametrize("start", [b'{"deals": ["', b'{"format": "', b'{"deals": [1, ?'])
def test_a_fault_is_refused_before_the_rest_is_parsed(client, start):
    class File(io.BytesIO):
        def close(self):
            pass

    file = File(start + b"x" * 10**7)
    with client.app.app_context(), pytest.raises((BadRequest, RequestEntityTooLarge)):
        parse_batch(file)
    assert file.tell() < 10**6


def test_a_long_list_is_checked_in_little_memory(client):
    deals = [DEAL.split()] * 10_000
    body = json.dumps({"deals": deals}).encode()
    with client.app.app_context():
        tracemalloc.start()
        _, listed = parse_batch(io.BytesIO(body))
        kept, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    assert json.loads(listed) == deals
    assert peak < 4 * len(body)
    assert kept < 1.5 * len(listed)

import pytest

from service.deploy.append_only import mend


def command(*words):
    return b"*%d\r\n" % len(words) + b"".join(b"$%d\r\n%s\r\n" % (len(w), w) for w in words)


SET, MULTI, EXEC = command(b"SET", b"a", b"1"), command(b"MULTI"), command(b"EXEC")
SELECT = command(b"SELECT", b"0")
WHOLE = SELECT + SET + MULTI + SET + EXEC + SET


@pytest.fixture(params=["appendonly.aof", "appendonlydir/appendonly.aof.10.incr.aof"])
def mended(request, tmp_path):
    """Gives what is left of a file of Redis 6.2 or 7, and the copies that were kept of it."""

    def run(content, version=(7, 0)):
        if "/" in request.param:
            (tmp_path / "appendonlydir").mkdir(exist_ok=True)
            (tmp_path / request.param.replace("10", "9")).write_bytes(WHOLE)
        (tmp_path / request.param).write_bytes(content)
        mend(tmp_path, version)
        copies = [copy.read_bytes() for copy in tmp_path.glob("*.damaged")]
        return (tmp_path / request.param).read_bytes(), copies

    return run


@pytest.mark.parametrize(
    "content",
    [
        b"",
        WHOLE,
        b"REDIS0009" + bytes(600),
        b"REDIS0009" + bytes(600) + WHOLE,
        WHOLE + MULTI + SELECT + SET + EXEC,
        WHOLE + command(b"SET", b"a", bytes(3 << 20) + MULTI) + SET,
    ],
    ids=len,
)
def test_a_whole_file_is_left_alone(mended, content):
    assert mended(content) == (content, [])


def test_a_transaction_is_dropped_wherever_it_was_cut(mended):
    torn = MULTI + SET + SET + EXEC
    for size in range(1, len(torn)):
        assert mended(WHOLE + torn[:size]) == (WHOLE, [])


@pytest.mark.parametrize(
    "damage", [bytes(1), bytes(9000), bytes(4096) + WHOLE, MULTI + SET + bytes(9)], ids=len
)
def test_a_file_is_cut_where_its_zeros_begin_and_a_copy_kept(mended, damage):
    assert mended(WHOLE + damage) == (WHOLE, [WHOLE + damage])


@pytest.mark.parametrize("later", [SELECT + SET + MULTI + EXEC, MULTI + SELECT + SET + EXEC])
def test_the_jobs_after_a_torn_transaction_that_redis_left_in_place_are_kept(mended, later):
    damaged = WHOLE + MULTI + SET + later
    assert mended(damaged) == (WHOLE + later, [damaged])


@pytest.mark.parametrize("damage", [b"junk\r\n", b":1\r\n", b"*0\r\n", SET.replace(b"$1", b"$2")])
def test_other_damage_is_refused_as_later_jobs_would_be_lost(mended, damage):
    with pytest.raises(ValueError, match=f"damaged after byte {len(WHOLE)}"):
        mended(WHOLE + damage + WHOLE)


def test_a_command_of_redis_8_is_spelt_out_for_older_servers(mended):
    logged = WHOLE + command(b"HSETEX", b"counts", b"KEEPTTL", b"FIELDS", b"1", b"a", b"0.5")
    assert mended(logged, (8, 8)) == (logged, [])
    assert mended(logged + MULTI) == (WHOLE + command(b"HSET", b"counts", b"a", b"0.5"), [])

"""JSON bodies, which are read in pieces."""

import json
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.hanoi import Puzzle, verify
from games.puzzles.judging import judge, puzzle_in

THREE = Puzzle.from_config({"disks": 3})
SEVEN = "1-3\n1-2\n3-2\n1-3\n2-1\n2-3\n1-3\n"
AWKWARD = st.sampled_from(["1→2\n2→1\n", "😀", "\ud83d ", " \ude00", "\\ud800", "\bud", '"', "\\", "é", "\t"])


@given(st.lists(AWKWARD, max_size=6), st.integers(0, 1200), st.booleans())
def test_a_wrapped_log_means_what_the_bare_one_does(parts, blank_lines, is_ascii):
    log = "\n" * blank_lines + "".join(parts) + "\n" + SEVEN
    body = json.dumps({"puzzle": log[-60:], "log": log}, ensure_ascii=is_ascii).encode(
        errors="backslashreplace"
    )
    assert judge(THREE, body, True, None, None) == verify(THREE, log)
    assert puzzle_in(body) == log[-60:]


@pytest.mark.parametrize("blank_lines", range(994, 1001))
@pytest.mark.parametrize("is_ascii", [False, True])
def test_no_character_is_cut_where_a_piece_ends(blank_lines, is_ascii):
    log = SEVEN[:4] + "\n" * blank_lines + " " * 997 + "😀😀😀 1→\n"
    body = json.dumps(log, ensure_ascii=is_ascii).encode()
    assert judge(THREE, body, True, None, None) == verify(THREE, log)


def test_a_body_in_a_windows_encoding_is_read_as_a_file_would_be():
    body = json.dumps({"log": "# café\n" + SEVEN.replace("-", "–")}, ensure_ascii=False).encode("cp1252")
    assert judge(THREE, body, True, None, None).status == "solved"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_an_emoji_does_not_multiply_the_memory_used(encoding):
    log = "😀\n" + ("1-2".ljust(100) + "\n" + "2-1".ljust(100) + "\n") * 40_000 + SEVEN
    body = json.dumps({"log": log}, ensure_ascii=False).encode(encoding)
    tracemalloc.start()
    try:
        assert judge(THREE, body, True, None, None).status == "solved"
        assert tracemalloc.get_traced_memory()[1] < 3.5 * len(body)
    finally:
        tracemalloc.stop()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("padding", [0, 20_000], ids=["in-place", "in-a-worker"])
@pytest.mark.parametrize("route", ["verify", "verify?puzzle=disks%3D3"])
def test_broken_json_is_named_as_the_cause(client, route, padding):
    body = '{\n "puzzle": {"disks": 3},\n "log": "1-3\\n1-2",\n}' + " " * padding
    answer = client.post(f"/api/v1/{route}", body, "application/json").json()
    assert "not valid JSON: trailing comma in object on line 4." in answer["message"]


@pytest.mark.parametrize("body", [b"", b"[" * 100_000, b'{"\xff\\n": 1}', b'{"log": [1, "\\ud800"]}', b"7"])
def test_any_body_gets_a_verdict(body):
    assert judge(THREE, body, True, None, None).status == "unreadable"

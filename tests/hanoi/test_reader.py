import base64
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.hanoi import Puzzle, solve, verify
from games.hanoi.moves import MAX_LOG_BYTES, MAX_MOVES, pack_moves, write_log
from games.hanoi.notation import read_log
from tests.cases import cases
from tests.hanoi.spelling import LINES, spelt

THREE = Puzzle.from_config({"disks": 3})


@pytest.mark.parametrize("row", cases("logs") + cases("logs-in-the-wild"), ids=lambda row: row["name"])
def test_worked_examples(row):
    log = row["log"] if "log" in row else base64.b64decode(row["log_base64"])
    verdict = verify(Puzzle.from_config(row["config"]), log)
    expected = {key: row[key] for key in ("status", "moves", "code", "at") if key in row}
    assert {key: getattr(verdict, key) for key in expected} == expected


@pytest.mark.parametrize("template", LINES)
@pytest.mark.parametrize("disks", [3, 9])
def test_spellings_of_a_line(template, disks):
    verdict = verify(Puzzle.from_config({"disks": disks}), spelt(template, disks))
    assert (verdict.status, verdict.moves) == ("solved", 2**disks - 1), verdict.message


@pytest.mark.parametrize(
    ("before", "template", "joiner", "after"),
    [
        ("", "{f}-{t}", " ", ""),
        ("", "{f} {t}", ", ", ""),
        ("", "{f},{t}", " ", ""),
        ("", "{f},{t}", ";", ""),
        ("", "{F}{T}", " ", ""),
        ("", "{F}→{T}", ", ", ""),
        ("", "{d} {f} {t}", "; ", ""),
        ("", "({f},{t})", "", ""),
        ("", "Move disk {d} from {F} to {T}.", " ", ""),
        ("Moves: ", "{F}->{T}", ", ", ""),
        ("Solution for 3 disks: ", "{n}. {F}->{T}", " ", "\nAll disks have been moved from A to C."),
        ("step,from,to\n#REF!,", "{F},{T}", "\n#N/A,", ""),
        ("[", "{g},{u}", ",", "]"),
        ("[\n", "  {g},\n  {u}", ",\n", "\n]"),
        ("[", '"{f}-{t}"', ", ", "]"),
        ("[", "[{F} {T}]", " ", "]"),
        ("[", "Move {F} {T}", ",", "]"),
        ("[\n", "  [\n    {d},\n    {g},\n    {u}\n  ]", ",\n", "\n]"),
        ('{"disks": 3, "moves": [', "[{f}, {t}]", ", ", "]}"),
        ("answer = [", "({d}, '{F}', '{T}')", ",\n  ", "]"),
        ("to\tfrom\n", "{t}\t{f}", "\n", ""),
        ("sep=;\nMove;Source;Target;Time\n", '{n};"{F}";"{T}";0,5', "\r\n", "\r\n;;;\r\n"),
        ("| Step | Disk | From | To |\n|---|---|---|---|\n", "| {n} | {d} | {F} | {T} |", "\n", ""),
        ("Moving 3 disks from A to C using B:\n", "{F} {T}", "\r", "\nDone in 0.25 seconds"),
        (
            "Here's a solution for n = 3\nEnter the number of disks: 3\n",
            "{F} {T}",
            "\n",
            "\nI hope it helps!",
        ),
    ],
)
@pytest.mark.parametrize("disks", [3, 16])
def test_spellings_of_a_whole_log(before, template, joiner, after, disks):
    verdict = verify(Puzzle.from_config({"disks": disks}), before + spelt(template, disks, joiner) + after)
    assert (verdict.status, verdict.moves) == ("solved", 2**disks - 1), verdict.message


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_encodings(encoding):
    assert verify(THREE, spelt("{f} – {t}", joiner="\r\n").encode(encoding)).status == "solved"


@pytest.mark.parametrize(
    "broken",
    ["3-", "-2", "3", "C", "3 -> ?", "3-x2y", "Move disk 1", "Move disk 1 to B", "Move disk 1 from C to", "from C",
     "mvoe 3 2", "3-2 1", "A B C", "Move 2 disks from A to B", '{"from": 3}', "(3,)", "left", "Move the disk",
     "[null, 3]", "(3, None)", "NaN,2", "[Infinity, 3]", "3 undefined"],
)  # fmt: skip
def test_a_broken_move_is_never_dropped(broken):
    verdict = verify(THREE, f"1-3\n1-2\n{broken}\n1-3\n")
    assert (verdict.status, verdict.line) == ("unreadable", 3)


@pytest.mark.parametrize(
    "first",
    [
        "3-",
        "mvoe 1 3",
        "Move disk 1 form A",
        '{"from": null, "to": 3}',
        '{"from": null, "to": null}',
        "from,to\n#REF!,3",
    ],
)
def test_a_broken_first_move_is_not_taken_for_a_title(first):
    assert verify(THREE, f"{first}\n1,2\n").status == "unreadable"


@pytest.mark.parametrize(
    "count",
    [
        "8",
        "Total moves: 8",
        "Solved in 8 moves.",
        "2^3 - 1 = 8 moves",
        "Total moves for 3 disks: 8",
        "It took 8 moves to solve 3 disks",
    ],
)
def test_a_wrong_count_is_an_error(count):
    verdict = verify(THREE, f"{spelt('{f}-{t}')}\n{count}")
    assert (verdict.status, verdict.line) == ("unreadable", 8)
    assert "says 8 moves, but holds 7" in verdict.message


def test_an_illegal_move_has_its_line():
    assert verify(THREE, "# title\n\n1-3\n1-3\n").line == 4
    assert verify(THREE, json.dumps([[1, 3], [1, 3]], indent=1)).line == 7
    assert verify(THREE, json.dumps([1, 3, 1, 3], indent=1)).line == 4
    long = verify(Puzzle.from_config({"disks": 16}), spelt("{n}. {f}-{t}", 16) + "\n\n1-2")
    assert (long.at, long.line, long.code) == (2**16, 2**16 + 1, "empty_tower")


def test_unreadable_outranks_illegal():
    assert verify(THREE, "1-1\n3-").status == "unreadable"


def test_bases_are_reported_and_can_be_overridden():
    one = Puzzle.from_config({"disks": 1, "start": [[], [1], []]})
    assert (verify(one, "1-2").status, verify(one, "1-2").tower_base) == ("illegal", 1)
    assert verify(one, "1-2", tower_base=0).status == "solved"
    assert verify(one, "disk 0: 2-3").disk_base == 0
    assert verify(one, "disk 0: 2-3", disk_base=1).code == "wrong_disk"


def test_places_need_three_towers():
    assert "three-tower" in verify(Puzzle.from_config({"disks": 1, "towers": 4}), "left to right").message


@pytest.mark.parametrize("separator", [b"\n", b" "])
def test_the_move_limit_at_its_edge(separator):
    log = (b"1-2" + separator + b"2-1" + separator) * (MAX_MOVES // 2)
    assert len(read_log(log, THREE).packed) == 2 * MAX_MOVES
    verdict = verify(THREE, b"# title\n" + log + b"1-2")
    assert "4,194,304 moves" in verdict.message
    assert verdict.line == 2 + log.count(b"\n")


def test_the_size_limit():
    assert "64 MiB" in verify(THREE, b" " * (MAX_LOG_BYTES + 1)).message


@given(st.lists(st.tuples(st.integers(1, 25), st.integers(1, 25)), min_size=1, max_size=60))
def test_round_trips(moves):
    objects = [{"from": source, "to": target} for source, target in moves]
    for log in (write_log(moves), json.dumps(moves), json.dumps(objects, indent=2)):
        assert read_log(log, Puzzle.from_config({"disks": 3, "towers": 25})).packed == pack_moves(moves)


PIECES = [*"123ABC-,;:.[](){}#\n →", "from ", "to ", "disk ", "moves", "left ", "source", "Step ", "<-", "AC"]


@given(st.binary(max_size=300) | st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_input_gets_a_verdict(log):
    assert verify(THREE, log).status in ("solved", "unfinished", "illegal", "unreadable")


def test_a_verdict_carries_par():
    verdict = verify(THREE, "1-2\n2-1\n" + write_log(solve(THREE).moves()))
    assert (verdict.moves, verdict.par, verdict.proven, verdict.excess) == (9, 7, True, 2)
    assert verdict.efficiency == pytest.approx(7 / 9)


def test_a_tower_on_the_wrong_peg_is_named():
    assert "another peg" in verify(THREE, "1-2 1-3 2-3 1-2 3-1 3-2 1-2").message

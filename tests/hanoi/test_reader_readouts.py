"""A clock or a setting that is printed with each move changes no verdict."""

import pytest

from games.hanoi import Puzzle, verify
from tests.hanoi.spelling import optimal, spelt, written
from tests.hanoi.test_reader_margins import assert_same_verdicts, in_frame
from tests.hanoi.test_reader_shapes import SENTENCE, SPANISH, THREE

STYLES = ["{f} {t}", "{F}{T}", "{d},{f},{t}", "{g} -> {u}", SPANISH]
CLOCKS = {
    "a stopwatch": "00:04 00:09 00:15 00:41 00:58 01:02 01:03 01:10",
    "unpadded minutes": "0:02 0:03 0:09 0:15 0:59 1:02 1:20 1:21",
    "tenths": "00:01.5 00:02.0 00:03.1 00:12.0 00:13.9 01:02.3 01:03.0 01:10.4",
    "a fast program": "00:00 00:00 00:00 00:00 00:01 00:01 00:01 00:01",
    "a slow player": "00:40 01:31 03:02 04:17 05:55 07:20 09:01 12:12",
    "a countdown": "5:00 4:51 4:40 4:12 4:03 3:59 3:02 2:41",
    "the time of day": "14:59 14:59 15:00 15:00 15:01 15:02 15:02 15:03",
    "each move's duration": "0:12 0:03 1:05 0:21 0:02 0:44 0:10 0:09",
}


def timed(frame, clock="a stopwatch", joiner="\n"):
    def dress(log):
        return joiner.join(map(frame.format, log.split("\n"), CLOCKS[clock].split()))

    return dress


@pytest.mark.parametrize("clock", CLOCKS)
def test_any_clock_may_stand_before_each_move(clock):
    assert_same_verdicts(timed("[{1}] {0}", clock), STYLES)


@pytest.mark.parametrize("frame", ["{1} {0}", "{1}, {0}", "{1}: {0}", "{0}\t{1}", "{0} ({1})", "{0} at {1}"])
def test_a_clock_may_stand_anywhere_on_the_line(frame):
    assert_same_verdicts(timed(frame), STYLES)


@pytest.mark.parametrize(("frame", "joiner"), [("{0}\n{1}", "\n"), ("{1} {0}", "; ")])
def test_a_clock_may_have_its_own_line_or_stand_in_a_list(frame, joiner):
    for style in STYLES:
        assert verify(THREE, timed(frame, joiner=joiner)(spelt(style))).status == "solved"


def test_the_first_move_is_quoted_with_its_time():
    read_as = verify(THREE, timed("[{1}] {0}")(spelt("{f} {t}"))).read_as

    assert read_as.written == "[00:04] 1 3"
    assert read_as.understood == verify(THREE, spelt("{f} {t}")).read_as.understood


@pytest.mark.parametrize("template", ["0{f}:0{t}", "[0{g}:0{u}]", "{n}:0{d} {F} {T}"])
def test_padded_values_that_rise_are_no_clock(template):
    assert verify(Puzzle.from_config({"disks": 2}), spelt(template, 2)).status == "solved"


@pytest.mark.parametrize("template", ["{n}:0{d} {F} {T}", "{d}:0{n} {F}->{T}"])
def test_a_disk_beside_a_padded_step_is_checked(template):
    moves = optimal(3)
    moves[3] = (1, 3, 9)

    assert verify(THREE, written(template, moves)).at == 4


@pytest.mark.parametrize("frame", ["disks=3 {}", "{} towers=3", "{} (3 disks)", "{} disks: 3 pegs: 3"])
def test_a_setting_may_stand_beside_each_move(frame):
    assert_same_verdicts(in_frame(frame), STYLES)


def test_a_number_of_disks_that_changes_is_no_setting():
    calls = [
        (3, "A", "C"),
        (2, "A", "B"),
        (1, "A", "C"),
        (1, "C", "B"),
        (2, "B", "C"),
        (1, "B", "A"),
        (1, "A", "C"),
    ]
    trace = "\n".join("{1} -> {2} disks={0}".format(*call) for call in calls)

    assert verify(THREE, trace).status == "unreadable"


def test_a_towers_height_is_no_setting():
    heights, lines = [3, 0, 0], []
    for move, (source, target, _) in zip(spelt(SENTENCE).split("\n"), optimal(3), strict=True):
        heights[source - 1] -= 1
        heights[target - 1] += 1
        lines.append("{}   A ({} disks) B ({} disks) C ({} disks)".format(move, *heights))

    assert verify(THREE, "\n".join(lines)).status == "solved"


@pytest.mark.parametrize("label", ["Pegs:", "Towers: ", "Position:\t", "State: "])
def test_a_label_of_a_position_may_stand_before_every_move(label):
    assert_same_verdicts(in_frame(label + "{}"), ["{f} {t}", "0{f} 0{t}", "{F} {T}", "({f}, {t})"])


def test_positions_of_two_disks_are_no_moves():
    two = Puzzle.from_config({"disks": 2})
    start, *later = (f"State: {towers}" for towers in ("A A", "B A", "B C", "C C"))
    pairs = zip(spelt("{F} -> {T}", 2).split("\n"), later, strict=True)

    assert verify(two, "\n".join([start, *later])).status == "unreadable"
    assert verify(two, "\n".join([start, *map("\n".join, pairs)])).status == "solved"


def test_a_spreadsheets_row_of_totals_is_no_move():
    table = "time,disk,from,to\n" + timed("{1},{0}")(spelt("{d},{f},{t}"))
    verdict = verify(THREE, table + "\nTotal,11,11,17")

    assert (verdict.status, verdict.read_as.passed_over) == ("solved", [(1, 1), (9, 9)])
    assert verify(THREE, table + "\nTotal 8,1,3,2").status == "unfinished"


@pytest.mark.parametrize(
    ("header", "row", "line"), [("time,disk,from", "{d},{f}", 1), ("time,disk,from,to", "{d},{f},", 2)]
)
def test_a_timed_table_without_its_targets_is_unreadable(header, row, line):
    verdict = verify(THREE, f"{header}\n" + timed("{1},{0}")(spelt(row)))

    assert (verdict.status, verdict.line) == ("unreadable", line)

"""A log reads the same after a terminal, a logger or a clipboard has carried it."""

import json
import re

import pytest

from games.hanoi import Puzzle, verify
from tests.cases import cases
from tests.hanoi.spelling import optimal, spelt, written
from tests.hanoi.test_reader_margins import RIGHT_AND_WRONG, STYLES
from tests.hanoi.test_reader_shapes import THREE, assert_solved, outcome, verify_once

LAYOUTS = [
    *(("", style) for style in STYLES),
    ("step,disk,from,to\n", "{n},{d},{F},{T}"),
    ("| Zug | von | nach |\n|---|---|---|\n", "| {n} | {F} | {T} |"),
    ("moves:\n", "  - disk: {d}\n    from: {F}\n    to: {T}"),
    ("# A comment: 1-3\n\n", "{F}{T}"),
]
PHASES = (
    "| Phase | Moves |\n|---|---|\n| Clear | A→C, A→B, C→B |\n| Largest | A→C |\n| Rebuild | B→A, B→C, A→C |"
)
LOGS = [
    *((Puzzle.from_config(row["config"]), row["log"]) for row in cases("logs-in-the-wild")),
    *((THREE, top + written(style, moves)) for top, style in LAYOUTS for moves in RIGHT_AND_WRONG),
    (THREE, PHASES),
]
CTEST = """test 1
    Start 1: hanoi

1: Test command: /build/hanoi
1: Test timeout computed to be: 1500
{}

100% tests passed"""


def each_line(frame, log):
    return "\n".join(frame.format(line, n=n % 60) for n, line in enumerate(log.split("\n")))


@pytest.mark.parametrize(
    "carry",
    [
        pytest.param(lambda log: each_line("\x1b[32m{}\x1b[0m", log), id="colour"),
        pytest.param(lambda log: re.sub(r"\b\w\b", "\x1b[01;31m\x1b[K\\g<0>\x1b[m\x1b[K", log), id="grep"),
        pytest.param(lambda log: each_line("\x1b[1m{}\x1b(B\x1b[m", log), id="tput"),
        pytest.param(lambda log: "\x1b]0;ada@lab: ~/1-3\a\x1b[?2004l\x1b[H\x1b[2J" + log, id="script"),
        pytest.param(lambda log: each_line("\u200e{}\u200b", log), id="no width"),
        pytest.param(lambda log: log.replace(" ", "\xa0"), id="hard spaces"),
        pytest.param(lambda log: log.replace("\n", "\u2028"), id="line separators"),
        pytest.param(lambda log: log.replace("\n", "\v"), id="a word processor's breaks"),
        pytest.param(lambda log: log.replace("\n", "\r\r\n"), id="CRLF written as text"),
    ],
)
def test_what_is_not_seen_changes_nothing(carry):
    for puzzle, log in LOGS:
        assert verify(puzzle, carry(log)) == verify_once(puzzle, log), log


@pytest.mark.parametrize(
    "frame",
    [
        "    {}",
        "\t{}",
        "> {}",
        "> > {}",
        "hanoi-1  | {}",
        "\x1b[36mweb.1 |\x1b[0m {}",
        "[INFO] {}",
        "INFO:root:{}",
        "2: {}",
        "[10:11:{n:02}] {}",
        "2027-01-04 10:11:{n:02},345 - solver - INFO - {}",
        "Jan 04 10:11:{n:02} lab hanoi[1234]: {}",
        "I/flutter ( 4321): {}",
    ],
)
def test_nor_does_a_margin(frame):
    for puzzle, log in LOGS:
        log = f"Starting\nWorking\n\n{log}\n\nFinished\nGoodbye"
        assert verify(puzzle, each_line(frame, log)) == verify_once(puzzle, log), log


@pytest.mark.parametrize("frame", ["> {}", "[INFO] {}", "hanoi-1  | {}"])
def test_a_margin_on_every_line_needs_no_other_words(frame):
    for moves in RIGHT_AND_WRONG:
        log = f"{len(moves)}\n{written('{f} {t}', moves)}"
        assert outcome(each_line(frame, log)) == outcome(log)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("moves", RIGHT_AND_WRONG)
def test_a_runners_own_lines_have_no_margin(style, moves):
    log = written(style, moves)
    assert outcome(CTEST.format(each_line("1: {}", log))) == outcome(log)


@pytest.mark.parametrize(
    ("stamp", "prompt"), [("", "A to C\u2028Go on"), ("2026-03-04T10:11:12Z ", "A to C")]
)
def test_a_reply_saved_as_json_is_still_opened(stamp, prompt):
    saved = json.dumps({"prompt": prompt, "response": spelt("{F} -> {T}")}, ensure_ascii=False)
    assert verify(THREE, stamp + saved).read_as.json_key == "response"


@pytest.mark.parametrize("style", ["1: {F} -> {T}", "2: {f} {t}"])
def test_one_number_before_every_move_may_be_a_margin_or_a_wrong_disk(style):
    verdict = verify(THREE, spelt(style))
    assert (verdict.status, verdict.line, "same number" in verdict.message) == ("unreadable", 1, True)
    assert verify(THREE, written(style, optimal(3)[::-1])).status == "illegal"


@pytest.mark.parametrize("comment", ["# ", "// ", "# hanoi: "])
def test_a_comments_sign_is_no_margin(comment):
    struck_out = each_line(comment + "{}", "First try\n" + spelt("{F} -> {T}"))
    assert verify(THREE, struck_out).status == "unreadable"
    assert_solved(f"{struck_out}\n{spelt('{F} -> {T}')}")


def test_nor_is_a_label_that_sets_a_block_apart_from_the_moves():
    note = "Note\nThe goal was\nA -> C\nwith three disks.\nEnjoy!"
    assert_solved(f"{each_line('Task: {}', note)}\n{spelt('{F} -> {T}')}")
    short = written("{F} -> {T}", optimal(3)[:-1])
    assert verify(THREE, f"{short}\n\n{each_line('> {}', note)}").status != "solved"


def test_a_later_line_may_have_only_the_margins_time():
    log = "[INFO] Downloading\n" * 60 + spelt("{F} -> {T}") + "\n\n[INFO] Built"
    assert_solved(each_line("2026-03-04T10:11:{n:02}.1234567Z {}", log))


def test_records_may_be_copied_out_of_their_list():
    records = [{"move": [disk, source, target], "ok": True} for source, target, disk in optimal(3)]
    assert_solved(json.dumps(records, indent=2).strip("[]\n"))


def test_a_moves_own_label_is_no_margin():
    assert_solved(spelt("To: {T} from {F}") + "\nTo: quit")


def test_nor_is_a_tables_first_column():
    assert_solved("Player | To | From\n" + spelt("Ada | {T} | {F}"))


def test_a_tab_after_a_markdown_row_parts_no_cells():
    rows = ["| Phase | Step | Disk | From | To |", *spelt("| Go | {n} | {d} | {F} | {T} |").split("\n")]
    assert_solved(each_line("{}\t", "\n".join([*rows[:4], rows[0], *rows[4:]])))
    named_once = [
        rows[0],
        *(row if at in (0, 3, 4) else row.replace("Go", "") for at, row in enumerate(rows[1:])),
    ]
    assert_solved(each_line("{}\t", "\n".join(named_once).replace("Go | 4", "Pivot | 4")))


@pytest.mark.parametrize("shift", range(12))
def test_a_long_line_may_be_cut_inside_a_colour(shift):
    assert_solved(" " * shift + written("\x1b[31m{f}-{t}\x1b[0m", optimal(16)).replace("\n", ","), 16)


@pytest.mark.parametrize("opening", [" ", " ["])
def test_a_space_where_a_long_line_is_cut_is_no_margin(opening):
    assert_solved(opening + written("{f} {t}", optimal(18)).replace("\n", " "), 18)

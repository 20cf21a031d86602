"""What a logger, a shell or a language puts round the moves changes no verdict."""

import html
import json
from itertools import product
from subprocess import CompletedProcess

import pytest

from games.hanoi import Puzzle, verify
from tests.cases import cases
from tests.hanoi.spelling import optimal, spelt, written
from tests.hanoi.test_reader_borders import with_line
from tests.hanoi.test_reader_shapes import SENTENCE, SPANISH, THREE, assert_solved, outcome

STYLES = ["{f} {t}", "{F} {T}", "({f}, {t})", "{n}. {F} -> {T}", "{d}: {f}->{t}", SENTENCE, SPANISH]
SOLUTION = optimal(3)
RIGHT_AND_WRONG = [
    SOLUTION,
    SOLUTION[1:],
    SOLUTION[:-1],
    [(1, 2, 1), *SOLUTION],
    [*SOLUTION, (3, 2, 1)],
    [*SOLUTION[:2], (3, 2, 3), *SOLUTION[3:]],
]


def assert_same_verdicts(dress, styles=STYLES):
    for style in styles:
        for moves in RIGHT_AND_WRONG:
            plain = written(style, moves)
            assert outcome(dress(plain)) == outcome(plain), dress(plain)


def in_frame(frame):
    def dress(log):
        lines = enumerate(log.split("\n"), 1)
        return "\n".join(frame.format(line, n=n, share=n * 12, depth=n % 3) for n, line in lines)

    return dress


@pytest.mark.parametrize(
    "frame",
    [
        "[2027-01-02T10:11:0{n}Z INFO  towers] {}",
        "main.js:12 {}",
        "Jan  2 10:11:12 {}",
        "2027/01/02 10:11:12 main.go:{n}: {}",
        "{} (depth {depth})",
        "depth={depth}: {}",
    ],
)
def test_a_margin_changes_no_verdict(frame):
    assert_same_verdicts(in_frame(frame), [*STYLES, "{F}{T}"])


@pytest.mark.parametrize("end", ["{share}%", "{n}/7", "None", "null", "undefined"])
def test_the_progress_or_a_functions_result_may_follow_each_move(end):
    assert_same_verdicts(in_frame("{} " + end), ["{F} -> {T}", "{f} -> {t}", "{d}: {f}->{t}", SENTENCE])


@pytest.mark.parametrize("start", ["{n}/7", "{n} / 15", "Move {n}/7", "{n}/7.", "Move {n}/7,", "{n}/7 -"])
@pytest.mark.parametrize("joiner", ["\n", ", "])
def test_the_progress_may_stand_before_each_move_with_its_disk(start, joiner):
    for style, moves in product(["disk {d}: {F} -> {T}", SENTENCE], RIGHT_AND_WRONG):
        log = written(f"{start} {style}", moves, joiner)
        assert outcome(log) == outcome(written(style, moves, joiner)), log


@pytest.mark.parametrize(
    "start", ["{n}/7 ", "{n:02}/15\t", "{n}/7. ", "Move {n}/7, ", "Move #{n}/7 ", "Zug {n}/9 - ", "- {n}/7 "]
)
@pytest.mark.parametrize("joiner", ["\n", ", "])
def test_the_progress_before_each_move_is_read_as_its_step(start, joiner):
    for style, moves in product(["{f} {t}", "{F}{T}", "{F} -> {T}", "{f}/{t}", SPANISH], RIGHT_AND_WRONG):
        log = written(start + style, moves, joiner)
        assert outcome(log) == outcome(written("{n}. " + style, moves, joiner)), log


def test_the_progress_may_count_to_thousands():
    assert_solved(written("{n}/2047 {f} {t}", optimal(11)), 11)


def test_the_task_above_six_steps_with_their_progress_is_not_their_first_move():
    assert outcome(f"We go from A to C.\n{written('{n}/7 ' + SENTENCE, SOLUTION[1:])}")[0] != "solved"


@pytest.mark.parametrize(
    "other",
    [
        "Case 1/5 - AC\nCase 2/5 - AC\nCase 3/5 - AC",
        "Case 1/5 - AC\nCase 2/5 - WA",
        "Level 1/5 solved in 1 move\nLevel 2/5 solved in 3 moves",
    ],
)
def test_the_progress_of_something_else_makes_no_steps(other):
    assert_solved(f"{other}\n{spelt('{F} -> {T}')}")


def test_moves_in_any_language_outnumber_the_progress_of_something_else():
    assert_solved(f"{spelt(SPANISH)}\nCase 1/5 AC\nCase 2/5 WA")


def test_the_progress_of_something_else_may_stand_above_that_of_the_moves():
    assert_solved(f"Test 1/1 started\n{spelt('{n}/7 {f} {t}')}")


def test_a_total_that_changes_hides_no_move():
    style = "Zug {n}/7, " + SENTENCE
    more = [
        "Zug 8/10, Move disk 1 from C to A",
        "Zug 9/10, Move disk 1 from A to B",
        "Zug 10/10, Move disk 1 from B to A",
    ]
    assert outcome("\n".join([spelt(style), *more]))[:2] == ("unfinished", 10)


@pytest.mark.parametrize("total", [3, 7])
def test_disks_out_of_a_total_are_checked_though_they_rise(total):
    assert outcome(spelt(f"Disk {{n}}/{total} {{F}} -> {{T}}"))[0] == "illegal"


@pytest.mark.parametrize("style", ["{F} -> {T}", SENTENCE])
def test_the_progress_numbers_the_steps_so_that_an_example_above_is_no_move(style):
    assert_solved(f"Example: A -> B\n\n{spelt('{n}/7 ' + style)}")


def test_a_move_to_the_seventh_tower_may_have_its_disk_and_step_after_it():
    log = "1/2 disk 1 step 1\n1/3 disk 2 step 2\n1/7 disk 3 step 3\n3/7 disk 2 step 4\n2/7 disk 1 step 5"
    assert outcome(log, Puzzle.from_config({"disks": 3, "towers": 7}))[:2] == ("solved", 5)


@pytest.mark.parametrize("joiner", [" ", " (disk 1)\n"])
def test_a_move_to_tower_7_is_no_progress(joiner):
    assert outcome(f"1/7{joiner}{written('{f}/{t}', SOLUTION, joiner)}")[0] in ("illegal", "unreadable")


def test_a_disk_out_of_all_the_disks_is_no_progress():
    moves = [*SOLUTION[:2], (3, 2, 2), *SOLUTION[3:]]
    assert outcome(written("{F} -> {T}, disk {d}/3", moves))[0] == "illegal"


@pytest.mark.parametrize("style", ["{d} -> {f} -> {t}", "{d} ⇒ {f} ⇒ {t}", "{d} -> {f} {t}"])
def test_a_missing_target_is_no_functions_result(style):
    assert outcome(spelt(style)[:-1] + "None")[0] == "unreadable"


@pytest.mark.parametrize("frame", ["INFO:hanoi.py:12:{}", "[main.rs:4:5] {}"])
def test_a_line_of_the_program_takes_no_number_from_the_move(frame):
    assert_solved(in_frame(frame)(spelt("{f} -> {t}")))


def test_a_loggers_name_hides_no_disk():
    assert outcome(spelt("[DEBUG disk:1] {f} {t}"))[0] == "illegal"


def test_a_depth_in_a_summary_leaves_no_count():
    assert_solved(spelt(SENTENCE) + "\nSolution found at depth 3 in 25 steps")


def test_a_title_above_a_wrong_first_move_is_passed_over():
    assert outcome("Hanoi A -> C\nB -> A\n" + spelt("{F} -> {T}"))[0] == "illegal"


@pytest.mark.parametrize("line", ["$ ./hanoi 2 3", "hanoi(2,3)", "Puzzle 2 1", "Usage:"])
def test_a_call_or_a_title_above_bare_moves_is_passed_over(line):
    assert_solved(f"{line}\n{spelt('{f} {t}', 2)}", 2)


def test_a_title_above_an_unfinished_log_is_passed_over():
    log = "Hanoi A -> C\n" + written("{F} -> {T}", optimal(4)[:4])
    assert outcome(log, Puzzle.from_config({"disks": 4}))[:2] == ("unfinished", 4)


@pytest.mark.parametrize("line", ["1 3 None", "A -> None", "Move from A to C disk None"])
def test_a_missing_value_is_still_an_error(line):
    assert outcome(with_line("{F} -> {T}", 3, line))[0] == "unreadable"


@pytest.mark.parametrize(
    "dress",
    [
        lambda log: repr(log.encode()),
        lambda log: repr(CompletedProcess(["./hanoi", "3"], 0, log, "")),
        lambda log: repr(CompletedProcess(["./hanoi", "3"], 0, log.encode())),
    ],
    ids=["bytes", "process", "process in bytes"],
)
def test_output_as_python_shows_it(dress):
    assert_same_verdicts(dress, ["{F} -> {T}", "({f}, {t})", SENTENCE])


@pytest.mark.parametrize(
    "style", ["Déplacer le disque {d} de {F} à {T}", "把{d}号盘从{F}移到{T}", "{f} → {t}"]
)
@pytest.mark.parametrize("indent", [None, 2])
def test_json_escapes_read_as_their_characters(style, indent):
    assert_same_verdicts(lambda log: json.dumps(log.split("\n"), indent=indent), [style])


@pytest.mark.parametrize("escape", [r"\u0000", r"\u000a", r"\ud83d"])
def test_an_escape_moves_no_line_and_breaks_no_message(escape):
    verdict = verify(THREE, f"# {escape}\n" + with_line(SENTENCE, 3, f"Move disk {escape}"))
    assert (verdict.status, verdict.line) == ("unreadable", 5)
    assert "Move disk" in verdict.message.encode().decode()


@pytest.mark.parametrize(
    "frame",
    [
        '[["source", "target"], {}]',
        '{{"size": 3, "steps": [{}], "ms": 4}}',
        "([{}], {count})",
    ],
)
def test_what_stands_round_a_list(frame):
    styles = ["Move({f}, {t})"] if "size" in frame else ["[{f}, {t}]", '["{F}", "{T}"]']
    assert_same_verdicts(lambda log: frame.format(log.replace("\n", ", "), count=log.count("\n") + 1), styles)


def test_a_count_after_a_list_may_equal_a_tower():
    two = Puzzle.from_config({"disks": 2})
    assert outcome("([(1, 2), (1, 3), (2, 3)], 3)", two)[0] == "solved"
    assert outcome("([(1, 2), (1, 3), (2, 3)], 1)", two)[0] == "unreadable"
    assert outcome("[(1, 2), (1, 3), (2, 3), 3]", two)[0] == "unreadable"


SIGNS = ['print("{}")', "== {} ==", "**{}:**", "<h3>{}</h3>", "{} (?)"]
WORDS = ["[hanoi] {}", "{} puzzle solved"]  # Beside bare moves, these may be a call or a title.


@pytest.mark.parametrize(
    ("frame", "style"), [*product(SIGNS + WORDS, ["{F} -> {T}", SENTENCE]), *product(SIGNS, ["{f} {t}"])]
)
def test_an_extra_move_in_a_wrapper_is_never_passed_over(frame, style):
    for at, move in ((0, (1, 2, 1)), (3, (2, 3, 1)), (7, (3, 2, 1))):
        lines = spelt(style).split("\n")
        lines.insert(at, frame.format(written(style, [move])))
        assert outcome("\n".join(lines))[0] != "solved", lines


@pytest.mark.parametrize("line", ["Hanoi A -> C", "Goal: A -> C", "Solve A -> C", 'print("B -> A")\n'])
def test_a_title_a_heading_or_code_that_stands_apart_is_passed_over(line):
    assert_solved(f"{line}\n{spelt('{F} -> {T}')}")


@pytest.mark.parametrize("style", ["с {f} в {t}", "z {f} w {t}"])
def test_a_word_of_one_letter_that_never_changes_is_no_tower(style):
    for moves in RIGHT_AND_WRONG:
        assert outcome(written(style, moves)) == outcome(written("{f} {t}", moves))


@pytest.mark.parametrize("stamp", ["2026-03-04T10:11:12.{:07}Z ", "2026-03-04T10:11:{:02}+01:00 "])
def test_a_time_stamp_before_every_line_even_a_blank_one(stamp):
    for row in cases("logs-in-the-wild"):
        puzzle, plain = Puzzle.from_config(row["config"]), f"\n{row['log']}\n\n# The end"
        stamped = "\n".join(stamp.format(at % 60) + line for at, line in enumerate(plain.split("\n")))
        assert verify(puzzle, stamped) == verify(puzzle, plain)


@pytest.mark.parametrize("quote", ["&#x27;", "&#39;"])
def test_an_entity_by_its_number_starts_no_comment(quote):
    styles = ["Move disk {d} from '{F}' to '{T}'", "('{F}', '{T}')", "#{n} Move disk {d} from '{F}' to '{T}'"]
    assert_same_verdicts(lambda log: html.escape(log).replace("&#x27;", quote), styles)


def test_an_entity_moves_no_line():
    assert verify(THREE, "1 &#8594; 3&#10;\n1 &#8594; 3").line == 2


@pytest.mark.parametrize("prompt", ["lua> ", "sage: ", "kotlin> ", "racket@> "])
@pytest.mark.parametrize("style", ["{F} -> {T}", "{F}{T}", "{f} {t}", SENTENCE, SPANISH])
def test_an_unknown_prompt_does_not_drop_the_last_move_without_a_word(prompt, style):
    verdict = verify(THREE, spelt(style) + prompt)
    assert (verdict.status, verdict.line) == ("unreadable", 7)


def test_time_stamps_under_a_header_are_a_column():
    assert_solved("time to from\n" + spelt("2026-03-04T10:11:12Z {t} {f}"))


def test_a_title_that_starts_as_a_move_is_no_prompt():
    assert_solved("actions:\n" + spelt("{F}{T}", names="abc"))


@pytest.mark.parametrize(
    "line", ["(C) 1985-2001 Microsoft Corp.", "&#169; 2008-2024", "Copyright 2004–2023, Ada"]
)
def test_a_copyrights_years_are_no_move(line):
    assert_same_verdicts(lambda log: f"{line}\n{log}\n{line}")

"""The task, from the start to the goal, is written much like a solution's first and last move."""

import pytest

from games.hanoi import Puzzle, verify
from tests.hanoi.spelling import spelt, written
from tests.hanoi.test_reader_remarks import RIGHT, SOLUTIONS, outcome
from tests.hanoi.test_reader_shapes import SENTENCE, SPANISH, assert_solved

STYLES = ["{F} → {T}", "{F} to {T}", "{F} {T}", SENTENCE, SPANISH]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    "heading",
    [
        "Task: A → C",
        "**Objective:** A -> C",
        "Aim: move from peg A to peg C.",
        "Goal: from A to C",
        "Format: `A => C`",
        "Start A, end C",
    ],
)
def test_a_heading_that_names_the_task_changes_no_verdict(heading, style):
    for moves in SOLUTIONS:
        assert outcome(f"{heading}\n{written(style, moves)}")[:2] == outcome(written(style, moves))[:2]
    assert outcome(f"{heading}\n{written(style, RIGHT[1:])}")[0] in ("illegal", "unreadable")


def test_a_heading_that_may_be_the_first_move_does_not_make_a_log_illegal():
    assert outcome("Task: " + spelt("{F} → {T}")) == ("unreadable", b"", 1)


@pytest.mark.parametrize(("more", "status"), [("Task: B → C", "illegal"), ("Problem: C → A", "unfinished")])
def test_another_route_is_a_move_whatever_its_label(more, status):
    assert outcome(f"{spelt('{F} → {T}')}\n{more}")[0] == status


@pytest.mark.parametrize(
    "log",
    [
        spelt("Task: {F} → {T}"),
        "Task: " + spelt("{F} → {T}", joiner=", "),
        "Task: " + spelt(SENTENCE),
        spelt("Start {F}, end {T}"),
    ],
)
def test_moves_may_have_the_words_of_such_a_heading(log):
    assert outcome(log)[0] == "solved"


@pytest.mark.parametrize("disks", [3, 4])
@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    "task", ["Objetivo: A → C", "目标：A → C", "n = 3, A -> C", "**A → C**", "A → C done", "Result: A → C"]
)
def test_the_task_in_any_other_words_does_not_make_a_solution_illegal(task, style, disks):
    puzzle, moves = Puzzle.from_config({"disks": disks}), spelt(style, disks)
    for log, line in ((f"{task}\n{moves}", 1), (f"{moves}\n{task}", 2**disks)):
        verdict = verify(puzzle, log)
        assert (verdict.status, verdict.line) == ("unreadable", line)


@pytest.mark.parametrize("style", [*STYLES, "{n}. {F} → {T}", "- **{F} → {T}**", "{S} to {D}"])
@pytest.mark.parametrize("joiner", ["\n", ", "])
@pytest.mark.parametrize("reply", ["{}", "<answer>{}</answer>", "Moves: {}!", "Enter n: {} # the last"])
def test_that_move_once_too_often_is_illegal_if_it_is_written_as_the_others_are(style, joiner, reply):
    for moves in ([RIGHT[0], *RIGHT], [*RIGHT, RIGHT[-1]]):
        assert outcome(reply.format(written(style, moves, joiner)))[0] == "illegal"


def test_a_log_of_disks_targets_and_steps_is_unreadable():
    assert outcome(spelt("move({d}, {t}, {n})"))[0] == "unreadable"


SUMMARIES = ["That completes the transfer from A to C.", "Optimal path from A to C", "So geht es A → C"]


@pytest.mark.parametrize("style", ["{F} {T}", "{n}. {F} → {T}", "Step {n}: " + SENTENCE, SPANISH])
@pytest.mark.parametrize("summary", SUMMARIES)
def test_a_sentence_with_the_task_is_passed_over_apart_from_a_whole_solution(summary, style):
    for log in (f"{summary}\n\n{spelt(style)}", f"{spelt(style)}\n\n{summary}"):
        assert_solved(log)


@pytest.mark.parametrize("last", ["Finish it from A to C", "Schließlich A → C"])
def test_such_a_sentence_is_played_where_the_solution_lacks_that_move(last):
    assert_solved(f"{written(SENTENCE, RIGHT[:-1])}\n\n{last}")


def test_such_a_sentence_is_played_if_it_has_another_route():
    assert outcome(f"{spelt(SENTENCE)}\n\nSchließlich C → B")[0] == "unfinished"


def test_such_a_sentence_is_played_after_seven_moves_that_are_no_solution():
    steps = "1. A -> B\n2. B -> C\n3. A -> B\n4. C -> B\n5. A -> C\n6. B -> A\n7. B -> C"
    assert verify(Puzzle.from_config({"disks": 3}), f"{steps}\n\nFinish it from A to C.").moves == 8


@pytest.mark.parametrize(
    "more",
    ["Finally, move the largest disk from A to C.", "Move again from A to C", f"{SUMMARIES[0]}\n\nC to B"],
)
def test_an_order_or_a_later_move_is_not_passed_over_after_a_whole_solution(more):
    assert outcome(f"{spelt('{F} -> {T}')}\n\n{more}")[0] in ("illegal", "unreadable")


@pytest.mark.parametrize("back", ["Back to A from C", "Zuletzt A ← C"])
def test_a_move_back_from_the_goal_is_not_the_task(back):
    assert outcome(f"{spelt('{F} -> {T}')}\n\n{back}")[0] == "unfinished"


@pytest.mark.parametrize("broken", ["Move disk 1 from C to", "8. C ->", "C -> A -> B"])
def test_such_a_sentence_hides_no_broken_move_below_it(broken):
    assert outcome(f"{spelt('{F} -> {T}')}\n\n{SUMMARIES[0]}\n{broken}")[0] == "unreadable"

"""A judge or a test runner prints scores, names and the expected output round the moves."""

import pytest

from games.hanoi import verify
from tests.hanoi.spelling import spelt, written
from tests.hanoi.test_reader_sections import ARROW, RIGHT, judged
from tests.hanoi.test_reader_shapes import SENTENCE, SPANISH, THREE, assert_solved

STYLES = ["{f} {t}", "{g} {u}", "{d} {f} {t}", "{n}. {f} -> {t}", ARROW, SENTENCE, SPANISH]
FIGURES = [
    "Score: 7/7",
    "Score: 3/3",
    "Punkte: 8/8",
    "Grade: 95 / 100",
    "Total Points: 5.0 / 5.0",
    "Test Cases Passed: 15 / 15",
    "Points 15/15",
    "Test 1/12 OK",
    "1/7 done",
    "Date: 25/12",
    "得点: 100 / 100",
    "    at Object.log (towers.test.js:9:11)",
]
TESTS = [
    "test_hanoi.py ",
    "tests/test_hanoi.py::test_3_disks ",
    "test_solve (test_hanoi.TestHanoi.test_solve) ... ",
    "test tests::hanoi_3 ... ",
]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("figures", FIGURES)
def test_figures_round_the_moves_are_passed_over(figures, style):
    log = f"{figures}\n{spelt(style)}\n{figures}"
    assert_solved(log)
    assert verify(THREE, log).read_as.passed_over == [(1, 1), (9, 9)]


@pytest.mark.parametrize("figures", ["Nota final: 10,0", "Abgabe 2 von 5 – Aufgabe 3", "1 / 1 (100%)"])
def test_among_named_towers_they_need_only_a_word_or_a_slash(figures):
    assert_solved(f"{figures}\n{spelt(SPANISH)}")


@pytest.mark.parametrize("at", range(7))
@pytest.mark.parametrize("style", ["{f} {t}", ARROW])
def test_a_wrong_move_beside_them_gets_the_plain_logs_verdict(style, at):
    source, target, disk = RIGHT[at]
    log = written(style, [*RIGHT[:at], (source, 6 - source - target, disk), *RIGHT[at + 1 :]])
    assert judged(f"Test 1/12 OK\n{log}\nScore: 0/100") == judged(log)


@pytest.mark.parametrize(
    ("style", "last"),
    [
        ("{f}/{t}", "Last: 3/3"),
        ("{f} {t}", "Last: 3 4"),
        ("{f}-{t}", "Zuletzt 4-5"),
        ("Scheibe {d} von {f} nach {t}", "Scheibe 1 von 8 nach 9 done"),
        ("Zug: {f} {t}", "Zug: 4 5"),
        (ARROW, "Last: 3/1"),
        (ARROW, "Last: 3 9"),
        (ARROW, "Zug 8: 3 9"),
        (SENTENCE, "Zug 8: 3 1"),
        (ARROW, "Last: 3 -> 9"),
        (ARROW, "Last move: 3 9"),
    ],
)
def test_what_may_be_one_more_move_is_not_passed_over(style, last):
    assert judged(f"{spelt(style)}\n{last}")[0] != "solved"


def test_figures_between_the_moves_are_not_passed_over():
    assert judged(spelt("{f} {t}").replace("\n", "\nScore: 7/7\n", 1))[0] == "unreadable"


@pytest.mark.parametrize("style", ["{f} {t}", "{F}->{T}", SENTENCE, SPANISH])
@pytest.mark.parametrize("name", TESTS)
def test_a_tests_name_does_not_drop_the_first_move(name, style):
    assert_solved(name + spelt(style))


@pytest.mark.parametrize("own", [RIGHT, RIGHT[:-1], RIGHT[1:]])
@pytest.mark.parametrize("order", [1, -1])
def test_the_expected_output_is_not_played(own, order):
    log = written(SENTENCE, own)
    parts = [f"Your Output:\n{log}\n{len(own)}", f"Expected Output:\n{spelt(SENTENCE)}\n7"]
    assert judged("For Input:\n3\n" + "\n".join(parts[::order])) == judged(log)


@pytest.mark.parametrize("question", ["Can you do 4 disks in 15 moves?", "Want the 31 moves for 5 disks?"])
def test_the_par_of_another_puzzle_is_no_count(question):
    assert_solved(f"{spelt(ARROW)}\n\n{question}")


@pytest.mark.parametrize("count", ["Solved 3 disks in 15 moves", "Solved 4 disks in 12 moves"])
def test_any_other_number_of_moves_is_one(count):
    assert "but holds 7" in verify(THREE, f"{spelt(ARROW)}\n\n{count}").message


@pytest.mark.parametrize("own", ["", "None\n"])
@pytest.mark.parametrize("heading", ["**Expected Output:**", "Expected:", "Correct output:"])
def test_the_expected_output_does_not_stand_in_for_an_empty_one(own, heading):
    verdict = verify(THREE, f"**Your Output:**\n{own}{heading}\n{spelt(ARROW)}")
    assert (verdict.status, verdict.line, "expected" in verdict.message) == ("unreadable", 1, True)


def test_a_reply_may_call_its_own_moves_the_expected_output():
    assert_solved(f"<think>Recursion.</think>\nExpected output:\n{spelt(SENTENCE)}")


def test_a_sentence_about_the_output_is_no_mark():
    wrong = written(ARROW, RIGHT[1:])
    assert judged(f"{wrong}\nYour output is wrong. It should be:\n{spelt(ARROW)}")[0] != "solved"


@pytest.mark.parametrize("move", ["3-1", "3-4", "3-"])
def test_a_score_hides_no_move_on_its_line(move):
    assert judged(f"{spelt('{f}-{t}')}\n{move} Score: 7/7")[0] != "solved"


def test_a_closing_step_may_name_two_towers():
    assert_solved(f"{spelt('{n}. ' + SENTENCE)}\n8. Check that A and B are empty.")


def test_moves_may_stand_above_an_output_that_is_only_their_count():
    assert_solved(f"{spelt(SENTENCE)}\nYour Output: 7\nExpected Output: 7")


def test_a_later_test_case_does_not_hide_a_failed_one():
    assert judged(f"Your output:\n{written(ARROW, RIGHT[1:])}\nYour output:\n{spelt(ARROW)}")[0] != "solved"


def test_a_score_needs_no_word_beside_three_bare_numbers():
    assert_solved(f"{spelt('{d} {f} {t}')}\n.   1 / 1 (100%)")

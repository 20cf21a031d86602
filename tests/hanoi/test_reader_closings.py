"""Sentences, figures and prompts round the moves that have a value or two, and are no moves."""

import pytest

from games.hanoi import Puzzle, verify
from tests.hanoi.spelling import optimal, spelt, written
from tests.hanoi.test_reader_shapes import SENTENCE, SPANISH, THREE, assert_solved, outcome

STYLES = ["{f} {t}", "{F} -> {T}", "{n}. {F} → {T}", SENTENCE, SPANISH]
ARROWS = spelt("{n}. {F} → {T}")


@pytest.mark.parametrize(
    "line",
    [
        "The tower is now on C.",
        "The stack is on peg 3 now.",
        "Tower moved to C.",
        "The goal is C.",
        "Start on A.",
        "Disk 1 is on top.",
        "Q3",
        "Total calls: 15",
        "total_dyn_inst: 99",
        "Peg count: 3",
        "Total states visited: 8",
        "4 rings: **15** moves",
        "Illegal moves: 0",
        "Moves remaining: 0",
        "Max moves: 100",
        "1200 moves per second",
        "4 disks would take 15 moves.",
        "64 disks would take 18446744073709551615 moves.",
    ],
)
def test_a_line_about_something_else_changes_no_verdict(line):
    for style in STYLES:
        for moves in (optimal(3), optimal(3)[:-1], [*optimal(3)[:4], *optimal(3)[5:]]):
            log = written(style, moves)
            assert outcome(f"{line}\n{log}") == outcome(f"{log}\n{line}") == outcome(log), log


@pytest.mark.parametrize(
    "line",
    [
        "Total moves: 0",
        "Total: 8",
        "Solved in 0 moves",
        "Solved 3 disks in 15 moves",
        "Moves made: 8",
    ],
)
def test_a_wrong_count_of_the_moves_is_still_an_error(line):
    assert "but holds 7" in verify(THREE, f"{ARROWS}\n{line}").message


@pytest.mark.parametrize(
    "half", ["Move disk 1 to C", "Then from peg A", "Then disk 1", "8. A →", "Step 8: peg A"]
)
def test_half_a_move_is_still_an_error(half):
    verdict = verify(THREE, f"{ARROWS}\n{half}")
    assert (verdict.status, verdict.line) == ("unreadable", 8)


@pytest.mark.parametrize(
    "log",
    [
        "We have Tower 1 (start), Tower 2 (spare), and Tower 3 (goal).\n\n"
        + spelt("Move from Tower {f} to Tower {t}."),
        "Start by moving disk 1 from A to C.\n" + spelt("{F} -> {T}"),
        "2> hanoi:solve(3).\n" + spelt(SENTENCE) + "\nok\n3> ",
        spelt("Q{f} -> Q{t}"),
        "Q1. 7 moves\nQ2. " + spelt("{F}->{T}", joiner=", "),
        "Source:\nA\nSpare:\nB\nTarget:\nC\n" + spelt(SENTENCE),
        "root@lab:/app# " + spelt(SENTENCE),
        "[root@lab ~]# " + spelt("{f} {t}"),
        spelt("P1: {F} -> {T}"),
        spelt("{d}# {F}---->{T}"),
        spelt("第 {n} 步( {d}#: {F}-->{T})"),
        spelt("Towers after moving {e} from tower {g} to tower {u}"),
        spelt("Move top disk from {F}to {T}", names=("left", "center", "right")),
        spelt("Tedd át a(z) {d}. korongot a(z) {f}. rúdról a(z) {t}. rúdra"),
        ARROWS.replace("2. A → B", "2. A → B (disk 2 goes to the spare peg)"),
        ARROWS.replace("6. B → C", "6. B → C (disk 2 onto disk 3)"),
        spelt("{n}. " + SENTENCE).replace("4.", "Checkpoint: disk 3 is alone on A, and C is empty.\n4."),
        "| Move | Disk | Route | Result |\n|---|---|---|---|\n"
        + spelt("| {n} | Small | {F} → {T} | Fine |").replace(
            "6 | Small | B → C | Fine", "6 | Medium | B → C | It sits on disk 3"
        ),
    ],
)
def test_other_words_round_a_solution(log):
    assert_solved(log)


def test_a_move_after_roots_prompt_is_played():
    assert outcome("root@lab:~# A -> B\n" + spelt("{F} -> {T}"))[0] == "illegal"


def test_roots_prompt_is_quoted_as_it_was_written():
    assert verify(THREE, "root@lab:~# " + spelt("{F} -> {T}")).read_as.written == "root@lab:~# A -> C"


def test_a_figure_shows_lost_moves_only_if_it_is_this_puzzles_par():
    four_towers = Puzzle.from_config({"disks": 3, "towers": 4})
    last_moves = "A -> D\nC -> D\nB -> D\nTotal operations: "
    assert "says 5 moves, but holds 3" in verify(four_towers, last_moves + "5").message
    assert verify(four_towers, last_moves + "7").status == "illegal"


def test_a_line_may_name_the_towers_of_the_move_under_it_in_their_own_order():
    def told(moves):
        return "\n".join(
            written(f"Move {step} allowed between {{F}} and {{T}}\n", [(*sorted(move[:2]), 0)])
            + written(SENTENCE, [move])
            for step, move in enumerate(moves, 1)
        )

    moves = optimal(3)
    for played in (moves, moves[:-1], [*moves[:4], (1, 2, 1), *moves[5:]]):
        assert outcome(told(played)) == outcome(written(SENTENCE, played))


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        ("disks moves\n1 1\n2 3\n3 7\n4 15", "No moves"),
        ("3 5\n" + spelt(SPANISH), "only about"),
        (
            "1. Move the top 2 disks from A to B.\n2. Move the largest disk from A to C.\n3. Move the 2 disks from B to C.",
            "the idea",
        ),
        (
            "| 1 | A → C | 5 | B → A |\n| 2 | A → B | 6 | B → C |\n| 3 | C → B | 7 | A → C |\n| 4 | A → C |",
            "column",
        ),
        (written(SENTENCE + "\nSOURCE : Contents -> (top) 2 -> 3 ->", optimal(3)[:-1]), "only about"),
    ],
)
def test_what_is_misread_gets_no_verdict(log, cause):
    verdict = verify(THREE, log)
    assert (verdict.status, cause in verdict.message) == ("unreadable", True), verdict.message


def test_the_idea_for_one_disk_is_its_solution():
    log = "Move 0 disks from A to B.\nMove disk 1 from A to C.\n2. Move 0 disks from B to C."
    assert verify(Puzzle.from_config({"disks": 1}), log).status == "solved"


@pytest.mark.parametrize(
    "log",
    [
        "A\nB\n" + spelt(SENTENCE),
        spelt("{f} {t}") + "\n3 ->",
        spelt("{F} {T}") + "\nMove it back on C, A",
        spelt("Input {t} {f}\nMoved from {f} to {t}"),
        spelt("Disk number {d}\n{F} -> {T}").replace("1\nB -> A", "2\nB -> A"),
    ],
)
def test_what_may_change_the_solution_is_not_passed_over(log):
    assert outcome(log)[0] == "unreadable"


@pytest.mark.parametrize("footer", ["Total de movimientos: 15", "Moving 4 disks takes 15 moves"])
def test_a_figure_shows_that_an_illegal_log_has_lost_its_first_moves(footer):
    verdict = verify(Puzzle.from_config({"disks": 4}), f"{written(SENTENCE, optimal(4)[5:])}\n{footer}")
    assert (verdict.status, "says 15 moves, but holds 10" in verdict.message) == ("unreadable", True)


def test_moves_in_a_second_style_are_not_taken_for_positions():
    lines = written("{F} -> {T}", optimal(3)[:-1]).split("\n")
    for at in (5, 3, 1):
        lines.insert(at, "Please move from B to A")
    assert outcome("\n".join(lines))[0] == "illegal"

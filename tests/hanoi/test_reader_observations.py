"""Prose that names a disk or the towers, and gives no move."""

import pytest

from games.hanoi import Puzzle, verify
from tests.hanoi.spelling import optimal, spelt, written
from tests.hanoi.test_reader_borders import with_line
from tests.hanoi.test_reader_shapes import SENTENCE, SPANISH, THREE, assert_solved, outcome

STYLES = [SENTENCE, "- " + SENTENCE, SPANISH]
MOVES = optimal(3)
CHANGED = [*MOVES[:4], (2, 3, 1), *MOVES[5:]]


@pytest.mark.parametrize(
    "remark",
    [
        "Disk 3 is free.",
        "At this point, disk 3 can be lifted.",
        "Here is the state of A, B and C:",
    ],
)
def test_a_remark_between_the_moves_changes_no_verdict(remark):
    for style in STYLES:
        for moves in (MOVES, CHANGED, MOVES[:-1], MOVES[1:]):
            assert outcome(with_line(style, 3, remark, moves=moves)) == outcome(written(style, moves)), style


def test_a_remark_in_the_place_of_a_move_is_an_error():
    verdict = verify(THREE, with_line(SENTENCE, 3, "Then disk 3 goes across.", in_place=True))
    assert (verdict.status, verdict.line) == ("unreadable", 4)


@pytest.mark.parametrize(
    ("style", "half"),
    [
        (SENTENCE, "Afterwards disk 1 hops to A"),
        (SENTENCE, "We also move disk 1 again"),
        (SENTENCE, "Disk 1 leaves B for A"),
        (SENTENCE, "Finally disk 1 goes back on A."),
        (SENTENCE, "Disk 3 leaves peg 1 for peg 2"),
        (SENTENCE, "Swap disk 1 and disk 2"),
        (SPANISH, "Luego el disco 3 va a B."),
    ],
)
def test_half_a_move_in_other_words_is_no_remark(style, half):
    assert outcome(with_line(style, 3, half))[0] != "solved"


def test_lines_with_only_a_disk_are_an_error_if_they_repeat():
    lines = spelt(SENTENCE, 4).split("\n")
    lines[2:8:2] = ["Disk 1 hops clockwise"] * 3
    assert verify(Puzzle.from_config({"disks": 4}), "\n".join(lines)).status == "unreadable"


@pytest.mark.parametrize(
    "line",
    [
        "I will split the task into three phases.",
        "Moves 5–7 rebuild the small tower.",
        "Tenemos tres torres: A (origen), B (auxiliar) y C (destino).",
        "Есть три стержня: A, B и C.",
    ],
)
def test_prose_round_the_moves_changes_no_verdict(line):
    for style in STYLES:
        for log in (written(style, moves) for moves in (MOVES, CHANGED)):
            assert outcome(f"{line}\n{log}") == outcome(f"{log}\n{line}") == outcome(log), log


def test_a_move_that_lists_the_towers_in_order_is_no_key():
    assert outcome("A, B via C\n" + spelt("{F} -> {T}"))[0] != "solved"
    assert_solved("A, B via C\nA, C via B\nB, C via A", 2)


@pytest.mark.parametrize("style", ["Enter your move (pegs A, B or C):\n{F} {T}", "Move (A, B or C): {F}{T}"])
def test_a_prompt_may_list_the_towers(style):
    assert_solved(spelt(style))


def test_a_count_in_a_key_is_checked():
    log = "It takes 7 moves with pegs A, B and C:\n" + written(SENTENCE, MOVES[1:])
    assert "says 7 moves, but holds 6" in verify(THREE, log).message


def test_a_move_between_towers_that_are_not_on_the_board_is_no_prose():
    assert outcome(spelt("{F} -> {T}") + "\nThen go from Z to X")[0] != "solved"


def test_an_example_of_the_notation_is_not_called_an_illegal_move():
    example = 'Notation: "X → Y" means take the top disk from peg X and put it on peg Y.\n'
    verdict = verify(THREE, example + spelt("{F} -> {T}"))
    assert (verdict.status, verdict.line) == ("unreadable", 1)

"""A legal log is not called illegal because a move of it was missed, or a value was given the wrong part."""

import os
import subprocess
import sys

import pytest

from games.hanoi import Puzzle, verify
from tests.hanoi.spelling import optimal, spelt, written
from tests.hanoi.test_reader_mixtures import mixed
from tests.hanoi.test_reader_shapes import SENTENCE, THREE, assert_solved, outcome

ONE, TWO = (Puzzle.from_config({"disks": disks}) for disks in (1, 2))


@pytest.mark.parametrize(
    ("log", "puzzle"),
    [
        (mixed(SENTENCE, 'Player moves "{f}"/"{t}"', "\n", "1000000"), THREE),
        (mixed("{F}{T}", "After that, {F}{T}, and we are done", "\n", "1000000"), THREE),
        (mixed(SENTENCE, "Please move ring {d} out of {f} and put it on {t}", "\n", "1110000"), THREE),
        ("1 - needle 1:needle 2\n2 - needle 1:needle 3\n1 - needle 2:needle 3", TWO),
        ("1 1 3 2\n2 1 2 3\n1 3 2 1", THREE),
        (mixed(SENTENCE, "Using the free peg, move disk {d} from {F} to {T}:", "\n", "1000000"), THREE),
        ("1 3 then " + written(SENTENCE, optimal(3)[1:]), THREE),
        ("1 1 3 1 3 1", ONE),
        ("1 1 1 3 2 1 3 1", ONE),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_log_that_is_legal_in_another_reading_is_unreadable(log, puzzle):
    verdict = verify(puzzle, log)
    assert (verdict.status, verdict.line) == ("unreadable", 1)


@pytest.mark.parametrize(
    "header",
    [
        "Tower of Hanoi, from A to C",
        "Move 3 disks from A to C",
        "From A to C via B:",
        "Goal: A -> C",
        "Source: A, Destination: C",
        "Start: A, Goal: C",
        "Disks: 3, source = A, target = C",
        "Lab 1, Task 3",
        "Disk 1 is the smallest and disk 3 is the largest.",
    ],
)
def test_a_header_does_not_stand_in_for_a_missing_first_move(header):
    log = f"{header}\n{written(SENTENCE, optimal(3)[1:])}"
    assert outcome(log)[2:] == ("wrong_disk", 1)


@pytest.mark.parametrize("disks", [3, 4, 8])
@pytest.mark.parametrize("style", ["{d} {t}", "{d} -> {t}", "[{d}, {u}]", "Move {d} to peg {t}", "{n}: {d}"])
def test_a_log_that_gives_no_source_is_unreadable(style, disks):
    verdict = verify(Puzzle.from_config({"disks": disks}), spelt(style, disks))
    assert (verdict.status, "the tower that each move starts from" in verdict.message) == ("unreadable", True)


def test_towers_after_a_wrong_disk_do_not_excuse_it():
    log = written(SENTENCE, [(1, 2, 1), (1, 3, 2), (3, 1, 1)]) + "\n3 2 1 final"
    assert outcome(log, TWO)[2:] == ("wrong_disk", 3)


def test_the_task_is_not_played_in_a_log_too_short_to_have_a_template():
    assert outcome("From rod A to rod C via rod B:\nMove disk 1 from A to C", ONE)[:2] == ("solved", 1)
    assert outcome("From rod A to rod C via rod B:\nA to C")[:2] == ("unfinished", 1)


@pytest.mark.parametrize("words", ["Move a disk", "Move one disk", "Move 1 disk", "Slide a disc"])
@pytest.mark.parametrize("towers", [" {f} -> {t}", " {f} {t}", ": {f}, {t}"])
def test_the_number_after_any_disk_is_its_source(words, towers):
    assert outcome(spelt(words + towers, 2), TWO)[:2] == ("solved", 3)
    assert outcome(written(words + towers, [(1, 2, 1), (1, 2, 2), (2, 3, 1)]), TWO)[2:] == (
        "larger_on_smaller",
        2,
    )


@pytest.mark.parametrize(
    ("disk", "expected"), [(1, ("unfinished", 8, None, None)), (2, ("illegal", None, "wrong_disk", 8))]
)
def test_a_label_names_the_disk_where_the_template_has_a_tower_after_that_word(disk, expected):
    assert outcome(spelt("Move disc {f} to {t}") + f"\nDisk {disk}: Move disc 3 to 2") == expected


@pytest.mark.parametrize(
    "log",
    [
        spelt("[{n}] {F}{T}", joiner=" "),
        mixed("Slide [{f} -> {t}]", "Second try: Slide [{f} -> {t}]", ", ", "0001000"),
        mixed("Move: {f}, {t}", "Move {n}: Move: {f}, {t}", " ", "0000001"),
        mixed("({f},{t})", "Move ({f},{t}) please", " ", "1000000"),
        "Answer -> 7\n" + spelt("{f} -> {t}"),
        spelt("{f} -> {t}") + "\nAnswer -> 7",
    ],
    ids=lambda log: log[:30],
)
def test_each_move_is_read_and_nothing_else(log):
    assert_solved(log)


def test_a_last_move_in_a_style_that_was_played_before_is_played():
    log = mixed("Slide disk {d} {F}:{T}", "{n}: {f} {t}", "\n", "0011010") + "\n8: 3 2"
    assert outcome(log)[:2] == ("unfinished", 8)


@pytest.mark.parametrize("style", ["{n}. Move a disk {f} -> {t}", "({n}) Move one disk {f} -> {t}"])
@pytest.mark.parametrize("joiner", [", ", " ", ". "])
def test_the_next_step_is_no_third_number_after_any_disk(style, joiner):
    assert_solved(spelt(style, joiner=joiner))


@pytest.mark.parametrize("header", ["Solution for 3 disks (A → C)", "Solving for 3 disks (A -> C)"])
def test_the_route_in_a_title_is_no_move(header):
    assert_solved(f"{header}\n{spelt('{F} -> {T}')}")
    assert outcome(f"{header}\n{written('{F} -> {T}', optimal(3)[1:])}")[2:] == ("empty_tower", 2)


@pytest.mark.parametrize("header", ["From: A, To: C", "n=3, from=A, to=C", "Moves from A to C"])
@pytest.mark.parametrize("count", [4, 7])
def test_a_first_move_that_may_be_the_task_does_not_make_a_log_illegal(header, count):
    verdict = verify(THREE, f"{header}\n{written(SENTENCE, optimal(3)[:count])}")
    assert (verdict.status, verdict.line) == ("unreadable", 1)


@pytest.mark.parametrize(
    "style",
    [
        "Move disk {d} -> {T} (from {F})",
        "Tower {t} receives disk {d} from tower {f}",
        "Move disk {d} to {T} (was on {F})",
        "Enter move (e.g. 1->3): {f}->{t}",
        "Enter move (e.g. 1 3): {f} {t}",
        "Choose pegs(1->3): {f} {t}",
        "{f} {t}  PA=[3, 2], PB=[], PC=[1]",
    ],
)
def test_the_source_is_found_after_the_target_or_after_a_hint(style):
    assert_solved(spelt(style))


@pytest.mark.parametrize(
    "style",
    [
        "Enter source peg (1-3): {f}\nEnter destination peg (1-3): {t}",
        "From (A/B/C): {F}\nTo (A/B/C): {T}",
        "From which tower? (1/2/3) {f}\nTo which tower? (1/2/3) {t}",
    ],
)
def test_the_range_in_a_prompt_is_not_played(style):
    assert_solved(spelt(style))


def test_a_move_that_names_its_disk_is_played_though_it_ends_like_the_task():
    assert outcome(spelt(SENTENCE, 2) + "\nMove disk 2 from A to C using B:", TWO)[2:] == ("empty_tower", 4)


def test_two_moves_in_turn_are_not_one_disk_with_its_targets():
    assert outcome("1 2\n1 3\n" * 3)[2:] == ("larger_on_smaller", 3)


def test_a_lone_move_may_name_its_disk_by_a_letter():
    assert_solved("Move disk S from 1 to 3", disks=1)


def test_a_bare_target_may_come_before_its_source():
    assert_solved(spelt("{T} from {F}"))


def planned(template, disks, towers):
    """As a planner writes a solution: each disk leaves what it stands on, and lands on a disk or a tower."""
    stacks, lines = [[3, 2, 1], [], []], []
    for step, (source, target, disk) in enumerate(optimal(3), 1):
        stacks[source - 1].pop()
        off, on = (
            disks[stacks[at - 1][-1] - 1] if stacks[at - 1] else towers[at - 1] for at in (source, target)
        )
        lines.append(template.format(disk=disks[disk - 1], off=off, on=on, step=step))
        stacks[target - 1].append(disk)
    return "\n".join(lines)


@pytest.mark.parametrize(
    "log",
    [
        planned("(move {disk} {off} {on})", "456", "123"),
        planned("Move {disk} from {off} to {on}", "456", "123"),
        planned("move({disk},{on},{step})", "456", "123"),
        planned("(move {disk} {off} {on})", "123", ["peg1", "peg2", "peg3"]),
        planned("Move {disk} from {off} to {on}", "123", "abc"),
        planned("{step}. move-disk {disk} {off} {on}", "abc", "123"),
        planned("Move {disk} onto {on}", "abc", ["left", "middle", "right"]),
        spelt("move a disk from peg {F} to peg {T}", names=["_4410", "_4412", "_4414"]),
    ],
    ids=lambda log: log[:20],
)
def test_a_log_whose_towers_are_disks_or_large_numbers_is_unreadable(log):
    verdict = verify(THREE, log)
    assert (verdict.status, "which towers this names" in verdict.message) == ("unreadable", True)


def test_a_log_that_names_its_target_first_is_no_planners():
    log = written("Disc {d}, to {t} from {f}", [*optimal(4)[:5], (1, 2, 1)])
    assert outcome(log, Puzzle.from_config({"disks": 4}))[0] == "unfinished"
    assert outcome(f"{log}\nDisc 4, to 2 from 1", Puzzle.from_config({"disks": 4}))[2:] == (
        "larger_on_smaller",
        7,
    )


def test_a_log_for_a_wider_board_is_illegal():
    assert outcome("1-4\n1-5\n4-5\n1-3\n5-4\n5-3\n4-3")[2:] == ("no_such_tower", 1)


@pytest.mark.parametrize("disks", [2, 3, 8])
@pytest.mark.parametrize("style", [SENTENCE, "[{e}, {g}, {u}]"])
def test_a_log_that_counts_its_disks_from_the_largest_is_unreadable(style, disks):
    moves = [(source, target, disks + 1 - disk) for source, target, disk in optimal(disks)]
    puzzle = Puzzle.from_config({"disks": disks})
    verdict = verify(puzzle, written(style, moves))
    assert (verdict.status, "from the largest" in verdict.message) == ("unreadable", True)
    assert outcome(written(style, [moves[0], *optimal(disks)[1:]]), puzzle)[2:] == ("wrong_disk", 1)


def test_a_row_of_four_numbers_among_pairs_may_be_one_move():
    verdict = verify(THREE, "1 3\n1 2\n3 1 3 2\n1 3")
    assert (verdict.status, verdict.line) == ("unreadable", 3)
    assert outcome("1 3 1 2 3 2\n1 2 2 1 2 3\n1 3")[2:] == ("larger_on_smaller", 4)


def test_words_show_where_a_move_of_two_numbers_ends():
    log = "Shift disk 2 stack 1, stack 3 move(2, 'A', 'B') move(1, 'C', 'B')"
    assert outcome(log)[2:] == ("wrong_disk", 1)


@pytest.mark.parametrize(
    "log",
    [
        mixed("move({d}, '{F}', '{T}')", "{{'from': {f}, 'to': {t}}}", ", ", "0001111"),
        spelt(SENTENCE).replace("3 from A to C", "3 from A to C (A, C)"),
        spelt("{F} -> {T}\n> 3 2\n>\n> 1"),
        f"Disks (3 2 1) on top\n{spelt('{f} {t}')}",
        f"{spelt(SENTENCE)}\nNone None",
        f"{spelt('{f} {t}')}\nInput: 3 A C B",
        mixed("Transfer {f}:{t}", "Transfer {f}:{t} as planned", "\n", "0001000"),
    ],
    ids=lambda log: log[:30],
)
def test_a_remark_or_a_second_style_changes_no_move(log):
    assert_solved(log)


def test_every_process_gives_the_same_verdict():
    """The order of a set changes from one process to the next."""
    log = spelt("{n} {d} {f} {t}, finished", joiner=" ").replace("5 1 2 1", "5 2 2 1")
    code = f"from games.hanoi import *; print(verify(Puzzle.from_config({{'disks': 3}}), {log!r}).message)"
    messages = {
        subprocess.check_output([sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": str(seed)})
        for seed in range(6)
    }
    assert len(messages) == 1


@pytest.mark.parametrize("style", ["{F} -> {T}", SENTENCE])
def test_a_solution_that_ends_in_other_words_is_not_called_unfinished(style):
    other = "Pindahkan cakram {d} dari {F} ke {T}"
    verdict = verify(THREE, mixed(style, other, "\n", "0000011"))

    assert (verdict.status, verdict.line) == ("unreadable", 6)
    assert verify(THREE, written(style, optimal(3)[:-1]) + "\nSelesai, dari A ke C").status == "unfinished"

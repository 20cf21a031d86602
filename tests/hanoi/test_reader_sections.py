"""A reply may part its moves into sections, whose headings speak of disks and towers."""

import re
from itertools import pairwise, product

import pytest

from games.hanoi import verify
from tests.hanoi.spelling import optimal, spelt, written
from tests.hanoi.test_reader_shapes import SENTENCE, SPANISH, THREE, assert_solved

ARROW = "{F} -> {T}"
RIGHT = optimal(3)
BESIDE_THE_MIDDLE = [0, 1, 2, 4, 5, 6]
NUMBERED = [
    ("Step 1: Clear the way", "Step 2: Move the largest disk", "Step 3: Rebuild"),
    ("PART 1: FREE DISK 3", "PART 2: MOVE DISK 3", "PART 3: COVER DISK 3"),
    ("1) Move disk 1 and disk 2 to B", "2) Move disk 3 to C", "3) Move disk 1 and disk 2 to C"),
    ("Teil 1: zwei Scheiben nach B", "Teil 2: die größte nach C", "Teil 3: zwei Scheiben nach C"),
]
UNNUMBERED = ("Move the small disks to B", "Move the large disk to C", "Move the small disks to C")


def in_sections(headings, groups, style=ARROW):
    return "\n\n".join(
        f"{heading}\n{written(style, moves)}" for heading, moves in zip(headings, groups, strict=True)
    )


def thirds(moves):
    middle = len(moves) // 2
    return moves[:middle], moves[middle : middle + 1], moves[middle + 1 :]


def judged(log):
    verdict = verify(THREE, log)
    return verdict.status, verdict.packed, verdict.code


@pytest.mark.parametrize("headings", [*NUMBERED, UNNUMBERED])
@pytest.mark.parametrize("style", [ARROW, SENTENCE, SPANISH, "- Disk {d}: {F} → {T}", "{f} {t}"])
@pytest.mark.parametrize("disks", [3, 4])
def test_headings_are_passed_over(headings, style, disks):
    headings = [re.sub("(?i)(?<=disk )3", str(disks), heading) for heading in headings]
    assert_solved(in_sections(headings, thirds(optimal(disks)), style), disks)


@pytest.mark.parametrize(
    ("headings", "at"), [*product(NUMBERED, BESIDE_THE_MIDDLE), (NUMBERED[0], 3), (NUMBERED[1], 3)]
)
def test_a_wrong_move_under_them_gets_the_plain_logs_verdict(headings, at):
    source, target, disk = RIGHT[at]
    moves = [*RIGHT[:at], (source, 6 - source - target, disk), *RIGHT[at + 1 :]]
    assert judged(in_sections(headings, thirds(moves))) == judged(written(ARROW, moves))


@pytest.mark.parametrize("headings", NUMBERED)
@pytest.mark.parametrize("at", BESIDE_THE_MIDDLE)
def test_so_does_a_dropped_move(headings, at):
    groups = [[move for place, move in group if place != at] for group in thirds(list(enumerate(RIGHT)))]
    assert judged(in_sections(headings, groups)) == judged(written(ARROW, RIGHT[:at] + RIGHT[at + 1 :]))


@pytest.mark.parametrize("headings", [*NUMBERED, UNNUMBERED])
def test_a_heading_with_no_move_under_it_is_an_error(headings):
    verdict = verify(THREE, in_sections(headings, (RIGHT[:3], [], RIGHT[4:])))
    assert verdict.status == "unreadable"


@pytest.mark.parametrize("headings", [*NUMBERED[2:], UNNUMBERED])
def test_so_is_one_that_names_another_tower_than_its_move(headings):
    assert judged(in_sections(headings, (RIGHT[:3], [(1, 2, 3)], RIGHT[4:])))[0] == "unreadable"


@pytest.mark.parametrize("headings", [NUMBERED[0], UNNUMBERED])
@pytest.mark.parametrize("half", ["Move disk 1 to C", "Move disk 2 from C", "Move disk 1 from A to"])
@pytest.mark.parametrize("at", range(10))
def test_half_a_move_is_an_error_wherever_it_stands(headings, half, at):
    lines = in_sections(headings, thirds(RIGHT)).replace("\n\n", "\n").splitlines()
    lines.insert(at + 1, half)
    assert judged("\n".join([*lines, "All disks are now on C."]))[0] == "unreadable"


def test_half_a_move_is_an_error_above_the_first_heading_too():
    assert verify(THREE, "Move disk 1 to B\n" + in_sections(NUMBERED[0], thirds(RIGHT))).line == 1


def test_a_doubled_move_under_a_heading_is_illegal():
    headings = ("Step 1: Setup", "Step 2: The key", "Step 3: Finish")
    assert judged(in_sections(headings, (RIGHT[:3], [RIGHT[3]] * 2, RIGHT[4:])))[0] == "illegal"


@pytest.mark.parametrize("style", [ARROW, SENTENCE, "- Disk {d}: {F} → {T}"])
def test_the_number_of_a_heading_that_is_a_move_is_no_disk(style):
    headings = ("Phase 1: Clear the way", "Phase 2: Move the largest disk from A to C", "Phase 3: Rebuild")
    assert_solved(in_sections(headings, (RIGHT[:3], [], RIGHT[4:]), style))


@pytest.mark.parametrize(
    "headings",
    [
        ("Part 1: Source to spare", "Part 2: Source to target", "Part 3: Spare to target"),
        ("Phase 1 - clear", "Phase 2 - 1 move", "Phase 3 - rebuild"),
        ("stage 1/3", "stage 2/3", "stage 3/3"),
    ],
)
@pytest.mark.parametrize("style", [ARROW, SENTENCE])
def test_a_heading_may_read_as_a_move(headings, style):
    assert_solved(in_sections(headings, thirds(RIGHT), style))


def test_an_order_for_one_disk_does_not_head_two_moves():
    verdict = verify(THREE, in_sections(NUMBERED[0], (RIGHT[:3], RIGHT[4:6], RIGHT[6:])))
    assert (verdict.status, verdict.line) == ("unreadable", 6)


def test_the_headings_are_named_among_the_lines_that_were_passed_over():
    passed_over = verify(THREE, in_sections(NUMBERED[0], thirds(RIGHT))).read_as.passed_over
    assert passed_over == [(1, 1), (6, 6), (9, 9)]


@pytest.mark.parametrize("steps", ["{n}. " + ARROW, "Step {n}: " + SENTENCE, "{n}/7 {F} {T}"])
@pytest.mark.parametrize("extra", ["B -> C", "C to A", "Move from B to A"])
def test_an_extra_move_above_step_1_is_not_passed_over(steps, extra):
    verdict = verify(THREE, f"{extra}\n{spelt(steps)}")
    assert verdict.status in ("illegal", "unreadable")
    assert verdict.line == 1


def test_a_detour_may_start_above_step_1():
    verdict = verify(THREE, "A -> B\n" + written("{n}. " + ARROW, [(2, 3, 1), *RIGHT[1:]]))
    assert (verdict.status, verdict.moves) == ("solved", 8)


@pytest.mark.parametrize("above", ["A -> C", "3 2", "2-3", "A -> B\nA -> C\nB -> C"])
def test_the_task_the_input_or_an_overview_may_still_stand_there(above):
    assert_solved(f"{above}\n{spelt('{n}. ' + ARROW)}")


@pytest.mark.parametrize("cuts", [(0, 4, 7, 11, 15), (0, 4, 6, 9, 13, 15), (0, 8, 12, 15)])
@pytest.mark.parametrize("style", [ARROW, "{f}-{t}"])
def test_a_groups_first_move_may_stand_beside_its_label(cuts, style):
    groups = (written(style, optimal(4)[start:end]) for start, end in pairwise(cuts))
    assert_solved("\n".join(f"Step {n}: {group}" for n, group in enumerate(groups, 1)), disks=4)


@pytest.mark.parametrize(
    "last",
    [
        "Step 3: Move 2 disks to C. C -> A",
        "Step 3: Rebuild. 1. C -> A",
        "Step 3: Move disk 2 from B to C",
        "Step 3: Disk 1 to C",
        "Step 3: Disk 1 on C",
        "Step 3: B ->",
        "Step 3: B",
    ],
)
def test_a_heading_hides_no_move_and_no_half_of_one(last):
    assert judged(in_sections((*NUMBERED[0][:2], last), thirds(RIGHT)))[0] in ("illegal", "unreadable")


@pytest.mark.parametrize(
    "middle",
    ["Move disk 2 from A to C", "Move disk 3 to B: the key move", "Disk 2: A -> C", "A -> C (disk 2)"],
)
@pytest.mark.parametrize("style", [ARROW, SENTENCE])
def test_a_line_about_another_move_is_not_its_heading(middle, style):
    headings = ("Step 1: Clear the way", f"Step 2: {middle}", "Step 3: Rebuild")
    assert judged(in_sections(headings, thirds(RIGHT), style))[0] in ("illegal", "unreadable")


def test_what_may_be_one_more_move_is_not_passed_over():
    log = in_sections(("Phase 1: A to B", "Phase 2: A to C", "Phase 3: B to C"), thirds(RIGHT))
    assert_solved(log)
    assert judged(f"{log}\nPhase 4: Move disk 1 to A")[0] == "unreadable"
    assert judged(f"{log}\nPhase 3: B to C")[0] in ("illegal", "unreadable")


def test_a_move_after_a_plan_on_its_line_is_not_dropped():
    verdict = verify(
        THREE, written(ARROW, RIGHT[:4]) + "\nPhase 3: Move 2 disks to C. B -> A\nB -> C\nA -> C"
    )
    assert (verdict.status, verdict.line) == ("unreadable", 5)


def test_a_summary_may_repeat_the_headings():
    headings = ["Phase 1: A to B", "Phase 2: A to C", "Phase 3: B to C"]
    lines = spelt("{n}. " + ARROW).splitlines()
    sections = (
        line for heading, group in zip(headings, thirds(lines), strict=True) for line in (heading, *group)
    )
    assert_solved("\n".join([*sections, "", "Summary:", *headings]))


def test_an_example_above_the_plans_makes_no_log_illegal():
    log = "For example, A -> B moves the top disk.\n\n" + in_sections(UNNUMBERED, thirds(RIGHT))
    assert judged(log)[0] in ("solved", "unreadable")


def test_a_first_move_in_another_language_is_not_taken_for_a_heading():
    first, *rest = spelt("{n}. Scheibe {d} von {f} nach {t}").splitlines()
    lines = [
        first.replace("1.", "Teil 1:", 1),
        *rest[:2],
        "Teil 2: Mitte",
        rest[2],
        "Teil 3: Ende",
        *rest[3:],
    ]
    assert judged("\n".join(lines))[0] in ("solved", "unreadable")


@pytest.mark.parametrize("half", ["1. A ->", "1. A to", "Move disk 3 from A to"])
def test_half_a_move_between_plans_is_not_the_next_moves_heading(half):
    log = in_sections((UNNUMBERED[0], half, UNNUMBERED[2]), thirds(RIGHT))
    assert judged(log)[0] == "unreadable"


@pytest.mark.parametrize("middle", ["Scheibe 2 von A nach C", "Scheibe 2 von A nach"])
def test_nor_is_another_move_in_the_logs_own_words(middle):
    style = "Scheibe {d} von {F} nach {T}"
    assert_solved(in_sections(("Teil 1: Anfang", "Teil 2: Mitte", "Teil 3: Ende"), thirds(RIGHT), style))
    log = in_sections(("Teil 1: Anfang", f"Teil 2: {middle}", "Teil 3: Ende"), thirds(RIGHT), style)
    assert judged(log)[0] in ("illegal", "unreadable")


@pytest.mark.parametrize("label", ["Phase {}: ", "Round {} ", "Part {} - "])
@pytest.mark.parametrize("style", [ARROW, "{F} {T}", "({F}, {T})"])
@pytest.mark.parametrize("moves", [RIGHT, RIGHT[:-1], [*RIGHT[:4], *RIGHT[5:], RIGHT[4]]])
def test_the_number_of_a_heading_beside_its_first_move_is_no_disk(label, style, moves):
    groups = (moves[:3], moves[3:4], moves[4:])
    log = "\n".join(label.format(number) + written(style, group) for number, group in enumerate(groups, 1))
    assert judged(log) == judged(written(style, moves))


@pytest.mark.parametrize("style", [ARROW, "({f}, {t})", SENTENCE])
def test_a_heading_may_give_only_its_number_of_disks(style):
    assert_solved(in_sections(("1) n = 2", "2) n = 1", "3) n = 2"), thirds(RIGHT), style))


@pytest.mark.parametrize("style", ["Move {} from {} to {}", "{} {} -> {}"])
def test_numbers_with_no_headings_word_are_still_disks(style):
    lines = spelt(ARROW).split("\n")
    for disk, at in enumerate((0, 1, 6), 1):
        lines[at] = style.format(disk, *lines[at].split(" -> "))
    assert verify(THREE, "\n".join(lines)).at == 7


def test_such_a_heading_belongs_to_its_series():
    assert_solved(
        in_sections(("1. A to B", "2. n = 1", "3. Continue"), thirds(RIGHT), "Move from {F} to {T}")
    )

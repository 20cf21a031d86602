"""A reply may give each phase one line, with a label and then the phase's moves."""

import pytest

from games.hanoi import verify
from tests.hanoi.spelling import optimal, written
from tests.hanoi.test_reader_sections import ARROW, RIGHT, judged, thirds
from tests.hanoi.test_reader_shapes import THREE, assert_solved

LABELS = [
    ("Phase 1 (clear the top two disks)", "Phase 2 (largest disk)", "Phase 3 (rebuild)"),
    ("First, get the small disks out of the way", "Next, move the big one", "Finally, put them back on top"),
    ("Phase 1: Move 2 disks to B", "Phase 2: Move disk 3", "Phase 3: Move 2 disks to C"),
    ("1. Move disks 1 and 2 to B", "2. Move disk 3 to C", "3. Move disks 1 and 2 to C"),
    ("- Small disks (A → B)", "- Disk 3 (A → C)", "- Small disks (B → C)"),
    ("Fase 1, dos discos a B", "Fase 2, el mayor a C", "Fase 3, dos discos a C"),
]


def in_groups(labels, groups, style=ARROW, end=""):
    return "\n".join(
        f"{label}: {', '.join(written(style, moves).splitlines())}{end}"
        for label, moves in zip(labels, groups, strict=True)
    )


@pytest.mark.parametrize("labels", LABELS)
@pytest.mark.parametrize("style", [ARROW, "{F} to {T}", "disk {d} {F}→{T}", "({F}, {T})", "{F} nach {T}"])
@pytest.mark.parametrize("end", ["", ".", " — the disks are now on B."])
def test_the_labels_are_passed_over(labels, style, end):
    assert_solved(in_groups(labels, thirds(RIGHT), style, end))


@pytest.mark.parametrize("labels", LABELS)
@pytest.mark.parametrize("end", ["", "."])
def test_so_are_those_before_glued_pairs(labels, end):
    assert_solved(in_groups(labels, thirds(RIGHT), "{F}{T}", end))


def test_the_task_and_counts_may_stand_round_the_moves():
    first, middle, last = in_groups(LABELS[1], thirds(optimal(4))).splitlines()
    log = f"Here is how to move 4 disks from A to C.\n{first} (7 moves)\n{middle}\n{last} (7 moves)\nTotal: 15 moves"
    assert_solved(log, disks=4)


@pytest.mark.parametrize("labels", LABELS[:3])
@pytest.mark.parametrize("at", range(7))
def test_a_wrong_move_gets_the_plain_logs_verdict(labels, at):
    source, target, disk = RIGHT[at]
    moves = [*RIGHT[:at], (source, 6 - source - target, disk), *RIGHT[at + 1 :]]
    assert judged(in_groups(labels, thirds(moves))) == judged(written(ARROW, moves))


@pytest.mark.parametrize(
    "middle",
    [
        "Move disk 2: A -> C",
        "The key move: A -> ; A -> C",
        "B -> A, then: A -> C",
        "Move disk 3 to B: A -> C",
    ],
)
def test_a_label_hides_no_wrong_disk_and_no_move(middle):
    first, _, last = in_groups(LABELS[2], thirds(RIGHT)).splitlines()
    assert judged(f"{first}\n{middle}\n{last}")[0] in ("illegal", "unreadable")


@pytest.mark.parametrize("above", ["", "Full solution:\n"])
def test_an_overview_is_not_played_as_well_as_the_solution(above):
    labels = ("Phase 1: Move 2 disks to B", "Phase 2: Move disk 3 to C", "Phase 3: Move 2 disks to C")
    assert_solved(f"{in_groups(labels, thirds(RIGHT))}\n\n{above}{written(ARROW, RIGHT)}")


@pytest.mark.parametrize(
    "frame", ["<think>Easy.</think>{}", "<answer>\n{}</answer>", "Answer: {}", "{} # done", "{} // done\n"]
)
@pytest.mark.parametrize("style", [ARROW, "disk {d} from {F} to {T}", "{f}-{t}"])
def test_a_mark_or_a_comment_may_share_such_a_line(frame, style):
    assert_solved(frame.format(in_groups(LABELS[0], thirds(RIGHT), style)))


def test_the_middle_move_may_stand_in_the_last_label():
    labels = ("Move two disks to B", "Move disk 3 (A, C), then two disks to C")
    assert_solved(in_groups(labels, (RIGHT[:3], RIGHT[4:]), "({F}, {T})"))


def test_one_small_disk_is_no_label_of_several_moves():
    assert judged(in_groups(("Disk 1", "Disk 3", "Disk 2"), thirds(RIGHT)))[0] == "illegal"


@pytest.mark.parametrize("end", [" très bien", ", done", " 🎉 完了"])
def test_moves_that_were_taken_for_a_plan_make_no_log_illegal(end):
    verdict = verify(THREE, in_groups(LABELS[0], thirds(RIGHT)).replace("\n", f"{end}\n", 1))
    assert (verdict.status, verdict.line) == ("unreadable", 1)


def test_an_example_for_fewer_disks_leaves_a_wrong_solution_illegal():
    example = "With two disks it goes like this: A -> B, A -> C, B -> C\n\n"
    assert judged(example + written(ARROW, [RIGHT[0], *RIGHT[:1], *RIGHT[2:]]))[0] == "illegal"

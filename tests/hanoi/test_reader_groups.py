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
FORMS = [
    "{label} ({moves})",
    "{label}: [{moves}]",
    "{label} — {moves}",
    "**{label}.** {moves}",
    "* {label}: `{moves}` ({count} moves)",
    "| {number} | {label} | {moves} |",
    "| {label} | {moves} | {count} |",
]
STAGES = ("Park the two small disks on B", "Move the largest one", "Stack the small disks on C")
STYLES = ["{F} → {T}", "{d}: {F}→{T}", "Disk {d}: {F} → {T}", "disco {d} de {F} a {T}"]


def in_form(form, groups, style=ARROW, labels=STAGES):
    return "\n".join(
        form.format(
            number=number, label=label, moves=", ".join(written(style, moves).splitlines()), count=len(moves)
        )
        for number, (label, moves) in enumerate(zip(labels, groups, strict=True), 1)
    )


def in_groups(labels, groups, style=ARROW, end=""):
    return in_form("{label}: {moves}" + end, groups, style, labels)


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


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("disks", [3, 4])
def test_the_moves_may_follow_a_bracket_a_dash_or_a_cell(form, style, disks):
    assert_solved(in_form(form, thirds(optimal(disks)), style), disks)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("at", range(7))
def test_a_wrong_move_in_any_form_gets_the_plain_logs_verdict(form, style, at):
    source, target, disk = RIGHT[at]
    moves = [*RIGHT[:at], (source, 6 - source - target, disk), *RIGHT[at + 1 :]]
    assert judged(in_form(form, thirds(moves), style)) == judged(written(style, moves))


def test_a_table_of_phases_may_have_a_header_ranges_and_a_total():
    rows = in_form(
        "| {label} | {moves} | {count} |", thirds(RIGHT), labels=("Clear | 1–3", "Shift | 4", "Build | 5–7")
    )
    assert_solved(f"| Phase | Steps | Moves | Count |\n|--|--|--|--|\n{rows}\n| Total | | | 7 |")


def test_a_label_that_ends_in_moves_marks_no_answer():
    assert_solved(
        in_form(FORMS[1], thirds(RIGHT), labels=("First three moves", "Middle move", "Last three moves"))
    )


@pytest.mark.parametrize("style", [ARROW, "{f} to {t}"])
def test_a_range_of_steps_with_a_remark_is_no_move(style):
    labels = ("Moves 1–3 (clearing)", "Move 4 (largest disk)", "Moves 5–7 (restacking)")
    assert_solved(in_groups(labels, thirds(RIGHT), style))


def test_moves_with_no_commas_that_were_taken_for_a_plan_make_no_log_illegal():
    verdict = verify(THREE, in_groups(LABELS[0], thirds(RIGHT), "({F}→{T})").replace("), ", ") "))
    assert (verdict.status, verdict.line) == ("unreadable", 1)


def test_a_label_may_name_the_largest_disk_of_its_group():
    moves, labels = optimal(4), [f"Round {5 - disk} (places disk {disk})" for disk in (4, 3, 2, 1)]
    assert_solved(in_groups(labels, (moves[:8], moves[8:12], moves[12:14], moves[14:])), disks=4)


@pytest.mark.parametrize("labels", LABELS)
@pytest.mark.parametrize("again", ["{}", "Full sequence: {}"])
def test_moves_that_are_told_again_below_count_once(labels, again):
    phases, moves = in_groups(labels, thirds(RIGHT)), ", ".join(written(ARROW, RIGHT).splitlines())
    log = f"{phases}\n\n{again.format(moves)}"
    assert_solved(log)
    assert verify(THREE, log).read_as.passed_over == [(1, 3)]
    assert judged(f"{log}, B -> A")[0] == "illegal"


@pytest.mark.parametrize(
    ("style", "half"), [(ARROW, "C -> "), ("{f} nach {t}", "3 nach"), ("({F}, {T})", "(C, ")]
)
@pytest.mark.parametrize("line", [1, 2, 3])
def test_half_a_move_is_an_error(style, half, line):
    lines = in_groups(LABELS[0], thirds(RIGHT), style).splitlines()
    lines[line - 1] += f", {half} — done!"
    verdict = verify(THREE, "\n".join(lines))
    assert (verdict.status, verdict.line) == ("unreadable", line)


def test_the_route_in_a_label_does_not_stand_for_a_dropped_move():
    labels = ("Top disks (A → B)", "Bottom disk (A → C)", "Top disks (B → C)")
    assert judged(in_groups(labels, (RIGHT[:3], [], RIGHT[4:])))[0] != "solved"


@pytest.mark.parametrize("end", [",", " = 63 Züge", ". That moves all 6 disks from A to C."])
def test_a_long_list_that_is_no_phase_is_still_read(end):
    assert_solved(
        f"Here are the moves: {', '.join(written('{F}->{T}', optimal(6)).splitlines())}{end}", disks=6
    )


def test_right_phases_hide_no_wrong_list_below():
    phases = in_groups(("Fase 1", "Fase 2", "Fase 3"), thirds(RIGHT), STYLES[3])
    wrong = written("Mover el disco {d} de {F} a {T}", [*RIGHT[:5], (2, 1, 2), RIGHT[6]])
    assert judged(f"{phases}\n\nSecuencia completa:\n{wrong}")[0] != "solved"


def test_a_cell_before_the_moves_hides_no_move():
    labels = (STAGES[0], f"{STAGES[1]} | C nach A", STAGES[2])
    assert judged(in_form(FORMS[5], thirds(RIGHT), "{F} nach {T}", labels))[0] != "solved"


def test_a_sentence_that_moves_a_disk_is_no_label():
    labels = (*STAGES[:2], "Move disk 3 to A")
    assert judged(in_form("{label}. {moves}", thirds(RIGHT), labels=labels))[0] != "solved"


def test_moves_that_are_told_again_without_disks_hide_no_wrong_disk():
    phases = in_groups(LABELS[0], thirds([(1, 3, 2), *RIGHT[1:]]), "disk {d} from {F} to {T}")
    assert judged(f"{phases}\n\nCompact: AC AB CB AC BA BC AC")[0] != "solved"


def test_a_remark_about_several_disks_makes_no_phase_illegal():
    log = "I. 1→3, 1→2, 3→2 (two disks now on peg 2)\nII. 1→3\nIII. 2→1, 2→3, 1→3"
    assert judged(log)[0] == "unreadable"

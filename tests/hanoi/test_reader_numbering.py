"""Steps that were numbered carelessly change no move, and a move with no number is still played."""

import pytest

from games.hanoi import Puzzle, verify
from tests.hanoi.edited import NUMBERED, UNNUMBERED, numbered
from tests.hanoi.spelling import optimal, spelt, written
from tests.hanoi.test_reader_borders import with_line
from tests.hanoi.test_reader_shapes import SENTENCE, THREE, assert_solved, outcome

STEP = "{n}. " + SENTENCE
SOLUTION = optimal(3)


def with_steps(style, steps, moves=SOLUTION):
    return "\n".join(written(numbered(style, step), [move]) for step, move in zip(steps, moves, strict=True))


@pytest.mark.parametrize("style", UNNUMBERED)
def test_the_largest_disks_move_may_have_no_number(style):
    steps = written(STEP, SOLUTION[:3] + SOLUTION[4:]).split("\n")
    assert_solved("\n".join([*steps[:3], written(style, SOLUTION[3:4]), *steps[3:]]))


@pytest.mark.parametrize("style", UNNUMBERED)
@pytest.mark.parametrize("at", [2, 3, 4])
def test_the_numbering_may_start_after_some_moves(style, at):
    assert_solved(f"{written(style, SOLUTION[:at])}\n{written(STEP, SOLUTION[at:])}")


@pytest.mark.parametrize("style", NUMBERED)
@pytest.mark.parametrize(
    ("at", "detour"), [(0, "disk 1 A to C\ndisk 1 C to A"), (3, "2 1\n1 2"), (3, "B to C\nC to B")]
)
def test_a_detour_with_no_numbers_is_counted(style, at, detour):
    assert outcome(with_line(style, at, detour))[:2] == ("solved", 9)


@pytest.mark.parametrize("style", NUMBERED)
@pytest.mark.parametrize("extra", ["Disk 1: B -> A", "Move disk 1 from B to A"])
@pytest.mark.parametrize("at", [0, 1])
def test_an_illegal_move_with_no_number_is_played(style, extra, at):
    assert outcome(with_line(style, at, extra))[2:] == ("empty_tower", at + 1)


@pytest.mark.parametrize("style", ["{n}. {F} -> {T}", "Step {n}: " + SENTENCE, "{n},{d},{F},{T}"])
@pytest.mark.parametrize("disks", [3, 4])
@pytest.mark.parametrize(
    "above",
    [
        "From A to C",
        "1 3",
        "[2, 1]",
        "1 2 3",
        "3 3",
        "1/2",
        "12:30",
        "Example: B -> A",
        "B to A\n",
    ],
)
def test_the_task_or_figures_above_the_steps_are_no_move(style, disks, above):
    assert_solved(f"{above}\n{spelt(style, disks)}", disks)


@pytest.mark.parametrize("line", ["B -> A", "spare source", "Now from B to C.", "(2, 2, 1)", "[2, 1]"])
def test_a_line_with_no_disk_between_the_steps_of_a_solution_may_be_no_move(line):
    verdict = verify(THREE, with_line(STEP, 1, line))
    assert (verdict.status, verdict.line) == ("unreadable", 2)


@pytest.mark.parametrize("style", ["{n} {f} {t}", "Move {n}: {F} -> {T}"])
def test_four_bare_steps_after_other_moves_are_no_disks(style):
    assert_solved(f"{written(SENTENCE, SOLUTION[:3])}\n{written(style, SOLUTION[3:])}")


def test_the_first_move_alone_may_have_no_number_if_it_names_its_disk():
    assert_solved(f"{written(SENTENCE, SOLUTION[:1])}\n{written(STEP, SOLUTION[1:])}")


@pytest.mark.parametrize(
    "task",
    [
        "Move from A to C",
        "From A to C",
        "**A → C**",
        "--- A to C ---",
        "─── A → C ───",
        "🎯 A → C",
        r"\textbf{A to C}",
        "<b>A to C</b>",
        "(from A to C)",
        "src=A dst=C",
    ],
)
@pytest.mark.parametrize("gap", ["\n", "\n\nSteps:\n"])
def test_the_task_does_not_stand_in_for_a_missing_first_step(task, gap):
    log = f"{task}{gap}{written('{n}. {F} → {T}', SOLUTION[1:])}"
    assert outcome(log)[0] in ("illegal", "unreadable")


@pytest.mark.parametrize("echo", ["3 4", "4 3", "1 2 3 4"])
def test_the_input_above_steps_on_a_wide_board_is_no_move(echo):
    log = f"{echo}\n1. A → B\n2. A → C\n3. A → D\n4. C → D\n5. B → D"
    assert outcome(log, Puzzle.from_config({"disks": 3, "towers": 4}))[:2] == ("solved", 5)


@pytest.mark.parametrize(
    "status", ["Moves: {n}", "Moves left: {m}", "{m} moves left", "Moves: {n} | Minimum: 7"]
)
def test_a_status_after_each_move_is_no_count(status):
    lines = (
        f"{move}\n{status.format(n=n, m=7 - n)}" for n, move in enumerate(spelt("{F} -> {T}").split("\n"), 1)
    )
    assert_solved("\n".join(lines))


@pytest.mark.parametrize("above", ["3\n1 3 2", "3 1 2 3", "Plan:\n- A → B\n- A → C\n- B → C"])
def test_the_input_or_an_overview_above_the_steps_is_no_move(above):
    assert_solved(f"{above}\n{spelt(STEP)}")


def test_a_heading_of_the_first_step_is_no_move():
    assert_solved("A -> B\n" + spelt(STEP, 4), 4)


def test_the_task_above_steps_that_count_their_towers_from_0_is_no_move():
    assert_solved("B -> C\n" + spelt("{n}. {g} -> {u}"))


def test_a_plan_between_the_steps_is_no_move():
    assert_solved(with_line(STEP, 4, "Move 2 disks from B to C"))


@pytest.mark.parametrize("style", NUMBERED)
@pytest.mark.parametrize("steps", ["1231234", "1234123", "1235678", "1233456", "1234667"])
def test_steps_that_skip_repeat_or_start_again_are_no_disks(style, steps):
    assert_solved(with_steps(style, steps))


@pytest.mark.parametrize("style", ["{n} {f} {t}", "Move {n}: {F} -> {T}", "{f} {t} {n}"])
@pytest.mark.parametrize("at", range(1, 7))
def test_a_lost_line_gets_the_plain_logs_verdict(style, at):
    moves, steps = SOLUTION[:at] + SOLUTION[at + 1 :], [step for step in range(1, 8) if step != at + 1]
    assert outcome(with_steps(style, steps, moves)) == outcome(written("{f} {t}", moves))


def test_disks_that_rise_on_a_wide_board_are_still_checked():
    puzzle = Puzzle.from_config({"disks": 4, "towers": 5})
    log = "1 1 2\n2 1 3\n3 1 4\n4 1 5\n3 4 5\n2 3 5\n{} 2 5"
    assert verify(puzzle, log.format(1)).status == "solved"
    assert verify(puzzle, log.format(3)).code == "wrong_disk"
    assert verify(puzzle, "1 1 2\n2 1 3\n3 1 5\n4 3 5\n1 2 5").code == "wrong_disk"


def test_disks_that_rise_between_moves_of_another_style_are_still_checked():
    assert outcome("1 1 3\n2 1 2\n1 3 2\nA to C\nB to A\n2 2 3\n3 1 3")[2:] == ("wrong_disk", 7)


def test_a_heading_does_not_excuse_a_wrong_move_where_none_is_missing():
    log = with_line("{F} -> {T}", 5, "Phase 2").replace("B -> A", "B -> C")
    assert outcome(log, THREE)[2:] == ("larger_on_smaller", 6)


@pytest.mark.parametrize("first", ["A -> B", "1 2"])
def test_a_first_move_with_no_step_is_played_if_it_cannot_be_the_task(first):
    assert_solved(f"{first}\n{written(STEP, optimal(4)[1:])}", 4)


@pytest.mark.parametrize("style", ["<{n}> 把{d}从{F}移到{T}", "Mover de {f} a {t} <{n}>"])
def test_steps_of_several_digits_in_angle_brackets(style):
    assert_solved(spelt(style, 7), 7)


@pytest.mark.parametrize("other", ["{F}{T}", "{f} -> {t}", "Disk {d} - {F} to {T}"])
def test_an_illegal_detour_between_two_steps_is_illegal(other):
    lines = spelt(STEP).split("\n")
    lines.insert(3, written(other, [(2, 3, 1), (1, 2, 1)]))
    verdict = verify(THREE, "\n".join(lines))
    assert (verdict.status, verdict.line) == ("illegal", 5)


@pytest.mark.parametrize("first", ["C <- A", "Move 1 to 3 from 1", "Move 1 disk from A to C"])
def test_a_first_move_that_may_be_the_task_makes_no_log_illegal(first):
    verdict = verify(THREE, f"{first}\n\n{written('{n}. {f}-{t}', SOLUTION[1:])}")
    assert (verdict.status, verdict.line) == ("unreadable", 1)


@pytest.mark.parametrize(
    "style", ["{F} -> {T}", "{f} {t}", "{F}{T}", "- {F} to {T}", "Move 1 disk from {F} to {T}"]
)
@pytest.mark.parametrize("disks", [3, 5])
def test_a_first_move_directly_above_the_steps_is_played(style, disks):
    first, *rest = optimal(disks)
    assert_solved(f"{written(style, [first])}\n{written('{n}. {F} -> {T}', rest)}", disks)


@pytest.mark.parametrize("disks", [3, 4])
def test_the_task_directly_above_steps_that_lack_their_last_is_no_move(disks):
    log = f"A -> C\n{written('{n}. {F} -> {T}', optimal(disks)[:-1])}"
    assert outcome(log, Puzzle.from_config({"disks": disks}))[:2] == ("unfinished", 2**disks - 2)


def test_the_task_directly_above_six_steps_that_open_in_another_way_is_no_move():
    assert outcome("A -> C\n1. AB\n2. AC\n3. BA\n4. AB\n5. BA\n6. AC", Puzzle.from_config({"disks": 2}))[
        :2
    ] == ("solved", 6)


def test_the_moves_above_seven_steps_are_played_if_they_lead_into_them():
    moves = optimal(5)
    assert_solved(f"{written('{F} {T}', moves[:-7])}\n{written(STEP, moves[-7:])}", 5)


def test_the_task_and_a_recap_round_seven_steps_are_no_more_moves():
    assert_solved(f"A -> C\n{spelt(STEP)}\n\n{spelt('{F} to {T}')}")


@pytest.mark.parametrize(
    ("steps", "style"),
    [(2, "{n}: {f} {t}"), (2, "{n} - {F} -> {T}"), (1, "{n} {d} {f} {t}"), (2, "{n} {d} {f} {t}")],
)
def test_the_last_steps_after_moves_in_another_style_make_no_log_illegal(steps, style):
    log = f"{written(SENTENCE, SOLUTION[:-steps])}\n{written(style, SOLUTION[-steps:])}"
    assert outcome(log)[0] == "unreadable"


@pytest.mark.parametrize(
    ("at", "pair"), [(1, "   - A -> B\n   - C -> B"), (1, "A -> B\nC -> B"), (3, "**A -> C**\n**B -> C**")]
)
def test_two_lines_that_announce_later_steps_make_no_log_illegal(at, pair):
    lines = spelt("{n}. {F} -> {T}").split("\n")
    lines.insert(at, pair)
    assert outcome("\n".join(lines))[0] == "unreadable"


def test_a_mistyped_step_in_a_list_takes_no_later_steps_with_it():
    log = ", ".join(spelt("Step {n}: " + SENTENCE).split("\n")).replace("2 from B", "2 fro mB")
    assert outcome(log)[0] == "unreadable"


def test_an_empty_last_step_is_no_count_where_the_steps_start_at_zero():
    assert outcome(written("{m} {F} {T}", SOLUTION[:-1]) + "\n6 ")[0] == "unreadable"


def test_a_move_of_disk_one_above_the_steps_is_not_the_task():
    steps = "1) A -> C\n2) C -> B\n3) A -> C\n4) B -> A\n5) B -> C\n6) A -> C"
    verdict = verify(THREE, f"Move disk 1 from A to C\n{steps}")
    assert (verdict.status, verdict.at, verdict.line) == ("illegal", 2, 2)

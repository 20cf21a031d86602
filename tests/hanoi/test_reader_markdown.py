"""The headings, tables and emoji of a reply, as Markdown or as copied from its page."""

from itertools import islice

import pytest

from games.hanoi import Puzzle, verify
from tests.hanoi.spelling import optimal, spelt, written
from tests.hanoi.test_reader_edges import positions
from tests.hanoi.test_reader_shapes import THREE, assert_solved, outcome


@pytest.mark.parametrize(
    ("style", "headings"),
    [
        (
            "{n}. Disco {d} da {F} a {T}",
            "Fase 1: due dischi da A a B|Fase 2: il più grande|Fase 3: due dischi da B a C",
        ),
        (
            "- Move disk {d} from {F} to {T}",
            "Step 1: Move two disks from A to B|Step 2: Move the largest disk from A to C|"
            "Step 3: Move two disks from B to C",
        ),
    ],
)
def test_the_headings_of_a_list_are_no_moves(style, headings):
    lines = spelt(style).split("\n")
    for at, heading in zip((0, 4, 6), headings.split("|"), strict=True):
        lines.insert(at, f"\n**{heading}**")
    assert_solved("\n".join(lines))


def test_a_heading_in_any_language_may_hold_its_move():
    assert_solved(spelt("#### Zet {n}: schijf {d} gaat van {F} naar {T}"))


def test_such_a_heading_is_a_comment_in_a_log_that_has_moves():
    assert_solved("## Teil 1: A nach B\n## Teil 2: A nach C\n## Teil 3: B nach C\n" + spelt("{F} nach {T}"))


def test_a_table_that_was_copied_from_a_page_may_end_in_its_positions():
    def table(moves):
        lines = written("{n}\tDisque {d} : {F} → {T}", moves).split("\n")
        rows = [
            "\t".join([line, *(", ".join(map(str, tower)) or "—" for tower in towers)])
            for line, towers in zip(lines, islice(positions(4, moves), 1, None), strict=True)
        ]
        return "\n".join(["Coup\tDéplacement\tTige A\tTige B\tTige C", *rows])

    four = Puzzle.from_config({"disks": 4})
    assert_solved(table(optimal(4)), 4)
    assert outcome(table([*optimal(4), (3, 1, 1), (3, 1, 2)]), four)[2:] == ("larger_on_smaller", 17)


def test_steps_may_be_numbered_with_emoji():
    moves = spelt("**{F} → {T}** (Disk {d})", 4).split("\n")
    steps = ["🔟" if n == 10 else "".join(f"{digit}\ufe0f\u20e3" for digit in str(n)) for n in range(1, 16)]
    log = "\n".join(map("{} {}".format, steps, moves))
    assert_solved(log, 4)


def test_a_drawing_of_two_disks_does_not_make_a_solution_illegal():
    rows = ["| | |\n2 1 |", "| | |\n| 1 2", "| | 1\n| | 2"]
    moves = spelt("Move disk {d} from {F} to {T}:", 2).split("\n")
    log = "\n".join(f"{move}\n{row}\nA    B    C" for move, row in zip(moves, rows, strict=True))
    assert verify(Puzzle.from_config({"disks": 2}), log).status in ("solved", "unreadable")


def test_the_counts_for_other_puzzles_are_not_the_logs():
    assert_solved(spelt("{F} -> {T}") + "\n\n2 disks: 3 moves\n4 disks: 15 moves")


def test_the_count_for_this_puzzle_is_checked_unless_it_is_an_optimum():
    assert verify(THREE, spelt("{F} -> {T}") + "\n3 disks: 8 moves").status == "unreadable"


@pytest.mark.parametrize("hashes", ["", "## "])
def test_a_last_step_that_has_a_word_for_its_number_is_not_passed_over(hashes):
    log = spelt(hashes + "Zug {n}: {F} nach {T}").replace("Zug 7", "Letzter Zug")
    verdict = verify(THREE, log)
    assert (verdict.status, verdict.line) == ("unreadable", 7)


def test_a_first_step_that_has_a_word_for_its_number_does_not_make_a_solution_illegal():
    verdict = verify(THREE, spelt("{n}. von {F} nach {T}").replace("1.", "Zuerst,"))
    assert (verdict.status, verdict.line) == ("unreadable", 1)


def test_a_bold_step_with_one_tower_is_no_heading():
    assert (
        verify(THREE, spelt("{n}. **{F} → {T}**") + "\n8. **Move disk 1 back to B**").status == "unreadable"
    )


@pytest.mark.parametrize(
    "row", ["{n}\t{F}\t{T}\t{d}\t\t", "| {n} | {F} | {T} | {d} | | |", "Player A\t{d}\t{f}\t{t}"]
)
def test_a_rows_last_cells_are_no_position_if_they_hold_its_disk(row):
    assert_solved(spelt(row))
    moves = optimal(3)
    moves[3] = (1, 3, 2)
    assert outcome(written(row, moves))[2:] == ("wrong_disk", 4)


def test_a_move_among_plans_is_no_heading_for_speaking_of_a_disk():
    lines = spelt("Move disk {d} from {F} to {T}").split("\n")
    lines[3:4] = ["Move the smallest disk from A to C", lines[3], "Move 2 disks from B to C:"]
    assert verify(THREE, "\n".join(["Move 2 disks from A to B:", *lines])).status != "solved"


@pytest.mark.parametrize("style", ["{n}\ufe0f\u20e3{f} → {t}", "{f}\ufe0f\u20e3{t}\ufe0f\u20e3"])
def test_an_emoji_digit_is_not_joined_to_a_tower(style):
    assert_solved(spelt(style))


@pytest.mark.parametrize("style", ["Mover el disco {d} de {F} a {T}", "von {F} nach {T}"])
def test_steps_may_be_lettered(style):
    assert_solved("\n".join(map("{}. {}".format, "abcdefg", spelt(style).split("\n"))))


def test_the_sign_of_an_ordinal_is_no_tower():
    assert_solved(spelt("{n}ª jogada - mova o disco {d} de {F} para {T}"))


@pytest.mark.parametrize(
    "sequence",
    [
        "Minimum: 1, 3, 7, 15",
        "Disks moved: 1, 2, 1, 3, 1, 2, 1",
        "**Pattern:** the disk numbers go 1, 2, 1, 3, 1, 2, 1, 4, ... like a ruler",
    ],
)
def test_the_puzzles_own_sequences_are_no_moves(sequence):
    assert_solved(f"{spelt('{F} -> {T}')}\n{sequence}")


def test_a_flat_list_that_opens_as_the_disks_do_keeps_those_moves():
    log = "moves = [ 1, 2, 1, 3, 1, 2, 1, 4,\n 1, 2, 1, 3, 1, 4, 3, 4, 2, 4 ]"
    assert verify(Puzzle.from_config({"disks": 3, "towers": 4}), log).status == "illegal"


@pytest.mark.parametrize("frame", ["{} ({})", "{}\n{}", "{}: {}"])
def test_a_tower_may_be_called_empty_in_any_language(frame):
    lines = spelt("Schijf {d} van {F} naar {T}").split("\n")
    drawn = (
        ", ".join(
            f"{name} = {' '.join(map(str, tower)) or 'leeg'}"
            for name, tower in zip("ABC", towers, strict=True)
        )
        for towers in islice(positions(3, optimal(3)), 1, None)
    )
    assert_solved("\n".join(map(frame.format, lines, drawn)))

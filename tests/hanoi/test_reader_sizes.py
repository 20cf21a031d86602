"""A style reads the same for one disk as for ten."""

import pytest

from games.hanoi import Puzzle, verify
from tests.hanoi.spelling import optimal, written
from tests.hanoi.test_reader_edges import positions
from tests.hanoi.test_reader_programs import RIGHT, assert_changes_no_verdict
from tests.hanoi.test_reader_shapes import THREE

SEVEN = Puzzle.from_config({"disks": 7})
TABLES = [
    ("| # | Move | Peg A | Peg B | Peg C |", "| 0 | Start |", "| {n} | Disk {d}: {F} → {T} |"),
    ("| Move # | Disk | Move | A | B | C |", "| 0 | Initial | — |", "| {n} | {d} | {F} → {T} |"),
    ("| Step | Disk | Source | Target | A | B | C |", "| 0 | (start) | — | — |", "| {n} | {d} | {F} | {T} |"),
    ("| Paso | Jugada | Torre A | Torre B | Torre C |", "| 0 | — |", "| {n} | Disco {d} de {F} a {T} |"),
]


def status(disks, log):
    return verify(Puzzle.from_config({"disks": disks}), log).status


def table(header, start, style, disks, moves):
    rows = [start, *written(style, moves).split("\n")]
    states = (
        [", ".join(map(str, own)) or "–" for own in towers] for towers in positions(disks, optimal(disks))
    )
    lines = (f"{row} {' | '.join(state)} |" for row, state in zip(rows, states, strict=False))
    return "\n".join([header, "|---" * (header.count("|") - 1) + "|", *lines])


@pytest.mark.parametrize("parts", TABLES)
@pytest.mark.parametrize("disks", [2, 3, 7, 10])
def test_a_table_of_positions_may_open_with_the_start(parts, disks):
    assert status(disks, table(*parts, disks, optimal(disks))) == "solved"


@pytest.mark.parametrize("parts", TABLES)
def test_that_row_changes_no_verdict(parts):
    assert_changes_no_verdict("{d} {f} {t}", lambda moves: table(*parts, 3, moves))


def test_a_first_row_with_a_move_is_played_though_it_shows_the_start():
    header, _, style = TABLES[0]
    assert status(3, table(header, "| 0 | Disk 1: C → A |", style, 3, RIGHT)) != "solved"


@pytest.mark.parametrize("first", ["| 1 | 1 | 3 |", "| move | 1 | 1 | 3 |"])
def test_a_first_move_above_the_rule_is_no_header(first):
    rule = "|---" * (first.count("|") - 1) + "|"
    style = first.replace("1 | 1 | 3", "{d} | {f} | {t}")
    verdict = verify(THREE, f"{first}\n{rule}\n{written(style, RIGHT[1:])}")
    assert verdict.status == "solved"


@pytest.mark.parametrize("opening", ["**Moves (A → C)**", "Let D1 be the smallest disk, on pegs P1, P2, P3."])
@pytest.mark.parametrize("disks", [3, 7, 10])
def test_nothing_above_a_long_numbered_list_is_played(opening, disks):
    moves = written("{n}. Disk {d}: {F} → {T}", optimal(disks))
    assert status(disks, f"{opening}\n\n{moves}\n\n{2**disks - 1} moves from A to C") == "solved"


@pytest.mark.parametrize("at", [1, 2, 120, 128])
@pytest.mark.parametrize("more", ["B -> A", "Then put disk 1 back from B to A quickly"])
def test_a_long_numbered_list_hides_no_move(at, more):
    lines = ["", *written("{n}. Disk {d}: {F} → {T}", optimal(7)).split("\n")]
    lines.insert(at, more)
    assert verify(SEVEN, "\n".join(["The moves:", *lines])).status != "solved"


def test_nor_a_later_step_in_other_words():
    log = f"The moves:\n\n{written('Step {n}: disk {d} from {F} to {T}', optimal(7))}"
    assert verify(SEVEN, f"{log}\nStep 128: C A done").status == "unreadable"


@pytest.mark.parametrize(
    "style",
    [
        "Přenes kotouč číslo {d} z tyčky {F} na tyčku {T}",
        "**Passo {n}** – anello {d} dal perno {f} al perno {t}",
        "Kaç disk olsun (en az: 2): 3\n{F} direğindeki {d} numaralı halkayı {T} direğine koy",
    ],
)
def test_too_few_sentences_to_show_their_towers_are_not_called_illegal(style):
    assert status(3, written(style, RIGHT[: 1 if "\n" in style else 2])) == "unreadable"


@pytest.mark.parametrize(
    "log",
    [
        "Llevar disco 1 de A a C\nLlevar disco 2 de A a C",
        "Pegs are named A, B and C here.\n1-3\n1-3",
        "Here is what I tried for 3 disks and 3 pegs:\nB to C",
    ],
)
def test_but_a_short_log_that_is_clear_is(log):
    assert status(3, log) == "illegal"


@pytest.mark.parametrize("disks", [2, 3])
def test_a_games_questions_are_no_tables_header(disks):
    style = "Move from which tower?\n{F}\nMove to which tower?\n{T}"
    assert status(disks, written(style, optimal(disks))) == "solved"


def test_a_tower_0_in_the_first_row_is_no_step():
    header = "| From | To | Peg 0 | Peg 1 | Peg 2 |"
    assert status(3, table(header, "| 0 | 2 |", "| {g} | {u} |", 3, RIGHT[1:])) == "solved"


def test_rows_too_few_to_show_their_columns_are_not_played_whole():
    rows = "| 0 | 1 | 2 | 1 | – |\n| 0 | 2 | – | 1 | 2 |\n| 1 | 2 | – | – | 2, 1 |"
    assert status(2, f"| From | To | Peg 0 | Peg 1 | Peg 2 |\n|---|---|---|---|---|\n{rows}") == "unreadable"


@pytest.mark.parametrize("disks", [3, 4, 7])
def test_a_move_of_the_smallest_disk_above_a_gap_is_not_passed_over(disks):
    steps = written("{n}. Move disk {d} from {F} to {T}", optimal(disks))
    assert status(disks, f"Move disk 1 from B to C\n\n{steps}") != "solved"


def test_but_it_may_be_an_example():
    steps = written("{n}. Move disk {d} from {F} to {T}", RIGHT)
    assert status(3, f"Move disk 1 from A to B\n\n{steps}") == "unreadable"


def test_a_long_list_may_leave_its_first_move_unnumbered():
    assert status(7, f"A -> C\n\n{written('{n}. {F} -> {T}', optimal(7)[1:])}") == "solved"

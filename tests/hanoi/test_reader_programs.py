"""Whole runs of solvers and games, with what they print round each move."""

import pytest

from games.hanoi import Puzzle, verify
from tests.hanoi.spelling import optimal, spelt, written
from tests.hanoi.test_reader_edges import positions
from tests.hanoi.test_reader_shapes import SENTENCE, SPANISH, THREE, assert_solved, outcome

LONG_SPANISH = "Llevar disco {d} desde el poste {F} hasta el poste {T}"
RIGHT = optimal(3)
SOLUTIONS = [
    RIGHT,
    *([*RIGHT[:at], *RIGHT[at + 1 :]] for at in range(7)),
    *([*RIGHT[:at], (f, 6 - f - t, d), *RIGHT[at + 1 :]] for at, (f, t, d) in enumerate(RIGHT)),
    *([*RIGHT[:at], RIGHT[at + 1], RIGHT[at], *RIGHT[at + 2 :]] for at in range(6)),
]


def upright(disk, caption=""):
    def draw(towers):
        rows = ([disk(tower[up]) if up < len(tower) else "!" for tower in towers] for up in (2, 1, 0))
        return "\n".join("".join(cell.center(12) for cell in row) for row in rows) + caption

    return draw


def listed(line):
    return lambda towers: "\n".join(line(name, tower) for name, tower in zip("ABC", towers, strict=True))


def run(style, moves, draw):
    start, *states = map(draw, positions(3, RIGHT))
    lines = written(style, moves).split("\n")
    return "\n".join([start, *(f"{line}\n{state}" for line, state in zip(lines, states, strict=False))])


def assert_changes_no_verdict(style, dress):
    assert_solved(dress(RIGHT))
    for moves in SOLUTIONS:
        assert outcome(dress(moves)) == outcome(written(style, moves)), dress(moves)


@pytest.mark.parametrize(
    ("style", "draw"),
    [
        ("{f} to {t}", upright(lambda size: f"{str(size) * size}|{str(size) * size}")),
        ("> {F}{T}", upright(lambda size: f"{'%' * size}{size}{'%' * size}", "\n     A     B     C")),
        ("Your turn: {F} {T}", upright(lambda size: "=" * size, "\n     A     B     C")),
        (SPANISH, upright(lambda size: "*" * size, "\n     a     b     c")),
        (SPANISH, upright(lambda size: "*" * size, "\n --A--\t--B--\t--C--")),
        (SENTENCE, listed(lambda name, tower: f"Peg {name}: [{', '.join(f'Ring({d})' for d in tower)}]")),
        (SPANISH, listed(lambda name, tower: f"Poste {name}: {len(tower)} piezas -> {tower}")),
    ],
)
def test_a_drawing_changes_no_verdict(style, draw):
    assert_changes_no_verdict(style, lambda moves: run(style, moves, draw))


@pytest.mark.parametrize(("style", "caption"), [("{F}{T}", "A  B  C"), ("{F} -> {T}", "A-B-C")])
@pytest.mark.parametrize("more", ["3 1", "CA", "Total moves: 9"])
def test_a_caption_alone_hides_no_move_or_count(style, caption, more):
    log = run(style, RIGHT, upright(lambda size: "*" * size, f"\n{caption}"))
    assert_solved(log)
    assert verify(THREE, f"{log}\n{more}").status != "solved"


def test_a_base_case_in_other_words_is_no_drawing():
    def dress(moves):
        lines = (
            written(SPANISH if move[2] > 1 else "Llevar el disco {d} de {F} a {T}", [move]) for move in moves
        )
        return "".join(f"{line}\n| 1 |\n| 2 |\n| 3 |\n" for line in lines)

    assert_changes_no_verdict(SPANISH, dress)


@pytest.mark.parametrize("slip", ["B", "B A C", "B A x", "B -"])
def test_a_broken_move_among_a_games_drawings_is_an_error(slip):
    log = run("{F} {T}", RIGHT, upright(str, "\n  A  B  C"))
    verdict = verify(THREE, log.replace("\nB A\n", f"\n{slip}\n"))
    assert (verdict.status, verdict.line) == ("unreadable", 25)


@pytest.mark.parametrize(
    ("style", "frame"),
    [
        (LONG_SPANISH, "{}\n¡Hecho! Pasaron 3 discos desde el poste A hasta el poste C"),
        (LONG_SPANISH, "{}\nPasaron 3 discos desde el poste A hasta el poste C en 7 pasos."),
        (SPANISH, "{}\nPasaron 3 discos de A a C"),
        ("Mueve disco {d} del poste {f} al poste {t}", "{}\nPasaron 3 discos del poste 1 al poste 3"),
        ("{F} {T}", "(e.g. B A goes from B to A)\n{}"),
        (SENTENCE, "Shall I start?\ny\n{}\nAgain?\nn"),
        (SPANISH, "¿Empezar?\ns\n{}"),
        ("{F} -> {T}", "{}\nn=1: 1 moves\nn=5: 31 moves"),
        ("Next move (e.g. 'B A' goes from B to A): {F} {T}", "{}"),
    ],
)
def test_nor_do_prompts_and_closing_lines(style, frame):
    assert_changes_no_verdict(style, lambda moves: frame.format(written(style, moves)))


@pytest.mark.parametrize(
    "more",
    [
        "Llevar disco 3 desde el poste A hasta el poste C ya",
        "¡Hecho! Pasaron 3 discos desde el poste A hasta el poste C\nC -> B",
        "¡Hecho! Pasaron 2 discos desde el poste A hasta el poste C",
        "¡Hecho! Pasaron 3 discos desde el poste B hasta el poste C",
    ],
)
def test_a_closing_sentence_hides_no_move(more):
    assert verify(THREE, f"{spelt(LONG_SPANISH)}\n{more}").status != "solved"


@pytest.mark.parametrize(
    "more", ["Al final pasa el disco 3 de A a C", "Pasa el 3 de A a B", "Llevar 3 discos de A a C"]
)
def test_nor_does_it_hide_the_largest_disks_move(more):
    assert verify(THREE, f"{spelt(SPANISH)}\n{more}").status != "solved"


@pytest.mark.parametrize(
    "log",
    [
        spelt(SENTENCE) + "\nD",
        spelt("{F} -> {T}", names="XYZ") + "\nz",
        spelt("{F}{T}").replace("AB", "Next (e.g. AB)"),
        spelt("{F} {T}\n2 0 1") + "\n3 1",
        spelt("{F} {T}") + "\nC A B" * 3,
        run("{F} => {T}", RIGHT, listed(lambda name, tower: f"{name} -> {tower}")) + "\nC -> 1",
    ],
)
def test_what_may_be_a_move_is_not_passed_over(log):
    assert verify(THREE, log).status != "solved"


def test_input_that_reads_as_a_move_off_the_board_is_not_called_illegal():
    verdict = verify(THREE, f"[40, 25, 9]\n{written('Disk {d}: {f}-{t}', RIGHT[1:])}")
    assert (verdict.status, verdict.line) == ("unreadable", 1)


def test_a_count_with_an_optional_plural_is_checked():
    assert_solved(f"{spelt(SENTENCE)}\n7 move(s)")
    assert "says 8 moves" in verify(THREE, f"{spelt(SENTENCE)}\n8 move(s)").message


def test_each_move_may_be_a_heading():
    assert_changes_no_verdict(SENTENCE, lambda moves: written(f"### {SENTENCE}\nOK", moves))


def test_a_spare_tower_between_a_and_b():
    assert_changes_no_verdict(SENTENCE, lambda moves: written(SENTENCE, moves, names=["A", "Temp", "B"]))
    assert verify(THREE, spelt(SENTENCE, names=["B", "Temp", "A"])).status == "unreadable"


@pytest.mark.parametrize("widths", [(1, 3, 5), (10, 20, 30)])
def test_disks_that_are_named_by_their_width_are_not_called_wrong(widths):
    verdict = verify(THREE, written(SENTENCE, [(f, t, widths[d - 1]) for f, t, d in RIGHT]))
    assert (verdict.status, "other numbers" in verdict.message) == ("unreadable", True)


@pytest.mark.parametrize("numbers", [(1, 2, 9), (2, 3, 4), (5, 3, 1)])
def test_other_wrong_disks_are(numbers):
    assert (
        verify(THREE, written(SENTENCE, [(f, t, numbers[d - 1]) for f, t, d in RIGHT])).code == "wrong_disk"
    )


def test_so_is_one_wrong_disk_of_two():
    log = written(SENTENCE, [(f, t, 5 if d == 2 else d) for f, t, d in optimal(2)])
    assert verify(Puzzle.from_config({"disks": 2}), log).code == "wrong_disk"


def test_a_judges_input_may_be_one_test_and_its_disks():
    assert_changes_no_verdict(SENTENCE, lambda moves: f"1\n3\n{written(SENTENCE, moves)}")
    assert "says 9 moves" in verify(THREE, f"9\n3\n{spelt(SENTENCE)}").message


@pytest.mark.parametrize("log", [f"1\n3\n{spelt('{f} {t}')}", f"Total moves: 1\n3\n{spelt(SENTENCE)}"])
def test_but_a_move_on_two_lines_or_a_count_is_no_such_input(log):
    assert verify(THREE, log).status == "unreadable"

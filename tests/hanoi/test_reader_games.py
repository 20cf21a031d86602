"""A game draws its towers and its banners, and its player types bare moves between them."""

import re

import pytest

from games.hanoi import Puzzle, verify
from games.hanoi.notation.lines.banners import Banners
from games.hanoi.notation.upright import without_drawings
from games.hanoi.notation.words.tower_lines import find_tower_labels
from tests.hanoi.spelling import optimal, spelt, written
from tests.hanoi.test_reader_edges import positions
from tests.hanoi.test_reader_programs import RIGHT, assert_changes_no_verdict, run, upright
from tests.hanoi.test_reader_shapes import SENTENCE, THREE, assert_solved, outcome

BARE = ["{f} {t}", "{F}{T}", "({f}, {t})", "{d} {f} {t}"]
NUMBERED = upright(str)


def labelled(*labels):
    def draw(towers):
        return "\n".join(" ".join([label, *map(str, own)]) for label, own in zip(labels, towers, strict=True))

    return draw


@pytest.mark.parametrize("style", BARE)
@pytest.mark.parametrize(
    "labels",
    [
        ("[1]", "[2]", "[3]"),
        ("1:", "2:", "3:"),
        ("A", "B", "C"),
        ("peg[0] =", "peg[1] =", "peg[2] ="),
        ("Torre A -", "Torre B -", "Torre C -"),
        ("Source (A):", "Spare (B):", "Goal (C):"),
        ("Disks on tower A are:", "Disks on tower B are:", "Disks on tower C are:"),
    ],
    ids=str,
)
def test_a_tower_on_a_line_may_have_any_label(style, labels):
    assert_changes_no_verdict(style, lambda moves: run(style, moves, labelled(*labels)))


@pytest.mark.parametrize("style", BARE)
@pytest.mark.parametrize(
    "draw",
    [
        NUMBERED,
        upright(lambda size: f"[{size}]", "\n     1           2           3"),
        upright(lambda size: "o" * size, "\n  Peg A       Peg B       Peg C"),
        upright(lambda size: "X" * size, "\n Tower 1     Tower 2     Tower 3"),
        lambda towers: f"Left    Middle    Right\n{NUMBERED(towers)}",
        lambda towers: re.sub(" +", "\t", NUMBERED(towers).replace("!", ".")),
        upright(lambda size: "=" * size, "\n     1           2           3"),
        lambda towers: NUMBERED(towers).replace("!", "0"),
        lambda towers: NUMBERED(towers).replace("!", " ") + "\n" + "-" * 36,
    ],
)
def test_upright_towers_among_bare_moves(style, draw):
    assert_changes_no_verdict(style, lambda moves: run(style, moves, draw))


@pytest.mark.parametrize("draw", [labelled("[1]", "[2]", "[3]"), None])
@pytest.mark.parametrize("blank_lines", range(7))
def test_the_first_lines_may_end_in_the_middle_of_a_drawing(draw, blank_lines):
    def tall(towers):
        rows = ([str(own[up]) if up < len(own) else "|" for own in towers] for up in range(4, -1, -1))
        return "\n".join("    ".join(row) for row in rows)

    moves = optimal(5)
    states = map(draw or tall, positions(5, moves))
    log = "Welcome" + "\n" * (1 + blank_lines) + next(states)
    log += "".join(f"\n{f} {t}\n{state}" for (f, t, _), state in zip(moves, states, strict=True))
    verdict = verify(Puzzle.from_config({"disks": 5}), log)
    assert (verdict.status, verdict.moves) == ("solved", 31)


@pytest.mark.parametrize("style", ["{F}{T}", SENTENCE])
@pytest.mark.parametrize("more", ["3 1", "3-1", "1 3 1"])
def test_numbered_drawings_hide_no_move(style, more):
    log = run(style, RIGHT, upright(str, "\n  A  B  C"))
    assert_solved(log)
    assert verify(THREE, f"{log}\n{more}").status != "solved"


@pytest.mark.parametrize("more", ["3    1", "1    3    1"])
def test_nor_does_a_row_too_many(more):
    assert verify(THREE, f"{run('{f} {t}', RIGHT, NUMBERED)}\n{more}").status != "solved"


@pytest.mark.parametrize("style", [*BARE, SENTENCE])
def test_only_the_start_and_the_end_may_be_drawn(style):
    draw = upright(str, "\n     1           2           3")
    start, end = draw([[3, 2, 1], [], []]), draw([[], [], [3, 2, 1]])
    assert_changes_no_verdict(style, lambda moves: f"{start}\n{written(style, moves)}\n{end}")


@pytest.mark.parametrize("rule", ["", "\n-----"])
def test_a_move_that_always_has_a_wide_gap_is_no_drawing(rule):
    assert_solved(spelt(f"{{f}} {{t}}{rule}").replace("1 3", "1  3"))


def test_a_late_move_that_looks_like_a_row_is_not_passed_over():
    log = run("{f} -> {t}", RIGHT, lambda towers: NUMBERED(towers) + "\n" * 20)
    assert_solved(log)
    assert verify(THREE, f"{log}3  -> 1\n{NUMBERED([[1], [], [3, 2]])}").status != "solved"


def test_a_drawing_whose_row_is_not_known_for_one_is_not_played():
    def draw(towers):
        rows = (" ".join(f"={own[up]}=" if up < len(own) else "|" for own in towers) for up in (2, 1, 0))
        return "\n".join(row for row in rows if "=" in row) + "\nA: B: C:"

    assert_solved(run("{F} -> {T}", RIGHT, draw))


@pytest.mark.parametrize("title", ["Towers of Hanoi with 3 disks", "Step 0", "Initial state (3 disks):"])
def test_a_title_is_no_empty_tower(title):
    assert_solved(f"{title}\nTorre 1: [3, 2, 1]\nTorre 2: []\nTorre 3: []\n{spelt('{f} {t}')}")


def test_a_last_line_with_a_towers_label_may_be_a_move():
    assert verify(THREE, f"1: 3 2 1\n2:\n3:\n{spelt('{f} {t}')}\n1: 3 1").status != "solved"


@pytest.mark.parametrize(
    "log",
    [
        run("{n}: {f} {t}", RIGHT, labelled("1:", "2:", "3:")),
        run("{f} {t}", RIGHT, labelled("1", "2", "3")),
    ],
)
def test_moves_that_look_like_towers_are_not_passed_over(log):
    verdict = verify(THREE, log)
    passed_over = verdict.read_as.passed_over if verdict.read_as else []
    assert verdict.status != "solved"
    assert not any(first <= 4 <= last for first, last in passed_over)


def test_moves_under_the_whole_tower_are_no_empty_towers():
    assert_solved(f"Start: 3 2 1\n{spelt(SENTENCE)}")


@pytest.mark.parametrize("gap", ["\t", "  ", " | "])
def test_moves_in_rounds_are_no_drawings(gap):
    """Each round of three names every tower twice."""
    puzzle, moves = Puzzle.from_config({"disks": 3}), [(1, 2, 1), (2, 3, 1), (3, 1, 1)] * 5
    rounds = (written(f"{{f}}{gap}{{t}}", moves[at : at + 3]) for at in range(0, 15, 3))
    verdict = verify(puzzle, "".join(f"Next round\n{lines}\n" for lines in rounds))
    assert (verdict.status, verdict.moves) == ("unfinished", 15)


@pytest.mark.parametrize("line", ["A -> B -> C", "A to B to C", "C B A"])
def test_a_chain_of_moves_is_no_caption(line):
    assert verify(THREE, spelt(f"{{F}} {{T}}\n{line}")).status != "solved"


@pytest.mark.parametrize("style", [*BARE, SENTENCE, "{F} -> {T}"])
@pytest.mark.parametrize(
    "frame",
    [
        "T O W E R  O F  H A N O I\n{}\nG A M E  O V E R",
        "---t-o-w-e-r-s---\n{}\n*** Y O U  W I N ! ***",
        "T ü r m e  v o n  H a n o i\n{}\nT H E  E N D",
    ],
)
def test_a_banner_in_spaced_letters_is_passed_over(style, frame):
    assert_changes_no_verdict(style, lambda moves: frame.format(written(style, moves)))


@pytest.mark.parametrize("style", ["{f} {t}", "{F} -> {T}"])
@pytest.mark.parametrize("word", ["F I N", "E N D E", "D O N E"])
def test_so_is_a_short_one(style, word):
    assert_solved(f"{spelt(style)}\n{word}")


@pytest.mark.parametrize("more", ["A C A B", "C A E B", "C A B Z", "C A Y Z", "C-D C-E A-B"])
def test_moves_in_a_row_are_no_banner(more):
    assert outcome(f"{spelt('{F} {T}')}\n{more}")[0] != "solved"


def test_and_two_on_the_board_are_illegal():
    assert verify(THREE, f"{spelt('{F} {T}')}\nA C A B").status == "illegal"


def test_nor_is_a_row_with_one_wrong_letter():
    assert verify(THREE, f"{spelt('{F} {T}', names='OAD')}\nD O A X").status != "solved"


def test_nor_is_a_flat_list_of_other_letters():
    assert_solved(spelt("{F} {T}", names="IJK").replace("\n", " "))


def test_nor_are_letters_with_no_vowel():
    assert "S M L X Y Z" not in Banners([], 3)


@pytest.mark.parametrize("names", ["XYZ", "IJK"])
def test_nor_are_two_more_moves_in_the_logs_own_letters(names):
    first, _, last = names
    assert (
        verify(THREE, f"{spelt('{F} {T}', names=names)}\n{first} {last} {first} {names[1]}").status
        == "illegal"
    )


def test_a_longer_line_with_a_wrong_tower_is_still_illegal():
    assert verify(THREE, f"{spelt(SENTENCE)}\nMove disk 1 from Q to A").status == "illegal"


def test_a_move_that_follows_every_drawing_is_no_caption():
    moves = optimal(4)
    lines = written(SENTENCE, moves).split("\n")
    log = "\n".join(f"1 | |\n2 | |\n{line}" if at % 6 == 0 else line for at, line in enumerate(lines))
    assert [
        line for line in without_drawings(log.encode(), 3).decode().split("\n") if "Move" in line
    ] == lines


@pytest.mark.parametrize(
    "log",
    [
        b"1 | |\n2 | |\n1 2",
        b"1  2  3\n1 1 3\n" * 3,
        b"Round\n1\t2\n2\t3\n3\t1\n" * 3,
    ],
)
def test_one_run_of_rows_or_rounds_of_moves_are_left_as_they_are(log):
    assert without_drawings(log, 3) == log


@pytest.mark.parametrize("moves", [["1 3", "1 3", "1 3"], ["1 1 3", "go to 2", "take 1 3"]])
def test_a_caption_has_three_values_and_never_changes(moves):
    log = "".join(f"{move}\n1 | |\n2 | |\n" for move in moves)
    assert without_drawings(log.encode(), 3).decode().split() == "".join(f"{m} | | " for m in moves).split()


@pytest.mark.parametrize(
    ("labels", "times"),
    [
        (["[1]", "[2]", "[3]"], 1),
        (["1", "2", "3"], 2),
        (["[1]", "[2]", "[4]"], 2),
        (["Disk 1 from A on", "Disk 2 from A on", "Disk 3 from A on"], 2),
        (["A via B", "B via C", "C via A"], 2),
    ],
)
def test_labels_that_may_belong_to_moves_are_not_learnt(labels, times):
    lines = f"{labelled(*labels)([[3, 2, 1], [], []])}\n\n" * times
    assert not find_tower_labels(lines.split("\n"), 3, 3, is_cut_short=False)


def test_a_log_that_is_unreadable_without_its_drawings_is_read_with_them():
    log = run("{F}{T}", RIGHT, upright(str, "\n  A  B  C\nMoves: 1  Minimum: 7"))
    assert_solved(log)

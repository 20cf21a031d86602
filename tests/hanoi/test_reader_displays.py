"""A game counts the moves in a status line, and numbers the towers under its drawings."""

import pytest

from games.hanoi import Puzzle, verify
from games.hanoi.notation.lines.status import find_status_lines
from games.hanoi.notation.words.sketch import Dialect
from tests.hanoi.spelling import spelt, written
from tests.hanoi.test_reader_games import BARE, NUMBERED
from tests.hanoi.test_reader_programs import RIGHT, assert_changes_no_verdict, run, upright
from tests.hanoi.test_reader_shapes import SENTENCE, THREE, assert_solved

SIGNS = upright(lambda size: "#" * size)


def with_status(status, lines):
    return "\n".join(
        [status.format(0), *(f"{line}\n{status.format(at)}" for at, line in enumerate(lines, 1))]
    )


@pytest.mark.parametrize("style", [*BARE, "From: {f}\nTo: {t}"])
@pytest.mark.parametrize(
    "status", ["Moves: {}/7", "Score: {}  Level: 1", "Zug {} von 7", "Disks: 3 | Turn {}"]
)
@pytest.mark.parametrize("drawing", ["", "\n" + NUMBERED([[3, 2, 1], [], []])])
def test_a_status_line_changes_no_verdict(style, status, drawing):
    assert_changes_no_verdict(
        style, lambda moves: with_status(status, [written(style, [move]) + drawing for move in moves])
    )


def test_a_line_whose_other_figure_changes_is_no_status():
    pattern = find_status_lines([f"Score: {score}  Level: 1" for score in range(3)], Dialect(3))
    assert pattern.fullmatch("Score: 30  Level: 1")
    assert not pattern.fullmatch("Score: 3  Level: 2")


@pytest.mark.parametrize(
    "lines",
    [
        ["von 1 nach 2", "von 1 nach 3", "von 1 nach 4"],
        ["von 1 nach 5", "von 1 nach 2", "von 1 nach 3"],
        ["from 1 to 1", "from 1 to 2", "from 1 to 3"],
        ["Zug 1: Scheibe 1 A C", "Zug 2: Scheibe 1 A C", "Zug 3: Scheibe 1 A C"],
        ["von 1 nach 3", "von 2 nach 4", "von 3 nach 5"],
        ["von 1 nach 1"] * 3,
        ["Score: 0  Level: 1", "Score: 1  Level: 1"],
    ],
    ids=str,
)
def test_lines_that_may_be_moves_are_no_status(lines):
    assert find_status_lines(lines, Dialect(4)) is None


@pytest.mark.parametrize("caption", ["Tower 1   Tower 2   Tower 3", "| Torre 1 | Torre 2 | Torre 3 |"])
@pytest.mark.parametrize("style", ["{n}. {f} -> {t}", "{f} {t}"])
def test_a_caption_is_not_played_as_the_last_move(caption, style):
    start, end = (f"{SIGNS(towers)}\n{caption}" for towers in ([[3, 2, 1], [], []], [[], [], [3, 2, 1]]))
    assert_changes_no_verdict(style, lambda moves: f"{start}\n{written(style, moves)}\n{end}")


@pytest.mark.parametrize(
    "line", ["Tower 1 Tower 2", "Tower 1 Tower 3 Tower 2", "Tower 1 -> Tower 2 -> Tower 3"]
)
def test_other_towers_in_a_row_are_no_caption(line):
    assert verify(THREE, f"{spelt('{f} {t}')}\n{line}").status != "solved"


@pytest.mark.parametrize(("towers", "caption"), [(3, "1 2 3"), (4, "A  B  C  D")])
def test_a_bare_caption_that_is_played_makes_no_solution_illegal(towers, caption):
    puzzle = Puzzle.from_config({"disks": 2, "towers": towers})
    log = f"* - -\n{caption}\n1 2\n1 {towers}\n2 {towers}\n- - *\n{caption}"
    assert verify(puzzle, log).status == "unreadable"


def test_but_one_such_line_is_a_move():
    assert verify(THREE, f"{spelt('{d} {f} {t}')}\n1 2 3").status == "illegal"


@pytest.mark.parametrize("disk", ["={}=", "_{}_", "<{}>", "*{}*"])
@pytest.mark.parametrize("style", ["Move disk {d} from {f} to {t}", "{f} {t}"])
def test_wide_disks_may_fill_a_row(disk, style):
    def draw(towers):
        cells = ([disk.format(own[up]) if up < len(own) else " | " for own in towers] for up in (2, 1, 0))
        return "\n".join(map(" ".join, cells))

    assert_changes_no_verdict(style, lambda moves: run(style, moves, draw))


def test_a_move_in_words_that_follows_every_drawing_is_no_caption():
    lines = spelt("{F} to {T}", names=("left", "middle", "right")).split("\n")
    drawing = NUMBERED([[3, 2, 1], [], []])
    assert_solved("\n".join(line if at % 3 else f"{line}\n{drawing}" for at, line in enumerate(lines)))


def test_a_verb_at_the_end_of_an_empty_towers_line_is_not_learnt_as_empty():
    def draw(towers):
        return "\n".join(" ".join(map(str, [f"Tower {at} holds", *own])) for at, own in enumerate(towers))

    assert_solved(run("{g}-{u}", RIGHT, draw))


def test_a_banner_does_not_pass_for_the_caption():
    assert_solved(run("{f} {t}", RIGHT, lambda towers: f"{NUMBERED(towers)}\nA   B   C") + "\nY O U  W I N")


@pytest.mark.parametrize("towers", [3, 4, 5])
@pytest.mark.parametrize("word", ["H A N O I", "T H E  E N D", "Y O U  W I N", "D O N E", "F I N"])
def test_a_banner_is_known_on_any_board(towers, word):
    log = f"{word}\n1 -> 2\n1 -> {towers}\n2 -> {towers}\n{word}"
    assert verify(Puzzle.from_config({"disks": 2, "towers": towers}), log).status == "solved"


@pytest.mark.parametrize("more", ["2 1", "(2, 1)", "B A"])
@pytest.mark.parametrize("style", ["{F} -> {T}", SENTENCE])
def test_status_lines_hide_no_move(style, more):
    first, *rest = spelt(style).split("\n")
    assert verify(THREE, with_status("Moves: {}/7", [first, more, *rest])).status != "solved"


def test_a_status_line_may_come_again():
    assert_solved("Moves: 0/7\nNot allowed\n" + with_status("Moves: {}/7", spelt("{f} {t}").split("\n")))


@pytest.mark.parametrize("names", ["OAD", "SID", "EMD"])
@pytest.mark.parametrize("disks", [2, 3])
def test_moves_between_initials_are_no_banners(names, disks):
    assert_solved(spelt("{F} a {T}", disks, names=names), disks)
    pairs = spelt("{F}-{T}", disks, names=names).split("\n")
    assert_solved("\n".join(" ".join(pairs[at : at + 2]) for at in range(0, len(pairs), 2)), disks)


def test_a_letter_of_one_sentence_is_no_tower():
    assert_solved(f"I solved it for n = 3.\n{spelt('{F} -> {T}')}\nF I N")


@pytest.mark.parametrize("style", ["{d} {f} {t}", "Move disk {d} from {f} to {t}"])
def test_two_more_moves_in_the_logs_shape_are_no_captions(style):
    assert verify(THREE, written(style, [*RIGHT, (2, 3, 1), (2, 3, 1)])).status == "illegal"


def test_a_caption_may_give_the_towers_roles():
    assert_solved(run("{f} {t}", RIGHT, upright(str, "\nFrom   Aux   To")))


def test_a_mistyped_move_is_no_banner():
    assert verify(THREE, spelt("{F} to {T}").replace("to", "t-o", 1)).status == "unreadable"

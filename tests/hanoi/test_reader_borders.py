"""Logs that lie just inside or just outside one of the reader's rules."""

import pytest

from games.hanoi import Puzzle, verify
from tests.hanoi.spelling import optimal, spelt, written
from tests.hanoi.test_reader_shapes import SENTENCE, THREE, assert_solved, outcome

ARROW, BARE, SOLUTION = "{F} -> {T}", "{f} {t}", optimal(3)
REMARKS = [f" – {remark}" for remark in ("frees it", "a small step", "stack them", "go across", "unstack")]
REMARKS += [" – almost there", " – finish up"]
NOTES = [f" {note} |" for note in ("libera", "un paso", "apila", "cruza", "quita", "casi", "fin")]
POSITIONS = ["32 - 1", "3 2 1", "3 21 -", "- 21 3", "1 2 3", "1 - 32", "- - 321"]
LIST = "moves = " + str([[source, target] for source, target, _ in SOLUTION])
BACKWARDS = [(target, source, disk) for source, target, disk in SOLUTION]
TWICE = SOLUTION[:4] + SOLUTION[3:]


def with_line(style, at, line, in_place=False, moves=None):
    lines = written(style, moves or optimal(3)).split("\n")
    lines[at : at + in_place] = [line]
    return "\n".join(lines)


def ending_in(style, endings, names="ABC"):
    lines = spelt(style, names=names).split("\n")
    return "\n".join(line + ending for line, ending in zip(lines, endings, strict=True))


def with_remark(style, remark):
    return ending_in(style, [*REMARKS[:3], f" – {remark}", *REMARKS[4:]])


def table(header, style, endings, names="ABC"):
    return f"{header}\n|{'---|' * (header.count('|') - 1)}\n{ending_in(style, endings, names)}"


def cells(positions):
    return [f" {position.replace(' ', ' | ')} |" for position in positions]


SOLVED = {
    "the task on the line of a list": "Source: A, Destination: C. " + spelt(ARROW, joiner=", "),
    "plans on the lines of their moves": (
        "Move 2 disks to B: A to C, A to B, C to B\nA to C\nMove 2 disks to C: B to A, B to C, A to C"
    ),
    "a move that is commented out": with_line(SENTENCE, 3, "#Move disk 1 from B to A"),
    "a remark about the move's own disk": with_remark(SENTENCE, "move disk 3 to its goal"),
    "bare moves with remarks that vary": ending_in(BARE, REMARKS),
    "a spare tower among remarks that vary": ending_in(ARROW, [", using B", *REMARKS[1:]]),
    "a long first move": with_line(ARROW, 0, "Move the very small wooden one from A to C", in_place=True),
    "disks before some moves": (
        "disk 1 A to C, A -> B, disk 1, C to B, A to C, disk 1 B to A, B to C, disk 1, A to C"
    ),
    "columns of named towers": table(
        "| Paso | De | Hasta | Nota |", "| {n} | {F} | {T} |", NOTES, ("rojo", "verde", "azul")
    ),
    "a column of arrows": table("| Paso | De | | Hasta | Nota |", "| {n} | {F} | → | {T} |", NOTES),
    "a position after bare towers": table(
        "| Paso | De | Hasta | Torre 1 | Torre 2 | Torre 3 |",
        "| {n} | {f} | {t} |",
        cells(position.replace("-", "0") for position in POSITIONS),
    ),
    "a total under a table": "step,from,to\n" + spelt("{n},{f},{t}") + "\ntotal,7,",
    "roles as a Markdown header": "| source | target |\n" + spelt("| p{f} | p{t} |"),
    "roles after a disk's column": "disk source target\n" + spelt("{d} peg{F} peg{T}"),
    "roles above letters": "source destination\n" + spelt("{F} {T}"),
    "roles above rows in brackets": "[disk, source, target]\n" + spelt("[{d}, {g}, {u}]"),
    "prose after the answer's bracket": LIST + " Then A to B is not needed",
    "figures under the answer": LIST + "\n3 7",
    "line numbers in tens": spelt("{n}0 Move {F} -> {T}"),
    "a table of other figures": spelt(SENTENCE) + "\n\n1 1\n2 2\n3 3\n4 4\n5 5",
    "letters in a row that are also initials": spelt(ARROW, names="STU"),
    "steps under numbered towers": "Torre 1: 3 2 1\nTorre 2:\nTorre 3:\n" + spelt("Paso {n}: {f} {t}"),
    "small pairs after a verb": spelt("move {F}{T}").lower(),
    "small pairs of other letters": spelt("{F}{T}", joiner=" ", names="xyz"),
    "pairs in prose": spelt("{F}{T}", joiner=" ") + "\nHere AC means A to C and BA the reverse",
    "towers with two letters": spelt(ARROW, names=("AA", "BB", "CC")),
    "a value in brackets": with_line("von {F} nach {T}", 3, "von A nach C (3)", in_place=True),
    "pairs before a sentence": "AC; AB; CB; AC; BA; Player moves it B to C; Player moves it A to C",
    "pairs before an arrow": "AC, AB, Carry 3 → 2, Carry 1 → 3, BA, BC, Carry 1 → 3",
}
UNREADABLE = {  # Each with the line.
    "the number of disks as a count": (spelt(SENTENCE) + "\nTotal moves: 3", 8),
    "a count in an inner bullet": (ending_in(SENTENCE, REMARKS) + "\n  - Total moves: 9", 8),
    "a move inside a label": (with_line(ARROW, 3, "Here we go A -> B again:"), 4),
    "a step that lists the tower": (spelt(BARE) + "\nStep 8: 3 2 1 done", 8),
    "a second source as a remark": (with_remark(ARROW, "from the source"), 4),
    "the log's own names as a remark": (with_remark("{S} -> {D}", "and spare and source"), 4),
    "a move in a column of remarks": (
        table("| Paso | Jugada | Nota |", "| {n} | {f} → {t} |", [*NOTES[:3], " y 2 → 1 |", *NOTES[4:]]),
        6,
    ),
    "half a move among drawings": (with_line(SENTENCE + "\n3 2 | 1 | x", 4, "disk 2 ->"), 5),
    "a tower where a disk's letter may be": (spelt("{T}: {F} -> {T}"), 1),
    "a final answer that is prose": (spelt(SENTENCE) + "\nFinal answer: the hard part is A to C", 8),
    "the task under the moves": (spelt(ARROW) + "\nStart A, end C", 8),
    "a step in other words": (
        with_line("{n}. Mover el disco {d} de {F} a {T}", 3, "4. Ya nunca saques disco 3 de A a C", True),
        4,
    ),
    "two moves that are explained afterwards": (
        ending_in(SENTENCE, REMARKS)
        + "\nMove disk 3 from A to C – that was the hard one\nMove disk 1 from B to A – and this came after it",
        8,
    ),
    "a move after words on several disks": (
        with_line("Move disk from {F} to {T}", 7, "Two disks are on B, so move disk from C to A"),
        8,
    ),
    "roles above arrows": ("Source -> Destination\n" + spelt(ARROW), 1),
    "roles above named towers": ("src dst\n" + spelt("peg{F} peg{T}"), 1),
    "two moves round a verb": (with_line(BARE, 6, "3 1 Move, 1, 3", in_place=True), 7),
    "two moves with a verb each": (with_line(BARE, 6, "Put, 3, 1, Put, 1, 3", in_place=True), 7),
    "two arrows after a disk": ("Shift the topmost piece 1 --> 2 1 --> 3", 1),
}
ILLEGAL = {  # Each with the move.
    "a sentence that is backwards": (written(SENTENCE, BACKWARDS), 1),
    "an arrow that is backwards": (written("{d}: {f} -> {t}", BACKWARDS), 1),
    "a wrong disk in the words of each move": (
        written(ARROW + ", for disk {d}", [(1, 3, 2), *SOLUTION[1:]]),
        1,
    ),
    "the middle move twice": (written(SENTENCE, TWICE), 5),
    "the middle move twice after one plan": ("Move 2 disks from A to B\n" + written(SENTENCE, TWICE), 5),
    "a stray letter": ("X -> B\nB -> C", 1),
}


@pytest.mark.parametrize("name", SOLVED)
def test_solved(name):
    assert_solved(SOLVED[name])


@pytest.mark.parametrize("name", UNREADABLE)
def test_unreadable(name):
    log, line = UNREADABLE[name]
    verdict = verify(THREE, log)
    assert (verdict.status, verdict.line) == ("unreadable", line)


@pytest.mark.parametrize("name", ILLEGAL)
def test_illegal(name):
    log, at = ILLEGAL[name]
    verdict = verify(THREE, log)
    assert (verdict.status, verdict.at) == ("illegal", at)


@pytest.mark.parametrize("remark", ["Step 3 of the plan is the hard one", "Checkpoint 40", "Part 2:"])
def test_a_remark_where_a_move_is_missing_is_no_scrap_of_it(remark):
    assert outcome(with_line(ARROW, 3, remark, in_place=True))[:2] == ("unfinished", 6)


def test_a_move_after_the_last_drawing_is_played():
    assert outcome(spelt(SENTENCE + "\n3 2 | 1 | x") + "\nC -> A")[:2] == ("unfinished", 8)


def test_a_move_of_two_roles_after_other_moves_is_no_header():
    assert outcome("1 2\n2 1\nsource target\n" + written(BARE, SOLUTION[1:]))[:2] == ("solved", 9)


def test_moves_that_come_again_with_no_remark_between_are_played_twice():
    assert outcome(written(ARROW, [(1, 2, 1), (2, 3, 1), (3, 1, 1)] * 2) + "\nDone")[:2] == ("unfinished", 6)


def test_the_last_of_several_short_answers_is_the_log():
    verdict = verify(THREE, "Answer: A -> B\nno\nAnswer: A -> B\nwell\nhm\nAnswer: A -> C")
    assert verdict.packed == bytes((1, 3))


def test_a_smaller_tower_above_the_moves_is_no_move():
    assert_solved("3 2 1\n" + spelt(SENTENCE, 4), 4)


@pytest.mark.parametrize(
    ("style", "joiner", "width"), [("{n}. {F}{T}", "\t", 2), ("{S} {D}", "   ", 4), ("{S} {D}", " | ", 4)]
)
def test_moves_side_by_side_are_not_names_of_towers(style, joiner, width):
    moves = spelt(style, 5).split("\n")
    log = "\n".join(joiner.join(moves[at : at + width]) for at in range(0, len(moves), width))
    assert verify(Puzzle.from_config({"disks": 5}), log).moves == 31

"""What a reply says about its moves, in prose or in code, is not played."""

import pytest

from games.hanoi import verify
from tests.hanoi.spelling import LINES, SHAPES, spelt
from tests.hanoi.test_reader_shapes import SENTENCE, SPANISH, THREE, assert_solved, outcome

CODE = """```python
def hanoi(n, source, target, spare):
    if n:
        hanoi(n - 1, source, spare, target)
        print(source, target)
        hanoi(n - 1, spare, target, source)
```"""
BEFORE = [
    CODE,
    "for disk, src, dst in moves:\n    pegs[dst].append(pegs[src].pop())",
    "Format: from, to",
    "Date: 25/12/2026",
    "10:30 am",
    "By Al",
    "Verdict: AC",
    "      hanoi 3 1 2 3",
    "Three disks from peg 1 to peg 3. Disk 1 is the smallest.",
    "The smallest disk cycles A -> C -> B -> A.\n",
    "A is the start, B is the spare and C is the end.",
    "• Peg 1 = start\n• Peg 2 = helper\n• Peg 3 = goal",
    "Move the top two disks to B, out of the way. Then move disk 3 from A to C. Put them back on it.\n",
    "A - source\nB - spare\nC - target\n",
    "From rod A to rod C via rod B:",
    "A: source\nB: auxiliary\nC: target",
    "Disk sayısı (örnek: 3): 3",
    "<plan>Disk 1 goes from A to C, then disk 2 from A to B.</plan><result>",
]
AFTER = [
    CODE,
    "That is 2^n - 1 moves, moving all from peg 0 to peg 2.",
    "\nEach move is [disk, from, to]. For instance, [1, 0, 2] takes disk 1 from peg 0 to peg 2.",
    "\nWhy:\n- The first half moves the smaller disks from A to B.\n- Then disk 3 goes from A to C.",
    "\nExplanation: We first move disk 1 from A to C, then disk 2 from A to B, and so on.",
    "Disks: 3, minimum: 7",
    "Time Complexity: O(2^N)\nAuxiliary Space: O(N)",
]


@pytest.mark.parametrize("disks", [3, 9])
@pytest.mark.parametrize(
    ("template", "joiner", "whole"),
    [
        (SENTENCE, "\n", "{}"),
        (SPANISH, "\n", "{}"),
        ("{F} -> {T}", "\n", "{}"),
        ("[{d}, {g}, {u}]", ", ", "[{}]"),
        ("[{d}, {g}, {u}]", ", ", "moves = [{}]"),
    ],
)
@pytest.mark.parametrize(
    ("before", "after"),
    [*((text, "") for text in BEFORE), *(("", text) for text in AFTER)],
    ids=lambda text: text[:20],
)
def test_what_is_said_about_the_moves(before, after, template, joiner, whole, disks):
    assert_solved(f"{before}\n{whole.format(spelt(template, disks, joiner))}\n{after}", disks)


@pytest.mark.parametrize(
    "log",
    [
        spelt("\\boxed{{{F} {T}}}"),
        "   [1]   |\n  [2 2]  |\n A  B  C\nMoves:\n" + spelt(SENTENCE),
        "A is the start, B is the spare and C is the end.\n" + spelt("{f} {t}\n[3, 2] [] [1]"),
        "Format: from, to\n" + spelt('{{"disk": {d}, "from": "{F}", "to": "{T}"}}'),
        spelt(SENTENCE) + "\nTotal moves: 7 (minimum: 7)",
        spelt("{F}→{T}", joiner=", ") + ". Total = 7. In general T(n) = 2T(n − 1) + 1.",
        spelt("{F} -> {T}", joiner=" ") + " 移動回数: 7",
        spelt(SPANISH + " [A = {d}, B = 3, C = 0]"),
        spelt("| {n} | {F} → {T} | 3 2 / – / 1 |"),
        "| To | From | What it leads to |\n" + spelt("| {t} | {f} | disks 1 and 2 are free |"),
        "A is the start, B is the spare and C is the end.\n" + spelt("{F}{T}"),
        "A is the start, B is the spare and C is the end.\n" + spelt("{n},{d},{F},{T}"),
        "Carry them from A to C using B\n" + spelt("{F} -> {T}"),
        "Our aim will be reached from A to C\n" + spelt("{F} -> {T}"),
        "Format: from, to\n" + spelt("move({d}, {F}, {T})"),
        "Format: from, to\n" + spelt("{n}. ({f}, {t})"),
        "Format: from, to\n" + spelt("{f},{t}") + "\nDisks: 3, minimum: 7",
        spelt('{{"from": {f}, "to": {t}}}') + "\nDisks: 3, minimum: 7",
        "The smallest disk cycles A -> C -> B -> A.\n\n" + spelt("> {F} -> {T}"),
        spelt("Move {n}\n{F} -> {T}")
        + "\n\nIn short, we first move disk 1 from A to C, then disk 2 from A to B.",
        "**Moves 1–3:** A→C, A→B, C→B\n**Move 4:** A→C\n**Moves 5–7:** B→A, B→C, A→C",
        "1. A to B\n2. A to C\nThat blocks C.\n**Corrected solution:**\n" + spelt("{n}. {F} to {T}"),
        "<|channel|>analysis<|message|>Is it A->B?<|end|><|channel|>final<|message|>" + spelt(SENTENCE),
        spelt(SENTENCE).replace(
            "C\nMove disk 1 from B", "C\nWe bring the pair from B to C.\nMove disk 1 from B"
        ),
    ],
    ids=lambda log: log[-20:],
)
def test_what_stands_beside_the_moves(log):
    assert_solved(log)


@pytest.mark.parametrize("joiner", ["; ", ", ", " "])
def test_a_count_after_each_move_does_not_number_the_next(joiner):
    assert_solved(spelt("Disk {d} moved from {F} to {T}. Total moves so far: {n}", 4, joiner), 4)


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\nAlmost there\n"])
@pytest.mark.parametrize("template", ["{f}-{t}", "{n}. {F} to {T}"])
def test_one_wordy_move_may_stand_apart(template, gap):
    six = spelt(template).rpartition("\n")[0]
    assert_solved(f"{six}{gap}Finally, we carefully move the small disk from A to C.")


def test_three_moves_in_a_paragraph():
    assert_solved(f"Two disks need few moves. {spelt(SENTENCE + '.', 2, ' ')} Both disks are now on C.", 2)


@pytest.mark.parametrize(
    "label", ["Moves: ", "Output: ", "Solution: ", "disk (>=1): ", "Enter number of disks: "]
)
@pytest.mark.parametrize("template", [style for style in LINES + SHAPES if not style.startswith("#")])
def test_a_label_joined_to_the_first_move_does_not_drop_it(template, label):
    assert_solved(label + spelt(template))


@pytest.mark.parametrize(
    ("line", "prose"),
    [
        (1, "We will carry the small one from A to B, and after that from B to C."),
        (1, "Date: 2/1"),
        (8, "Score: 1/3"),
        (5, "What remains has still to travel from B to C."),
        (8, "In short, we first move disk 1 from A to C, then disk 2 from A to B."),
    ],
)
def test_prose_that_may_be_a_move_does_not_make_a_log_illegal(line, prose):
    lines = spelt(SENTENCE).split("\n")
    lines.insert(line - 1, prose)
    verdict = verify(THREE, "\n".join(lines))
    assert (verdict.status, verdict.line, "only about" in verdict.message) == ("unreadable", line, True)


def test_a_wordy_move_does_not_excuse_an_illegal_one():
    log = "1-3\nNow we very carefully carry it from 1 to 2.\n3-2\n1-3\n1-2"
    assert outcome(log)[2:] == ("empty_tower", 5)
    assert outcome(spelt(SPANISH) + "\nLlevar disco 1 de A a B ¡Listo!")[2:] == ("empty_tower", 8)

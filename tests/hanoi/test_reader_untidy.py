"""Labels, remarks and surroundings change no verdict, and a misreading is never called illegal."""

import pytest

from games.hanoi import Puzzle, verify
from tests.hanoi.spelling import optimal, spelt, written
from tests.hanoi.test_reader_mixtures import mixed
from tests.hanoi.test_reader_shapes import SENTENCE, THREE, assert_solved, outcome
from tests.hanoi.untidy import outcome_of, samples


def with_one(style, odd, at, joiner="\n"):
    return mixed(style, odd, joiner, [place == at for place in range(7)])


@pytest.mark.parametrize("seed", range(3))
def test_a_label_and_a_remark_on_each_line_change_no_verdict(seed):
    """benchmarks/spellings.py measures the other kinds, of which a few are still misread."""
    for sample in samples(seed, 1600):
        if sample.kind == "every move" and sample.log.count("\n") > 4:
            verdict = verify(Puzzle.from_config({"disks": sample.disks}), sample.log)
            assert outcome_of(verdict) in sample.outcomes or verdict.status == "unreadable", sample.log


@pytest.mark.parametrize("joiner", ["\n", "; "])
@pytest.mark.parametrize(
    "style",
    [
        "Move {S} {D}",
        "{S} {D}.",
        "Shift from: the {S} and put it on the {D}",
        "Move disk {d} From: {F}; To: {T}",
        "Move one disk: {f} → {t}",
        "No.{d} disk: {f}->{t}",
        "Move disk no. {d} - out of pin {f} to pin {t}",
        "Disk {d} - {F} to {T}, finished",
        "{f} --> {t}. All done now",
        "{F} -> {T}, disk {d}",
        "({f},{t}) (done)",
        "Step {n} - {f} {t}",
        "source {F} target {T}",
        "Move disk {d} src: {S} dst: {D}",
        "Next, move disk {d} {F}:{T}",
        "Move from the {S} to the {D} (0.5 s)",
        "Step {n}/7: {F} -> {T}",
        "{F} -> {T} 0 ms",
        "Move {d} to {t} from {f} to finish",
        "Player 1: move from {F} to {T}",
        "Disc {d} : Source({F}) to Destination({T})",
    ],
)
def test_more_styles(style, joiner):
    assert_solved(spelt(style, joiner=joiner))


@pytest.mark.parametrize("at", [0, 3, 6])
@pytest.mark.parametrize(
    ("style", "odd"),
    [
        ("{d} {f} {t}", "Small disk: {d} {f} {t}"),
        ("{d}: {F}->{T}", ">> {d}: {F}->{T}, finished"),
        (SENTENCE, "Please move {d} - out of post {f} to post {t}"),
        ("[{F} {T}]", "[INFO] [{F} {T}]"),
        ("{f} --> {t};", "{f} --> {t}; (disk {d})"),
        ("{f},{t}", "{n}) {f},{t}, disk {d}"),
        ("Swap {f} - {t}", "({n}) Swap {f} - {t} as the last step"),
        ("I move one disk: {F} → {T}", "And then I move one disk: {F} → {T} as before"),
        (SENTENCE, "OK, " + SENTENCE + " :)"),
    ],
)
def test_one_line_may_have_a_label_and_a_remark(style, odd, at):
    assert_solved(with_one(style, odd, at))


@pytest.mark.parametrize("at", [0, 3, 6])
@pytest.mark.parametrize("label", ["{d} ", "{d}: "])
@pytest.mark.parametrize(
    "style", ["Move {F} to {T}", "Take, (from {F} to {T})", '{{"from": {f}, "to": {t}}}']
)
def test_a_bare_disk_before_one_move_is_checked(style, label, at):
    assert_solved(with_one(style, label + style, at))
    assert outcome(with_one(style, label.format(d=9) + style, at))[2:] == ("wrong_disk", at + 1)


@pytest.mark.parametrize(("style", "at"), [("Disk ({d}): {F} to {T}", 2), ("Move disk [{d}]: {F} -> {T}", 0)])
def test_a_disk_in_brackets_is_checked(style, at):
    moves = optimal(3)
    moves[at] = (*moves[at][:2], 2)
    assert outcome(written(style, moves))[2:] == ("wrong_disk", at + 1)


@pytest.mark.parametrize("label", ["Output: ", "Last move: "])
def test_a_label_does_not_excuse_an_illegal_move(label):
    assert outcome(f"{spelt(SENTENCE)}\n{label}Move disk 3 from C to A, finished")[2:] == ("wrong_disk", 8)


@pytest.mark.parametrize("style", ["{f} {t}", "{d} {f} {t}", "{F}{T}", SENTENCE])
@pytest.mark.parametrize(
    "line", ["Verdict: AC", "Step-by-step", "Passed 3/3 tests", "31 12 2026 run", "Enter total disks: 3"]
)
def test_a_header_is_passed_over(line, style):
    assert_solved(f"{line}\n{spelt(style)}")


@pytest.mark.parametrize("prompt", ["3 disks: ", "3 Scheiben: "])
def test_a_number_that_opens_a_prompt_is_no_disk(prompt):
    assert_solved(prompt + spelt("{F} -> {T}"))


@pytest.mark.parametrize(
    ("disks", "log"),
    [
        (3, "1 1 2 done\n" + spelt("{f} {t}")),
        (3, "1 1 1 2 done\n" + spelt("{d} {f} {t}")),
        (3, spelt("{f}=>{t}") + "\nSmall disk: 3=>2 (done)"),
        (3, spelt("{S} {D}") + "\nThen target spare. All done now"),
        (3, spelt("({f},{t})") + "\nFinally, (3,2) with disk 1"),
        (3, spelt("{f} {t}") + "\nStep 8: 3 4 done"),
        (3, spelt("Move 2 from {F} to {T}")),
        (2, "Move the whole stack A -> B\nA -> C\nMove the whole stack B -> C"),
        (2, "Move 2 from A to B\nMove 3 from A to C\nMove 4 from B to C"),
        (2, spelt("Mover disco 2 de {F} a {T}", 2)),
        (3, spelt("{f},{t}") + "\nAgain: 3,3 as before"),
        (3, "source spare\n" + spelt("Llevar disco {d} de {F} a {T}")),
        (1, "1. Slide disk 1 - 1, 2.\n1 -> 3"),
        (2, "Move disk 1 from A to B\n2,2,A,C\n3,2,B,C"),
        (1, "1,3\n* 3,2 ok"),
        (1, "1: (1,2) ok\n2: (1,3) ok"),
        (1, "Round 1 1,2 as planned\nRound 2 1,3 as planned"),
    ],
)
def test_a_wrong_solution_is_not_read_as_a_right_one(disks, log):
    assert verify(Puzzle.from_config({"disks": disks}), log).status != "solved"


@pytest.mark.parametrize(
    ("one", "other"), [("{n}: {F} -> {T}", "{d} {f} {t}"), ("#{n}: {F} to {T}", "Move {d} to {t} from {f}")]
)
def test_a_number_may_be_the_step_in_one_style_and_the_disk_in_another(one, other):
    assert_solved(mixed(one, other, "\n", "0011010"))


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        (spelt("{f} {t} {d}"), "positions"),
        (spelt("Llevar a {T} desde {F} el disco {d}"), "another order"),
        (spelt("{d} {f} {t}", joiner=" ").rsplit(" ", 3)[0], "another order"),
        ("1 1 1 3\n2 2 1 2", "where this move ends"),
        ('{"from":[1,1,3,1,2,2,1],"to":[3,2,2,3,1,3,3]}', "not name one tower"),
        ("Score: 7/7\nA -> C", "only about"),
        ("From rod A to rod C via rod B\nA to C", "only about"),
        ("A -> C\nExplanation: We first move disk 1 from A to C, then disk 2 from A to B.", "only about"),
    ],
    ids=lambda value: value[:20],
)
def test_a_log_that_may_be_misread_is_not_called_illegal(log, cause):
    verdict = verify(THREE, log)
    assert (verdict.status, cause in verdict.message) == ("unreadable", True), verdict.message


@pytest.mark.parametrize(
    "log",
    [
        f"The moves are {spelt('({f}, {t})', joiner=', ')}. This takes 7 steps.",
        "Start with all three disks on the left peg. " + spelt("Move the disk from {S} to {D}.", joiner=" "),
        "| Move | Disk | From → To |\n|---|---|---|\n" + spelt("| {n} | {d} | {F} → {T} |"),
        '{"discos": 3, "movimentos": ['
        + spelt('{{"disco": {d}, "de": "{F}", "para": "{T}"}}', joiner=", ")
        + "]}",
        spelt("{F} \\to {T}") + "\nso the answer is $\\boxed{7}$.",
        spelt("{n}. Move disk {d} (largest) from {F} to {T}").replace("2 (largest)", "2 (middle)"),
        spelt("2009/11/10 23:00:00 disk {d}: {F} => {T}"),
        spelt(SENTENCE + "\nA -> [3, 2]\nB -> []\nC -> [1]"),
        "A [3, 2, 1]\nB []\nC []\n" + spelt(SENTENCE),
        spelt("Moved disk {d} from {S} to {D}\nSource: 3, 2\nDestination: 1\nSpare:"),
        "<h3>Tower of Hanoi (3 disks)</h3>" + spelt(SENTENCE, joiner="<br>"),
        spelt("Move from {f} to {t}\nLeft = 3, 2; Middle = 1; Right = empty"),
        spelt("Move disk {d} from peg {f} to peg {t}")
        .replace("disk 1", "disk A")
        .replace("disk 2", "disk B"),
    ],
    ids=lambda log: log[:20],
)
def test_more_replies_and_programs(log):
    assert_solved(log)


@pytest.mark.parametrize("line", ["Passed 3/3 tests", "Test case 1/2", "Towers 1 2 3", "All moved A -> C"])
def test_figures_and_the_whole_tower_beside_sentences_are_no_move(line):
    assert_solved(f"{line}\n{spelt(SENTENCE)}\n{line}")


@pytest.mark.parametrize("style", ["[TO] {T} [FROM] {F}", "Move peg {F} disk to peg {T}", "Result: {F}{T}"])
def test_what_looks_like_noise_may_be_the_move(style):
    assert_solved(spelt(style, names="abc" if "peg" in style else "ABC"))


@pytest.mark.parametrize(
    "log",
    [
        "[[1,1],[1,3]]",
        "1 1; 1 3",
        "[1,0,2],[2,0,2],[2,1,2]",
        "First, I lift the smallest disk from A to C.\nMove the medium disk from A to C.",
    ],
)
def test_a_plainly_illegal_log_is_in_no_doubt(log):
    assert verify(Puzzle.from_config({"disks": 2}), log).status == "illegal"


def test_a_prompt_with_a_number_and_many_letters_names_no_disk():
    assert_solved("1: a b c d e f g h: " + spelt("{F} -> {T}"))


def test_a_label_that_never_changes_names_no_disk():
    assert_solved(spelt("Player 1: move from {F} to {T}", 2), 2)


@pytest.mark.parametrize(
    "extra", ["Carry disk 1: C:A", "Please move disk 1 - tower 3:tower 1", "Slide the next disc C, A", "3:1"]
)
def test_a_last_move_in_an_unknown_style_is_not_passed_over(extra):
    assert verify(THREE, f"{spelt(SENTENCE)}\n{extra}").status in ("unfinished", "unreadable")


def test_a_move_in_brackets_is_no_marked_answer():
    assert_solved(mixed("{f} {t}", "Player moves: [{F} -> {T}]", "\n", "1000010"))


def test_figures_are_not_blamed_for_a_later_illegal_move():
    verdict = verify(THREE, "Score: 7/7\nA -> C\nA -> C\nC -> B")
    assert (verdict.status, verdict.line) == ("illegal", 3)


@pytest.mark.parametrize("style", ["{F} -> {T}", SENTENCE, "{d} {f} {t}"])
@pytest.mark.parametrize("at", [0, 1, 6])
def test_four_numbers_that_start_with_their_step_are_one_move_among_others(style, at):
    assert_solved(with_one(style, "{n} {d} {f} {t}", at))


def test_four_numbers_among_bare_pairs_are_two_moves():
    assert_solved("1 2 1 3\n2 3", disks=2)


def test_a_lone_disk_1_on_the_second_move_is_no_step():
    assert outcome(with_one("{F} -> {T}", "1 {F} {T}", 1))[2:] == ("wrong_disk", 2)


@pytest.mark.parametrize("frame", ["Round 1 1 1 2 for now\n{}", "{}\nRound 8 1 3 2 -- good"])
def test_a_bare_move_between_a_step_and_a_remark_is_not_passed_over(frame):
    assert outcome(frame.format(spelt("{d} {f} {t}")))[0] == "unreadable"


def test_the_whole_tower_and_a_word_may_stand_on_both_sides():
    assert_solved(f"3 2 1 final\n{spelt('{n}: {f} {t}')}\n3 2 1 final")


@pytest.mark.parametrize(
    ("style", "names"),
    [
        ("Scheibe {d}: {F} -> {T}", ["1 (links)", "2 (Mitte)", "3 (rechts)"]),
        ("{n}. {F} {T} (mover disco {d} de {F} para {T})", "ABC"),
        ("จาน {d}: [{F}] -> [{T}]", ["A (เสาแรก)", "B (เสากลาง)", "C (เสาสุดท้าย)"]),
    ],
)
def test_a_move_may_name_its_towers_twice(style, names):
    assert_solved(spelt(style, names=names))
    wrong = [*optimal(3)[:3], (1, 2, 3), *optimal(3)[4:]]
    assert outcome(written(style, wrong, names=names))[2:] == ("larger_on_smaller", 4)


@pytest.mark.parametrize(
    "style", ["{f} {f} {t}", "Scheibe {t} von {f} nach {t}", "Mover disco {f} de {F} a {T}"]
)
def test_a_tower_that_is_printed_for_the_disk_is_a_wrong_disk(style):
    assert outcome(spelt(style))[2] == "wrong_disk"


def test_a_score_is_no_slip_where_a_colon_joins_the_towers():
    assert_solved(spelt("position **{f}**:position **{t}**;") + "\nScore: 100")


def test_a_comma_between_two_pairs_makes_them_no_row():
    assert_solved("1 2, 1 3\n2 to 3", 2)

"""Logs in more than one style, and moves that stand among other things."""

import random

import pytest

from games.hanoi import Puzzle, verify
from tests.hanoi.spelling import LINES, optimal, spelt, written
from tests.hanoi.test_reader_shapes import SENTENCE, SPANISH, THREE, TRIPLES, assert_solved, outcome

NUMBERED = "{n}. " + SENTENCE
# Styles that agree on where counting starts, and in which no number could be either a step or a disk.
MIXABLE = [line for line in LINES if not any(mark in line for mark in ("{g}", "{n}", "{m}", "//", "{e}"))]


def mixed(one, other, joiner, picks):
    styles = [spelt(template).split("\n") for template in (one, other)]
    return joiner.join(styles[int(pick)][at] for at, pick in enumerate(picks))


@pytest.mark.parametrize("joiner", ["\n", "; ", ", "])
@pytest.mark.parametrize("style", MIXABLE)
def test_two_styles_are_read_whole_or_refused(style, joiner):
    chance = random.Random(style + joiner)
    for other in chance.sample(MIXABLE, 6):
        log = mixed(style, other, joiner, chance.choices((0, 1), k=7))
        verdict = verify(THREE, log)
        assert (verdict.status, verdict.moves) in (("solved", 7), ("unreadable", None)), log


@pytest.mark.parametrize(
    "label", ["Disk {d}: ", "Move disk {d}: ", "Small disk {d}: ", "{d}: ", "Move {d}: "]
)
@pytest.mark.parametrize("style", ["{f}-{t}", "{f} {t}", "{F} to {T}"])
@pytest.mark.parametrize("at", [0, 2, 6])
def test_a_disk_that_only_one_line_names_is_checked(label, style, at):
    picks = [place == at for place in range(7)]
    assert_solved(mixed(style, label + style, "\n", picks))
    verdict = verify(THREE, mixed(style, label.format(d=5) + style, "\n", picks))
    assert (verdict.code, verdict.at) == ("wrong_disk", at + 1)


@pytest.mark.parametrize(
    ("style", "odd", "joiner"),
    [
        ("{F}->{T}", "{F}->{T} - disk {d}", ", "),
        ("{F}->{T}", "{F}->{T} with disk {d}", ", "),
        ("{f}-{t}", "{f}-{t}: disk {d}", "; "),
        ("{F}->{T}", "Next: {F}->{T}", ", "),
        ("{F} to {T}", "- {F} to {T}, disk {d}", "\n"),
        ("({f},{t})", "({f},{t}) - disk {d}", "\n"),
        ("{f} {t}", "Disk {d} - {f} {t}", "\n"),
        ("{F}{T}", "{F}{T}: disk {d}", "\n"),
        ("{F}{T}", "Last move: {F}{T}", "\n"),
    ],
)
@pytest.mark.parametrize("at", [0, 3, 6])
def test_one_move_may_say_more_than_the_others(style, odd, joiner, at):
    assert_solved(mixed(style, odd, joiner, [place == at for place in range(7)]))


@pytest.mark.parametrize(
    ("style", "more"),
    [
        ("{F}{T}", "\nCA. Done"),
        ("{F}{T}", "\nLast move: CA"),
        ("({f},{t})", "\n(3,1). Done"),
        ("{f} {t}", "\n3 1 with disk 1"),
    ],
)
def test_a_bare_move_with_a_remark_is_not_passed_over(style, more):
    assert verify(THREE, spelt(style) + more).status in ("unfinished", "unreadable")


@pytest.mark.parametrize(
    ("log", "line"), [(spelt("{f} {t}") + "\nScore: 3 7", 8), ("Input: 3 7\n" + spelt("{f} {t}"), 1)]
)
def test_labelled_figures_in_the_shape_of_the_moves_are_not_called_illegal(log, line):
    verdict = verify(THREE, log)
    assert (verdict.status, verdict.line) == ("unreadable", line)


@pytest.mark.parametrize("style", ["{f} {t}", "{f},{t}", "({f},{t})", "{F}{T}", "{F} {T}"])
@pytest.mark.parametrize("label", ["", "1 ", "8. ", "Step 8: ", "Last move: "])
@pytest.mark.parametrize("remark", [" done", ". Done", ", finished", ". All done", " with disk 1"])
def test_a_bare_move_between_a_label_and_a_remark_is_not_passed_over(style, label, remark):
    extra = label + style.format(f=3, t=1, F="C", T="A") + remark
    assert verify(THREE, f"{spelt(style)}\n{extra}").status in ("unfinished", "unreadable")
    assert verify(THREE, f"{extra}\n{spelt(style)}").status in ("illegal", "unreadable")


@pytest.mark.parametrize("first", ["Step 1: 3 1 done", "1. 3 1, finished", "3 1. All done"])
def test_a_first_bare_move_with_a_remark_is_not_passed_over(first):
    assert verify(THREE, first + "\n" + spelt("{f} {t}")).status in ("illegal", "unreadable")


@pytest.mark.parametrize("header", ["3 2 1 final", "31 12 2026 run"])
def test_figures_that_could_be_no_move_are_a_header(header):
    assert_solved(header + "\n" + spelt("{f} {t}"))


@pytest.mark.parametrize("line", ["[3, 2, 1] sorted", "1. All done", "Time: 0.5 s", "1,024 bytes used"])
def test_figures_with_a_remark_are_no_move(line):
    assert_solved(spelt("({f},{t})") + "\n" + line)


def test_a_label_in_a_list_takes_no_move_along():
    log = spelt("{f} {t}", joiner="; ").removesuffix("1 3") + "2 2; Last move: 1 3"
    assert verify(THREE, log).status in ("illegal", "unreadable")


@pytest.mark.parametrize(
    ("one", "other", "joiner"),
    [
        ("Disk {d} {f} {t}", "({f},{t})", ", "),
        ("[{F} {T}]", "{F}{T}", "; "),
        ("{F}{T}", "[{F} {T}]", " "),
        ("{n},{d},{F},{T}", "[{F} {T}]", " "),
        ("[{f}, {t}]", "{f} {t}", ", "),
        ("{f},{t}", "{f} {t}", ", "),
        ("{n}: {f} {t}", "{n}. {F}{T}", "; "),
        ("To peg {t}, from peg {f}, move disk {d}", "MOVE DISC {d} FROM TOWER {F} TO TOWER {T}!", " "),
        ("Move from {f} to {t}", "{{'from_peg': {f}, 'to_peg': {t}}}", " "),
        (SENTENCE, '{{"src": {f}, "dst": {t}}}', " "),
        ("Move {d} to {t} from {f}", '{{"to": {t}, "from": {f}, "disk": {d}}}', " "),
        ("Move {d} to {t} from {f}", "- " + SENTENCE, " "),
        ("* {f}-{t}", "{n}. {f}-{t}", " "),
        ("{S} -> {D}", "Move {n}: {F} -> {T}", " "),
        ("{S} {D}", "move({d}, '{F}', '{T}')", ", "),
        ("{F}{T}", "{S} {D}", "\n"),
        ("{f}-{t}", SENTENCE + ":", "\n"),
        ("{f} {t}", "{d} {f} {t}", "; "),
        ("{f},{t}", "Disk {d} {f} {t}", " "),
    ],
)
@pytest.mark.parametrize("picks", ["0101010", "0001000", "0001111", "0111111"])
def test_mixtures_that_an_earlier_release_read(one, other, joiner, picks):
    assert_solved(mixed(one, other, joiner, picks))


@pytest.mark.parametrize("other", ["{f},{t}", "{d} {f} {t}", "{T} <- {F}"])
def test_a_wrong_move_does_not_make_drawings_of_its_style(other):
    moves = optimal(3)
    moves[5] = (2, 2, 2)
    styles = [written(template, moves).split("\n") for template in (SENTENCE, other)]
    verdict = verify(THREE, "\n".join(styles[at % 2][at] for at in range(7)))
    assert (verdict.code, verdict.at) == ("same_tower", 6)


@pytest.mark.parametrize("remark", ["Remaining moves:", "Solution:", "Phase 2", "Best of luck", "Return"])
@pytest.mark.parametrize("then", ["{f}-{t}", SENTENCE])
def test_a_remark_between_the_moves_drops_none(remark, then):
    assert_solved("\n".join([*spelt("{f}-{t}").split("\n")[:3], remark, *spelt(then).split("\n")[3:]]))


@pytest.mark.parametrize(
    "log",
    [
        spelt(NUMBERED)
        + "\n\nWhy it works\n1. Move n-1 disks from A to B.\n2. Move the largest disk from A to C.",
        spelt(NUMBERED) + "\n\n| Disks | Moves |\n| 1 | 1 |\n| 2 | 3 |\n| 3 | 7 |\n| 4 | 15 |\n| 5 | 31 |",
        spelt(NUMBERED) + "\nThe answer is\n\\boxed{7}",
        f"{spelt(SENTENCE)}\n\nOnce more, in full:\n{spelt(SENTENCE)}",
        "Pegs: A (source), B (auxiliary), C (target).\n" + spelt("- Disk {d}: {F} → {T}"),
        "For example, A→B takes a disk of A onto B.\n\n**Solution:** " + spelt("{F}→{T}", joiner=", "),
        spelt("### Step {n}: Disk {d}, {F} → {T}\n- A: 3, 2\n- B: empty\n"),
        spelt("| {n} | " + SENTENCE + " | Disk {d} is now free | 3 2 | - | 1 |"),
        spelt("{n}) {F} to {T}   A={{3,2}} B={{}} C={{{d}}}"),
        spelt(SENTENCE + "\n   |     |    |\n  ===    |    |\n   A     B    C"),
        spelt("Move {d} from {F} to {T}\ndeque([3, 2]) deque([]) deque([1])"),
        spelt("Disk {d} at peg {F} goes to peg {T}"),
        spelt("Return disk {d} from {F} to {T}"),
        spelt(SPANISH, joiner="<br>"),
        spelt("Mover disco {d} de torre{F} a torre{T}"),
        "Número de discos\n> 3\n" + spelt(SPANISH),
        "3 1 3\n" + spelt("Mover disco {d} de {f} a {t}"),
        "2> hanoi:move(3, 1, 3, 2).\n" + spelt("Move from {f} to {t}") + "\nok",
        "  disk from to\n" + spelt("{n}    {d}    {F}  {T}"),
        "Tower 0\n0\n1\n2\n" + spelt("Move disk {e} from {g} to {u}"),
        f"val it = [{spelt('({f},{t})', joiner=',')}] : (int * int) list",
        "(hanoi 3 1 3 2)\n" + spelt("Move from {f} to {t}"),
        spelt("go({d}, {F}, {T}, B)\n  move {F} -> {T}"),
        spelt(SENTENCE + "\n [2]   |   |\n [3]   |  [{d}]").replace(
            "[2]   |   |\n [3]   |  [3]", "[1] [2] [3]"
        ),
        "| Paso | Disco | De | Hacia | A | B | C |\n" + spelt("| {n} | {d} | {F} | {T} | 3,2 | — | 1 |"),
        "| To | From | Peg A | Peg B | Peg C |\n" + spelt("| {t} | {f} | 3,2 | — | 1 |"),
        "1 ]=> (move-tower 3 1 3 2)\n" + spelt("move top disk from {f} to {t}"),
        spelt("H({d}, {F}, {T}, B)\n└── mover {F} → {T}"),
        f"[{spelt(repr(SPANISH), joiner=', ')}]",
        f"[{spelt('{F}: :{T}', joiner=', ', names='abc')}]",
        f"[{spelt('({F},{T})', joiner=',', names=['start', 'support', 'target'])}]",
        spelt("Move top disk from {S} to {D}", joiner=""),
        spelt(SENTENCE, joiner=""),
        spelt("#{n}: {F} -> {T}", joiner=", ") + " # all of them",
        f"[{spelt('[{n},{d},{f},{t}]', joiner=',')}]",
        spelt("{n} {d} {f} {t}", joiner="; "),
        "hanoi 3 1 2 3\n" + spelt("| {n} | {d} | {f} | {t} |"),
        "Moves: " + spelt("[{n}] {F} to {T}", joiner=" "),
        spelt("{d}[{F} -> {T}]", names=["10", "11", "12"]),
        "Step,Move,To\n" + spelt("{n},{F},{T}"),
        "| Step | To | From |\n" + spelt("| {n} | Peg: {T} | Peg: {F} |"),
        "We need <<2**3-1=7>>7 moves.\n" + spelt(SENTENCE),
        spelt("Ход {n}: {f} -> {t}\nСтержень 1: 3 2\nСтержень 2:\nСтержень 3: 1"),
        spelt("{F} to {T}  =>  A{{3 2}} B{{}} C{{1}}"),
        "Enter number of disks> " + spelt("{F} -> {T}"),
        spelt("('move', '{F}', '-->', '{T}')"),
        spelt("('Move disk', {d}, 'from', '{F}', 'to', '{T}')"),
        spelt("Move disk from {F} to {T}") + "\n=> nil\nirb(main):009:0>",
        spelt("Disk {d}: {F} ==> {T}") + "\n$2 ==> 7",
        spelt(SENTENCE) + "\n[INFO] Finished at: 2024-03-02T11:20:31+01:00",
        spelt(SENTENCE) + "\nTime: 0:01",
        "Input: 3 A C B\n" + spelt("{f} {t}"),
        spelt("{F}{T}") + "\nSequence: AC, AB, BC repeated",
        "OUTPUT: " + spelt("{F}{T}"),
        spelt("Pair {n}: {F}->{T}"),
        spelt("[{d}, {g}, {u}]") + " (done)",
        spelt("{F}{T}").replace("CB", "CB (the smallest)"),
        "Solving with 3 disks. " + spelt("{F}->{T}"),
        "Enter disks (1-10): " + spelt("{n}. {f}-{t}"),
        "[" + spelt('{{"von": {f}, "nach": {t}}}', joiner=", ") + "]",
        "solution: [" + spelt('{{"step": {n}, "src": {f}, "dst": {t}, "time": 120}}', joiner=", ") + "]\n1-2",
    ],
    ids=lambda log: log[:30],
)
def test_moves_among_other_things(log):
    assert_solved(log)


def test_a_tower_of_bare_numbers_is_no_pair_of_moves():
    assert_solved("5 4 3 2 1\n" + spelt(SENTENCE, 5) + "\n5 4 3 2 1", 5)


@pytest.mark.parametrize(
    "log",
    [
        f"moves = {TRIPLES}".replace("[3, 0, 2]", "[3, 0, ?]"),
        spelt("{F} -> {T}").replace("C -> B", "C -> ?"),
        spelt("{f}-{t}", joiner=", ").replace("3-2", "3-"),
    ],
    ids=lambda log: log[:30],
)
def test_what_shares_a_line_or_a_list_with_moves_is_not_dropped(log):
    assert verify(THREE, log).status == "unreadable"


def test_letter_pairs_that_share_a_line_with_sentences_are_played():
    log = "AC CA " * 9 + spelt(SENTENCE, joiner=" ")
    assert outcome(log)[:2] == ("solved", 25)
    assert outcome("AC AB CB AC BA BC " * 3 + spelt(SENTENCE, joiner=" "))[2:] == ("empty_tower", 8)


@pytest.mark.parametrize("unit", ["moves:", "answer:", "answer:oh so:", "1]]", ";", "{_", ")", "oh so: "])
def test_a_long_line_of_one_odd_thing_gets_a_verdict(unit):
    assert verify(THREE, unit * 3000 + " from ").status == "unreadable"


@pytest.mark.parametrize("disks", [30, 31, 62])
def test_named_disks_are_replayed_rightly_on_a_tall_tower(disks):
    puzzle, log = Puzzle.from_config({"disks": disks}), spelt(SENTENCE, 7)
    assert verify(puzzle, log).moves == 127
    assert verify(puzzle, f"{log}\nMove disk {disks} from A to B").code == "wrong_disk"

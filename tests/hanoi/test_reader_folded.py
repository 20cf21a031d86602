"""A move that is given on several lines, with a label and one value on each."""

import pytest

from games.hanoi import Puzzle, verify
from tests.hanoi.spelling import optimal, spelt, written
from tests.hanoi.test_reader_edges import positions, tower_of_each_disk
from tests.hanoi.test_reader_shapes import THREE, assert_solved, outcome

PROMPTS = "Move from: {F}\nMove to: {T}"
YAML = "  - disk: {d}\n    from: {F}\n    to: {T}"
STYLES = [
    PROMPTS,
    YAML,
    "From tower (1-3): {f}\nTo tower (1-3): {t}",
    "Enter source rod (A/B/C): {F}\nEnter destination rod (A/B/C): {T}",
    "Which tower do you want to move from? {f}\nWhich tower do you want to move to? {t}",
    "from> {g}\nto> {u}",
    "Move {n}\nFrom? {F}\nTo? {T}\n",
    "Move {n}, from: {F}\nMove {n}, to: {T}",
    "Which tower? (1, 2 or 3)\n{f}\nWhere do you want to put it?\n{t}",
    "Откуда перенести?\n{f}\nКуда перенести?\n{t}\nEnter - продолжить\n",
    "Escolha uma opcao: 1\nEscolha a torre de origem (A, B, C): {F}\nEscolha a torre de destino (A, B, C): {T}",
    "- disk: {d}  # it is on top\n  from: {F}\n  to: {T}",
    "从：{F}\n到：{T}",
    "d:\t{d}\nfrom:\t{F}\nto:\t{T}",
    "- disk: {d}\n  action: move\n  from: {F}\n  to: {T}",
    "Von Stab: {f}\nNach Stab: {t}",
    "Torre de origen: {F}\nTorre de destino: {T}",
    "Откуда: {f}\nКуда: {t}",
    "- from: {S}\n  to: {D}",
    "- to: {t}\n  from: {f}",
    "- step: {n}\n  disk: {d}\n  source: '{F}'\n  target: '{T}'\n  ms: 40",
    '[[moves]]\nfrom = "{F}"\nto = "{T}"\n',
    "Disk : {d}\nFrom : {F}\nTo   : {T}\n",
    "<move>\n  <from>{F}</from>\n  <to>{T}</to>\n</move>",
    "**Move {n}:**\n- **Disk:** {d}\n- **From:** {F}\n- **To:** {T}\n",
]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("disks", [2, 3, 4, 7])
def test_a_move_may_take_several_lines(style, disks):
    assert_solved(spelt(style, disks), disks)


@pytest.mark.parametrize("style", STYLES)
def test_a_wrong_solution_gets_the_verdict_of_its_plain_log(style):
    moves = optimal(3)
    for at, (source, target, disk) in enumerate(moves):
        for instead in ([], [(target, source, disk)], [moves[at]] * 2):
            wrong = [*moves[:at], *instead, *moves[at + 1 :]]
            plain = "{d} {f} {t}" if "{d}" in style else "{f}-{t}"
            assert outcome(written(style, wrong)) == outcome(written(plain, wrong)), wrong


@pytest.mark.parametrize("style", [PROMPTS, YAML])
def test_a_move_that_lacks_a_line_is_an_error_at_what_is_left(style):
    lines = spelt(style, 4).split("\n")
    height = style.count("\n") + 1
    for at in range(height, len(lines)):
        verdict = verify(Puzzle.from_config({"disks": 4}), "\n".join(lines[:at] + lines[at + 1 :]))
        first = at - at % height + 1
        assert verdict.status == "unreadable"
        assert first <= verdict.line < first + height - 1


def test_a_games_transcript_is_read_with_its_positions():
    drawn = [
        "  ".join(f"{name}: {disks}" for name, disks in zip("ABC", at, strict=True)) for at in positions(3)
    ]
    moves = [written(PROMPTS, [move]) for move in optimal(3)]
    turns = [f"{move}\n{position}" for move, position in zip(moves, drawn[-7:], strict=True)]
    verdict = verify(THREE, "\n".join(["Welcome to Towers of Hanoi!", *turns, "You won in 7 moves!"]))
    assert (verdict.status, verdict.read_as.line) == ("solved", 2)
    assert verdict.read_as.written == "Move from: A, Move to: C"
    assert verdict.read_as.passed_over[:3] == [(1, 1), (4, 4), (7, 7)]


def test_an_illegal_move_is_on_the_first_of_its_lines():
    verdict = verify(THREE, "moves:\n" + written(YAML, [*optimal(3)[:4], (1, 2, 1)]))
    assert (verdict.status, verdict.at, verdict.line) == ("illegal", 5, 14)


def test_no_move_is_lost_where_a_long_log_is_read_in_pieces():
    log = spelt(YAML, 15)
    assert_solved(log, 15)
    verdict = verify(Puzzle.from_config({"disks": 15}), log + "\n    to: A")
    assert (verdict.status, verdict.line) == ("unreadable", 3 * (2**15 - 1) + 1)


def test_progress_does_not_fall_back_when_a_log_is_read_again():
    shares = []
    verify(Puzzle.from_config({"disks": 14}), spelt(YAML, 14), progress=shares.append)
    assert len(shares) > 3
    assert shares == sorted(shares)


def test_the_tower_of_each_disk_is_no_move():
    rows = map(tower_of_each_disk, positions(3))
    log = "\n\n".join("small: {}\nmedium: {}\nlarge: {}".format(*row) for row in rows)
    assert outcome(log)[0] == "unreadable"


def test_a_last_prompt_needs_no_answer():
    assert_solved(spelt(PROMPTS, 2) + "\nMove from: ", 2)


def test_a_title_that_reads_as_a_move_does_not_hide_the_moves():
    assert outcome("A -> C\n\n" + spelt("From: {F}\nTo: {T}"))[0] != "unfinished"


@pytest.mark.parametrize("extra", ["move from: C\nmove to: A", "> Move from: rod C\n> Move to: rod A"])
def test_a_move_that_nearly_has_the_form_is_an_error(extra):
    verdict = verify(THREE, f"{spelt(PROMPTS)}\n{extra}")
    assert (verdict.status, verdict.line) == ("unreadable", 15)


def test_a_step_may_make_its_label_longer_than_the_first():
    assert_solved(spelt("_" * 88 + " {n} from: {F}\n" + "_" * 94 + " {n} to: {T}", 7), 7)


def test_the_task_in_the_same_fields_is_not_called_an_illegal_move():
    verdict = verify(THREE, "Source: A\nTarget: C\n\n" + spelt("Source: {F}\nTarget: {T}"))
    assert (verdict.status, verdict.line) == ("unreadable", 1)


def test_a_trace_of_the_calls_is_no_list_of_moves():
    calls = ["ACB", "ABC", "ACB", "CBA", "BCA", "BAC", "ACB"]
    log = "\n\n".join("source: {}\ntarget: {}\nauxiliary: {}".format(*towers) for towers in calls)
    assert outcome(log)[0] == "unreadable"


def test_fields_in_a_models_thoughts_do_not_spoil_its_answer():
    verdict = verify(THREE, f"<think>\n{spelt(PROMPTS)}\nMove from: A\n</think>\nA -> C")
    assert (verdict.status, verdict.moves) == ("unfinished", 1)


def test_the_task_may_stand_above_indented_moves():
    assert_solved("disks: 3\nfrom: A\nto: C\nmoves:\n" + spelt(YAML))

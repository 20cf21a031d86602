"""Each word and sign that the reader knows, in a log that needs it."""

import pytest

from games.hanoi import verify
from games.hanoi.notation.words.positions import TOWER_NOUNS
from tests.hanoi.spelling import optimal, spelt, written
from tests.hanoi.test_reader_shapes import SENTENCE, THREE, assert_solved, outcome

ARROWS, DRAFT = spelt("{F} -> {T}"), "A -> B\nA -> C"


@pytest.mark.parametrize(
    "reply",
    [
        *(f"<{tag}>{DRAFT}</{tag}>\n{{}}" for tag in ("thinking", "reasoning")),
        *(f"{DRAFT}\n<{tag}>{{}}</{tag}>\n{DRAFT}" for tag in ("solution", "result", "final_answer")),
        *(
            f"{DRAFT}\n{mark}\n{{}}"
            for mark in ("Corrected answer:", "Corrected solution:", "# Final answer")
        ),
    ],
)
def test_each_mark_sets_a_draft_aside(reply):
    assert_solved(reply.format(ARROWS))


@pytest.mark.parametrize("name", ["moves", "solution", "answer"])
def test_a_named_list_is_the_answer(name):
    assert_solved(f"{DRAFT}\n{name} = [{spelt('[{f}, {t}]', joiner=', ')}]")


@pytest.mark.parametrize("arrow", ["←", "⟵", "⬅", "<-", r"\leftarrow", r"\longleftarrow", r"\gets"])
def test_an_arrow_may_point_back(arrow):
    assert_solved(spelt(f"{{T}} {arrow} {{F}}"))


@pytest.mark.parametrize("arrow", [r"\longrightarrow", r"\mapsto", r"\implies"])
def test_one_move_is_enough_with_a_latex_arrow(arrow):
    assert_solved(f"$A {arrow} C$", disks=1)


@pytest.mark.parametrize(
    "style",
    [
        *(f"<{tag}>{{d}} {{f}} {{t}}</{tag}>" for tag in ("p", "div")),
        *(f'<{tag} class="move">{{F}} -> {{T}}</{tag}>' for tag in ("span", "td")),
        "<b>{F}</b> -> <i>{T}</i> ",
        r"{d} {f} {t}\n",
    ],
)
def test_markup_parts_moves_that_share_a_line(style):
    assert_solved(spelt(style, joiner=""))


@pytest.mark.parametrize("noun", TOWER_NOUNS.split("|"))
def test_any_noun_for_a_tower_may_stand_in_the_task_or_a_position(noun):
    assert_solved(f"Problem: {noun} A -> {noun} C\n{ARROWS}")
    assert_solved(f"{ARROWS}\n{noun} 3: 2 1")
    assert_solved(f"{ARROWS}\nDisk 1 is on {noun} C")


@pytest.mark.parametrize(
    "key", ["reason", "rationale", "why", "thought", "note", "comment", "explanation", "description"]
)
@pytest.mark.parametrize(
    "fields", ['"from": "{F}", "to": "{T}"', '"src": {f}, "dest": {t}', '"action": "{F} -> {T}"']
)
@pytest.mark.parametrize("quote", "\"'")
def test_a_records_explanation_may_name_another_move(key, fields, quote):
    style = f'{{{{{fields}, "{key}": "so disk 3 can go from A to C"}}}}'
    assert_solved(spelt(style.replace('"', quote)))


@pytest.mark.parametrize(
    "style",
    [
        "09:15:02Z {f} {t}",
        "9:15:02 PM {f} {t}",
        "[DEBUG] {f} {t}",
        "{f} {t} 1.5e-05",
        "{F} -> {T} index.html:12",
        "[:{F} :{T}]",
        "[:{S} :{D}]",
        "{F} =={d}==> {T}",
        "Move d{d} from p{f} to p{t}",
        "{{sourceTower: {f}, targetTower: {t}}}",
    ],
)
def test_a_move_reads_without_what_a_program_adds(style):
    assert_solved(spelt(style))


@pytest.mark.parametrize(
    "line",
    [
        ">>> solve(1, 3)",
        "?- move(1, 3).",
        "PS C:\\> run 1 3",
        "ada@lab:~$ run 1 3",
        "console.log(1, 3)",
        "cout << 1 << 3",
        "Status: WA",
        "Verdict: CE",
        "3/3 passed",
        "3 + 1 + 3",
        "Origin: A, Destination: C",
    ],
)
def test_a_line_that_only_looks_like_a_move_is_passed_over(line):
    assert_solved(f"{line}\n{spelt('{f} {t}')}")


@pytest.mark.parametrize(
    "error", ["#REF!", "#N/A", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!", "Err:502"]
)
def test_a_spreadsheets_error_is_no_comment(error):
    verdict = verify(THREE, f"{spelt('{f},{t}')}\n{error},2")
    assert (verdict.status, verdict.line) == ("unreadable", 8)


@pytest.mark.parametrize(
    "row", ["null,null", "None None", "NaN -> NaN", "NaN NaN NaN", "[null, null],", "#N/A,#N/A,#N/A"]
)
def test_a_row_that_has_lost_all_its_values_is_an_error(row):
    verdict = verify(THREE, spelt("{f},{t}").replace("3,2", f"{row}\n3,2"))
    assert (verdict.status, verdict.line) == ("unreadable", 3)


def test_what_a_console_echoes_after_printing_each_move_is_passed_over():
    assert_solved(f"{spelt('{f} {t}')}\n{[None] * 7}")


@pytest.mark.parametrize("heading", ["#", "Step #", "Move #"])
def test_a_hash_in_a_tables_header_is_no_comment(heading):
    assert_solved(f"| {heading} | To | From |\n|---|---|---|\n{spelt('| {n} | {T} | {F} |')}")


@pytest.mark.parametrize("header", ["move,disk,from", "step,disk,source", "step,disk,target"])
def test_a_table_with_one_towers_column_says_what_it_lacks(header):
    assert "needs both" in verify(THREE, f"{header}\n{spelt('{n},{d},{f}')}").message


@pytest.mark.parametrize("prompt", ["How many disks ", "Number of rings ", "Number of plates "])
def test_a_prompt_needs_no_colon(prompt):
    assert_solved(prompt + spelt("{f} {t}"))


@pytest.mark.parametrize("remark", ["frees", "for", "to free"])
def test_a_disk_in_a_remark_makes_no_log_illegal(remark):
    assert verify(THREE, ARROWS.replace("\n", f" ({remark} disk 2)\n", 1)).status == "unreadable"


@pytest.mark.parametrize("order", ["and move it again", "next put it down", "and place it elsewhere"])
def test_a_remark_that_orders_another_move_is_not_dropped(order):
    assert verify(THREE, f"{spelt('Mover disco {d} de {F} a {T}')}, {order} B").status == "unreadable"


def test_steps_may_be_letters_or_ordinals():
    for steps in (
        ["1st:", "2nd:", "3rd:", "4th:", "5th:", "6th:", "7th:"],
        [f"{step})" for step in "abcdefg"],
    ):
        for style in ("{F} -> {T}", "{f} -> {t}", SENTENCE):
            assert_solved("\n".join(map("{} {}".format, steps, spelt(style).split("\n"))))


def test_a_tower_may_be_a_spelt_number_or_a_role_after_via():
    assert outcome("Move the disk from peg one to peg three")[:2] == ("unfinished", 1)
    assert outcome(written("Move disk {d} from {S} to {D} via spare", optimal(1)))[:2] == ("unfinished", 1)


@pytest.mark.parametrize(
    ("log", "line"),
    [
        (f"{ARROWS} Also to B", 7),
        (f"{ARROWS} (C to ?)", 7),
        (f"{ARROWS} - moves: 8", 7),
        (f"{ARROWS}\nthe small disk 1 -> 2", 8),
        ("from: [1,1,3,1,2,2,1]\nto: [3,2,2,3,1,3,3]", 1),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_half_a_move_or_a_wrong_count_is_no_remark(log, line):
    verdict = verify(THREE, log)
    assert (verdict.status, verdict.line) == ("unreadable", line)


@pytest.mark.parametrize(
    "log",
    [
        f"{spelt('{F} -> {T} (step {n})', joiner=', ')}, done",
        f"Target: A -> C\n{ARROWS}",
        f"Input: 3 A C B\n{ARROWS}",
        f"Disks: 1 2 3\n{spelt('{d} {f} {t}')}",
    ],
    ids=lambda log: log[:20],
)
def test_a_step_in_brackets_or_a_labelled_heading_is_no_move(log):
    assert_solved(log)


def test_one_move_may_give_each_towers_role_or_a_position():
    assert_solved("Move from A source to C destination", disks=1)
    assert outcome("A -> C    3 2  1\nA -> B    3  2  1\nC -> B    3  2 1")[:2] == ("unfinished", 3)


def test_words_that_open_every_move_are_no_remark():
    remarks = [
        "frees the disk",
        "a small one",
        "stack them",
        "go across",
        "unstack",
        "almost there",
        "finish up",
    ]
    moves = spelt("Turn of the player, {F} nach {T}").split("\n")
    assert_solved("\n".join(map("{} – {}".format, moves, remarks)))


@pytest.mark.parametrize("names", ["أبج", "ابج", "가나다", "กขค", "アイウ", "あいう", "イロハ", "一二三"])
def test_letters_of_other_scripts_keep_their_order(names):
    assert_solved(spelt("{F} -> {T}", names=names))
    on_the_middle_tower = spelt("{F} -> {T}", names=(names[0], names[2], names[1]))
    assert verify(THREE, on_the_middle_tower).status == "unfinished"

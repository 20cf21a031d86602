"""Sentences without spaces, LaTeX, a disk between its towers, and a counter at the end of the line."""

import random

import pytest

from games.hanoi import Puzzle, verify
from tests.hanoi.spelling import spelt, written
from tests.hanoi.test_reader_shapes import THREE, assert_solved, mutations, outcome, plain_outcomes

GLUED = [
    "Movedisk{d}from{F}to{T}",
    "Llevardisco{d}de{F}a{T}",
    "Déplacer disque {d} de{F}vers{T}",
    "di chuyen dia tu cot {F}sang cot {T}",
    "Диск{d}с{F}на{T}",
    "MOVE DISC {d}FROM TOWER {F}TO TOWER {T}",
]
LAYOUTS = r"""
$\text{{{F}}} \,\rightarrow\, \text{{{T}}}$
$\mathrm{{{F}}} \xrightarrow{{D_{d}}} \mathrm{{{T}}}$
{n}. \( {F} \overset{{{d}}}{{\to}} {T} \)
${f} \stackrel{{{d}}}{{\rightarrow}} {t}$
{f} ==={d}===> {t}
{f} =({d})=> {t}
{F} --#{d}--> {T}
{T} <-{d}- {F}
Sposta un disco da <{F}> a <{T}>
盘子{d}：#{f}--->#{t}
#{n} {d}番の円盤を{F}から{T}に移動する。
Small disk: one disk from {F} to {T}
""".strip().splitlines()


@pytest.mark.parametrize(
    ("template", "names"),
    [
        *((style, names) for style in GLUED for names in ("ABC", "XYZ")),
        *((style, "ABC") for style in LAYOUTS),
        *(("{F}{T}", names) for names in ("SAD", "SHD", "PQR")),
    ],
)
def test_right_and_wrong_solutions_get_the_plain_logs_verdict(template, names):
    assert_solved(spelt(template, names=names))
    four = Puzzle.from_config({"disks": 4})
    for moves in mutations(4, random.Random(template)):
        log = written(template, moves, names=names)
        assert outcome(log, four) in plain_outcomes(tuple(moves), four), log


def test_a_letter_before_a_capitalised_word_is_not_lost():
    lines = spelt("kaynaktaki 1 diski tasiyin{F} tan hedefe {T}").split("\n")
    lines[1::2] = spelt("Diskler{d} kaynaktan {F}Hedef:{T}").split("\n")[1::2]
    assert outcome("\n".join(lines))[:2] in (("solved", 7), ("unreadable", None))


@pytest.mark.parametrize(
    "template", ["从{F}移到{T}，第{n}步", "第{n}步：{F}->{T}", "{f}=>{t}, {n}th move", "{d} {f} {t} {n}"]
)
def test_a_counter_that_passes_100(template):
    assert_solved(spelt(template, 7), 7)


def test_an_arrow_that_may_point_from_the_disk_is_not_called_illegal():
    verdict = verify(THREE, spelt("{f}: {d} -> {t}"))
    assert (verdict.status, "another order" in verdict.message) == ("unreadable", True)


def test_moves_before_a_record_on_its_line_are_not_dropped_as_its_label():
    log = "1 2 2 1 " + spelt('{{"from": {f}, "to": {t}}}', joiner=" ")
    assert outcome(log)[:2] in (("solved", 9), ("unreadable", None))


@pytest.mark.parametrize(
    "log",
    [
        spelt("{f} {t} <- move {n}"),
        spelt(r"\textbf{{{F} to {T}}} \quad \{{3,2\}}, \{{\}}, \{{1\}}"),
        spelt("{d} {f} {t}", joiner=r"\;"),
        spelt(r"\textbf{{{F} to {T}}} \quad {{3,2}}, {{}}, {{1}}"),
        "\\text{Disks: } \\{1,2,3\\}\n" + spelt("{F} -> {T}"),
        spelt(r"{n}. \text{{{f}}} \to \text{{{t}}} \quad \{{3\}}, \{{2,1\}}, \{{\}}"),
        "\\begin{array}{l} " + spelt(r"{F} \to {T} \\") + " \\end{array}",
        f"hanoi 3 = [{spelt('({F},{T})', joiner=',', names=['from', 'temp', 'to'])}]",
        "As Bs Cs\n" + spelt("{F} -> {T}"),
    ],
    ids=lambda log: log[:20],
)
def test_what_only_resembles_one_of_these_layouts(log):
    assert_solved(log)


def test_a_short_log_with_the_disk_on_its_arrow_is_not_called_illegal():
    assert verify(Puzzle.from_config({"disks": 2}), spelt("{f} --{d}--> {t}", 2)).status != "illegal"


def test_half_a_move_after_a_hash_is_not_passed_over():
    assert outcome(spelt("#{n} {f} {t}") + "\n#8 2")[:2] != ("solved", 7)

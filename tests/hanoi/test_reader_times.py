"""A time, a measurement or a label's number is no tower and no disk."""

import pytest

from games.hanoi import verify
from tests.hanoi.spelling import optimal, spelt, written
from tests.hanoi.test_reader_margins import STYLES, assert_same_verdicts, in_frame
from tests.hanoi.test_reader_shapes import THREE, outcome

ALL_STYLES = [*STYLES, "{F}{T}", "{f}-{t}", "{d} {f} {t}", "{d} {F} {T}"]
STAMPS = [
    "2027-01-05 10:1{n}",
    "05/01/2027 10:1{n}",
    "05.01.27 10:1{n}",
    "1/5/27, 9:1{n} AM",
    "2027-01-05 10:11:1{n} +0100",
    "2027-01-05T10:11:1{n}-05:00",
    "2027-01-05 10:11:1{n} UTC",
    "10:11:1{n} GMT+0100",
    "{share} ms",
    "+{n}ms",
    "t=0.{n}5",
    "+{n}s",
    "1m0{n}s",
    "1 h 0min {n} sec",
    "{n}e-06 seconds",
    "[pool-1-thread-{n}]",
    "179914387{n}",
    "Tue Jan  5 10:11:1{n} 2027",
]


@pytest.mark.parametrize("stamp", [*STAMPS, "[00:0{n}]", "(10:1{n})"])
@pytest.mark.parametrize("frame", ["STAMP {}", "{} STAMP"])
def test_a_time_beside_each_move_changes_no_verdict(frame, stamp):
    assert_same_verdicts(in_frame(frame.replace("STAMP", stamp)), ALL_STYLES)


@pytest.mark.parametrize(
    "frame", ["{} took {depth}s", "{} after {depth} s", "{} reward=-1.0", "[worker-{depth}] {}"]
)
def test_a_figure_that_is_as_small_as_a_disk_changes_no_verdict(frame):
    assert_same_verdicts(in_frame(frame), ["{f} {t}", "{F} -> {T}", "{d} {f} {t}"])


@pytest.mark.parametrize("template", ["{F} {d} {T}", "{d} {F} {T}", "Premjesti disk {d} s {f} na {t}"])
def test_a_tower_after_a_disk_is_no_second(template):
    assert verify(THREE, spelt(template, names="sad")).status == "solved"
    assert verify(THREE, spelt(template, names=["first", "second", "third"])).status == "solved"


@pytest.mark.parametrize("template", ["{f} -> {t} 0,5s", "0,1s {F} -> {T}", "5 Jan 10:0{n} {F} -> {T}"])
def test_no_part_of_a_time_is_left_to_be_a_disk(template):
    assert verify(THREE, spelt(template)).status == "solved"


@pytest.mark.parametrize("footer", ["Reward: 1/1", "Reward: 1 / 1", "Time taken: 2e-06 seconds"])
def test_no_part_of_a_footers_figure_is_left_to_be_half_a_move(footer):
    assert verify(THREE, spelt("{F} -> {T}") + "\n" + footer).status == "solved"


@pytest.mark.parametrize("line", [*STAMPS, "Memory: 3452 KB", "v18.19.0", "Stack #1: 3 2 1"])
def test_a_line_of_figures_round_the_moves_changes_no_verdict(line):
    line = line.format(n=1, share=12)

    assert_same_verdicts(lambda log: f"{line}\n{log}", ALL_STYLES)
    assert_same_verdicts(lambda log: f"{log}\n{line}", ALL_STYLES)


def test_a_comma_after_a_time_may_part_two_cells():
    assert_same_verdicts(in_frame("10:11:1{n},{}"), ["{f},{t}", "{f}, {t}", "{d},{f},{t}", "{d},{F},{T}"])
    assert_same_verdicts(in_frame("10:11:12,00{n},{}"), ["{f},{t}", "{d},{F},{T}"])
    assert_same_verdicts(in_frame("10:11:1{n},12, {}"), ["{f} {t}", "{F} {T}", "{d} {f} {t}"])


@pytest.mark.parametrize(
    "template", ["0{f}:0{t}", "[0{f}:0{t}]", "Move [0{f}:0{t}]", "(0{f}:0{t}) ok", "1{n}:0{d} {F} {T}"]
)
def test_padded_values_are_no_time(template):
    wrong = [*optimal(3)[:3], (1, 3, 2) if "{d}" in template else (3, 1, 3), *optimal(3)[4:]]

    assert verify(THREE, spelt(template)).status == "solved"
    assert verify(THREE, written(template, wrong)).at == 4


@pytest.mark.parametrize("label", ["cost 1", "(cost 1)", "by robot 2", "thread 0", "run #2"])
@pytest.mark.parametrize("template", ["{f} {t}", "{f}-{t}", "({f}, {t})", "{f} -> {t}", "{g} {u}"])
def test_a_number_that_follows_every_move_unchanged_is_no_disk(template, label):
    assert_same_verdicts(in_frame("{} " + label), [template])


@pytest.mark.parametrize("template", ["{d} {f}-{t}", "{f}->{t} {d}", "{f}-{t}:{d}"])
def test_a_number_with_no_label_is_the_disk_even_if_it_never_changes(template):
    moves = [(source, target, 1) for source, target, _ in optimal(3)]

    assert outcome(written(template, moves)) == ("illegal", None, "wrong_disk", 2)


@pytest.mark.parametrize("opening", ["- ", "{n}. ", "Step {n}: "])
@pytest.mark.parametrize("template", ["{d},{f},{t}", "{d}-{f}-{t}", "{d}:{f}:{t}"])
def test_a_bullet_or_a_step_does_not_excuse_a_disk_that_never_changes(opening, template):
    moves = [(source, target, 1) for source, target, _ in optimal(3)]

    assert outcome(written(opening + template, moves)) == outcome(written(template, moves))
    assert verify(THREE, written(opening + template, moves)).status != "solved"


@pytest.mark.parametrize(
    ("template", "status"),
    [
        ("1 disk {F} -> {T}", "solved"),
        ("Step {n}: 1 disk {F} -> {T}", "solved"),
        ("{n}. 1 disco de {F} a {T}", "solved"),
        ("- 1枚を{F}から{T}へ", "solved"),
        ("{n}. 1 move from {F} to {T}", "solved"),
        ("Turn {n}: P1: {F} -> {T}", "solved"),
        ("{n}. {f} -> {t} 0 errors", "solved"),
        ("1 disco de {F} a {T}", "unreadable"),
    ],
)
def test_a_quantity_or_a_players_number_is_no_wrong_disk(template, status):
    assert verify(THREE, spelt(template)).status == status


@pytest.mark.parametrize("line", ["100%", "100 %", "1:23.45"])
def test_a_consoles_scrap_round_the_moves_changes_no_verdict(line):
    assert_same_verdicts(lambda log: f"{line}\n{log}\n{line}", ALL_STYLES)


def test_an_interrupted_program_keeps_its_verdict_unless_that_may_be_a_slip():
    assert_same_verdicts(lambda log: f"{log}\n^C", ["{f} {t}", "{F} -> {T}", "Move disk {d} from {F} to {T}"])
    assert verify(THREE, spelt("{F} {T}") + "\n^C").line == 8

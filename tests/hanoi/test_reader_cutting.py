"""Several moves on one line."""

import random

import pytest

from games.hanoi import Puzzle, verify
from tests.hanoi.spelling import optimal, spelt, written
from tests.hanoi.test_reader_mixtures import mixed
from tests.hanoi.test_reader_shapes import SENTENCE, THREE, assert_solved, outcome

RECORD = '{{"disk": {d}, "from": "{F}", "to": "{T}"}}'


@pytest.mark.parametrize("picks", ["0101010", "0011001", "1110100"])
@pytest.mark.parametrize(
    ("one", "other", "joiner"),
    [
        ("{f},{t}", SENTENCE, " "),
        ("{F}{T}", SENTENCE, " "),
        ("{F}{T}", "Carry ring {d} the {S} to the {D}", ", "),
        ("{f},{t}", '{{fromRod: "{F}", toRod: "{T}"}}', " "),
        ("{f}=>{t}", "Slide plate {d} pole {F} --> pole {T}", " "),
        ("{n}. {f}-{t}", "Move plate {d} from the {S} to the {D}", " "),
        ("{n} - {F} -> {T}", "Take disk {d} from the {S} into the {D}", " "),
        ("Move {n}: {F} -> {T}", "Carry ring {d} post {f}>post {t}", " "),
        ("Take disk {d} from {F} to {T}", "Slide disk {d}, out of column {f} onto column {t}", "; "),
        (RECORD, "move disk {d}, tower {F}, tower {T}.", ", "),
    ],
)
def test_two_styles_on_one_line(one, other, joiner, picks):
    assert_solved(mixed(one, other, joiner, picks))


@pytest.mark.parametrize(
    ("style", "joiner"),
    [
        ("{d} - {f} {t}", "; "),
        ("{n} Carry, column {F} ==> column {T}", " "),
        ("[{n}] move({d}, '{F}', '{T}') [ok]", " "),
        ("Finally, {f},{t} again", ", "),
        ("{n}. move disk {d} - off {S} to {D}", " "),
        ("{F}{T} (0.5 s)", ", "),
        ("> {F} -> {T}", " "),
    ],
)
@pytest.mark.parametrize("disks", [3, 9])
def test_one_style_on_one_line(style, joiner, disks):
    assert_solved(spelt(style, disks, joiner), disks)


@pytest.mark.parametrize("joiner", [" ", ", ", "; "])
@pytest.mark.parametrize("at", [0, 3, 6])
@pytest.mark.parametrize("odd", ["Disk {d} {F} to {T}", "{F} to {T} (disk {d})"])
def test_a_disk_between_two_moves_is_checked_with_its_own(odd, at, joiner):
    picks = [place == at for place in range(7)]
    assert_solved(mixed("{F} to {T}", odd, joiner, picks))
    for disk in {1, 2, 3} - {optimal(3)[at][2]}:
        log = mixed("{F} to {T}", odd.replace("{d}", str(disk)), joiner, picks)
        assert outcome(log)[2:] == ("wrong_disk", at + 1)


@pytest.mark.parametrize("joiner", [" ", ", ", "; "])
@pytest.mark.parametrize(
    "styles",
    [
        ("{f} -> {t}", "disk{d}: T{f} -> T{t}"),
        ("Move a disk from {F} to {T}", "Move disk {d} to {T} from {F}"),
        ("({f},{t})", RECORD),
        ("{F}{T}", "Moving ring {d}: {F} ==> {T}"),
    ],
)
def test_two_styles_on_a_line_that_is_read_in_pieces(styles, joiner):
    chance = random.Random(joiner)
    assert_solved(joiner.join(written(chance.choice(styles), [move]) for move in optimal(9)), 9)


def test_a_flat_list_with_a_number_too_many_is_not_read_in_threes():
    assert verify(THREE, "1 3 1 2 3 2 3 1 3 2 1 2 3 1 3").status == "unreadable"


def test_names_followed_by_words_do_not_hide_a_move():
    log = "Put from source back to target Second try: Put from target back to spare as before"
    assert outcome(log)[:2] == ("unfinished", 2)


@pytest.mark.parametrize("chain", ["The smallest disk cycles A -> C -> B -> A.", "A -> C -> B -> A"])
def test_a_chain_of_towers_is_not_two_moves(chain):
    verdict = verify(Puzzle.from_config({"disks": 2}), f"1-2\n1-3\n{chain}\n2-3")
    assert (verdict.status, verdict.line) == ("unreadable", 3)

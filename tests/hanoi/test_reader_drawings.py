"""A position with its towers' labels in any language may stand before, beside or under each move."""

from itertools import cycle

import pytest

from games.hanoi import Puzzle
from tests.hanoi.spelling import optimal, spelt, written
from tests.hanoi.test_reader_edges import joined, positions
from tests.hanoi.test_reader_records import SOLUTIONS
from tests.hanoi.test_reader_shapes import SENTENCE, SPANISH, assert_solved, outcome

DISKS = {
    "spaces": joined,
    "commas": lambda disks: joined(disks, ", ") or "empty",
    "a word": lambda disks: joined(disks) or "пусто",
    "two words": lambda disks: joined(disks) or "(sin discos)",
    "dots": lambda disks: joined(disks, "").ljust(3, "."),
    "zeros": lambda disks: joined([*disks, 0, 0, 0][:3]),
    "dashes": lambda disks: joined([*disks, *"---"][:3]),
    "set": lambda disks: f"{{{joined(disks, ', ')}}}",
    "deque": lambda disks: f"deque({disks})",
}
LABELS = {
    ("Peg A: ", "Peg B: ", "Peg C: "): ["{F} -> {T}", "{n}. {F} {T}", SENTENCE],
    ("Torre A = ", "Torre B = ", "Torre C = "): [SPANISH],
    ("T1:", "T2:", "T3:"): ["({f}, {t})", "{d}: {f} -> {t}"],
    ("Source: ", "Auxiliary: ", "Destination: "): ["Move disk {d} from {S} to {D}"],
}
FRAMES = ["{m}   {p}", "{m}: {p}", "{m} => {p}", "{m} ({p})", "{m}  State: {p}", "{p}   {m}", "{m}\n{p}"]


def drawn(style, moves, frame, labels, kind, joiner, disks=3):
    states = [
        joiner.join(label + DISKS[kind](tower) for label, tower in zip(labels, towers, strict=True))
        for towers in positions(disks, moves)
    ]
    lines = zip(written(style, moves).split("\n"), states[1:], strict=True)
    return "\n".join([states[0], *(frame.format(m=move, p=state) for move, state in lines)])


@pytest.mark.parametrize("kind", DISKS)
@pytest.mark.parametrize("frame", FRAMES)
def test_a_position_on_one_line_changes_no_verdict(kind, frame):
    joiners = cycle(["  ", " | ", "\t", ", "])
    numbered = {("1: ", "2: ", "3: "): ["{F} -> {T}", SENTENCE]}  # On lines of their own, these may be steps.
    for labels, styles in (LABELS | numbered).items():
        for style, moves in zip(cycle(styles), SOLUTIONS, strict=False):
            log = drawn(style, moves, frame, labels, kind, next(joiners))
            assert outcome(log) == outcome(written(style, moves)), log


@pytest.mark.parametrize("kind", DISKS)
def test_a_position_with_a_tower_to_a_line_changes_no_verdict(kind):
    for labels, styles in LABELS.items():
        for style, moves in zip(cycle(styles), SOLUTIONS, strict=False):
            log = drawn(style, moves, "{m}\n{p}", labels, kind, "\n")
            assert outcome(log) == outcome(written(style, moves)), log


def test_disks_of_two_digits():
    assert_solved(drawn("{F} -> {T}", optimal(10), FRAMES[0], next(iter(LABELS)), "spaces", "  ", 10), 10)


def test_a_move_after_the_last_towers_disks_is_played():
    log = drawn("{f} {t}", optimal(3), "{m}\n{p}", ("T1: ", "T2: ", "T3: "), "spaces", "  ")
    assert outcome(f"{log}  3 2")[:2] == ("unfinished", 8)


def test_fields_that_hold_each_disks_number_are_no_position():
    assert_solved(spelt("Scheibe={d} von={f} nach={t}"))
    there_and_back = written("from={f} to={t} note=", [(1, 2, 1), (2, 1, 1)])
    assert outcome(there_and_back, Puzzle.from_config({"disks": 2}))[:2] == ("unfinished", 2)


@pytest.mark.parametrize(("divider", "kind"), [(" | ", "spaces"), (" / ", "dashes"), ("|", "dots")])
@pytest.mark.parametrize("frame", ["{m}    {p}", "{m}\n{p}"])
@pytest.mark.parametrize("style", ["{f} -> {t}", SPANISH])
def test_a_position_with_no_labels(divider, kind, frame, style):
    for moves in SOLUTIONS:
        assert outcome(drawn(style, moves, frame, [""] * 3, kind, divider)) == outcome(written(style, moves))


@pytest.mark.parametrize("style", ["step={n} from={g} to={u}", "{n} | {g} | {u}"])
def test_moves_that_have_each_disks_number_by_chance_are_played(style):
    routes = "01 02 12 20 01 12 20 21 01 12 20 12 02 01 21 20 10 12 01 02 12"
    moves = [(int(source) + 1, int(target) + 1, 1) for source, target in routes.split()]
    assert outcome(written(style, moves))[:2] == ("solved", 21)


def test_a_disks_label_is_no_towers():
    assert_solved("1,3, 1,2, the next disc: From: 3; To: 2, 1,3, 2,1, the next disc: From: 2; To: 3, 1,3")


@pytest.mark.parametrize("sign", [" ->", ":"])
def test_a_towers_name_is_not_a_word_for_empty(sign):
    start = f"left{sign} 3 2 1\nmiddle{sign} \nright{sign} \n"
    assert_solved(start + spelt(f"{{S}}{sign} {{D}}", names=("left", "middle", "right")))


def test_a_move_may_follow_the_word_for_empty():
    towers = (
        " | ".join(f"{name}: {joined(disks) or 'empty'}" for name, disks in zip("ABC", at, strict=True))
        for at in positions(3)
    )
    moves = spelt("{F}{T}").split("\n")
    assert_solved("\n".join(f"{drawn} {move}" for drawn, move in zip(towers, moves, strict=False)))

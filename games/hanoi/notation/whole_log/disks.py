"""Which disk each move names. A number with no label, its lead, is one unless such numbers count the moves."""

import re
from collections import Counter, defaultdict
from operator import ne

import numpy as np
from numpy.typing import NDArray

from ...board import NO_DISK
from ..lines.shapes import BIG, FEWEST_LINES, SAMPLE, Shape
from ..lines.statements import Statement, Statements
from ..words.signs import Sign
from .layout import Layout, Written

_SIZE_OF_THE_PUZZLE = re.compile(r"""\{\W*size\W+\d+,[^{]*: ?\[[^\]]*$""")  # {"size": 3, "steps": [1, 3,
_NUMBER_BEFORE_A_LIST = re.compile(r"\d+\W*[(\[][^)\]]*")  # 3 (A->C, A->B …)
_HEADING = re.compile("w9[^w]*$")  # Phase 2: A C


def named_disks(
    layout: Layout, moves: Statements, written: dict[int, Written], puzzle_disks: int
) -> NDArray[np.uint8]:
    disks, leads = np.full((2, len(moves.distinct)), NO_DISK, np.uint8)
    slot = _slot_that_runs_like_disks(layout)
    for code, move in written.items():
        disks[code], leads[code] = move.disk, move.lead
        if slot is not None and moves.distinct[code].shape == layout.main:
            # A stray 0 would make all the disks count from 0.
            disks[code] = _spare_numbers(layout, moves.distinct[code])[slot] or NO_DISK
    styles = {code: _style(moves.distinct[code].shape, layout) for code in written if leads[code] != NO_DISK}
    if _SIZE_OF_THE_PUZZLE.match(moves.quote(0)) and layout.is_odd(moves[0].shape):
        disks[moves.order[0]] = NO_DISK
    if not styles:
        return disks.take(moves.order)
    counted: dict[Shape, dict[int, int]] = defaultdict(dict)
    for at in np.flatnonzero((leads < BIG).take(moves.order))[:BIG].tolist():
        counted[styles[moves.order[at]]][at] = int(leads[moves.order[at]])
    are_steps = {
        style: _are_steps(numbers, style, layout.tower_count) or _count_the_lines(numbers, moves)
        for style, numbers in counted.items()
    }
    first = [code for code in moves.order[:BIG].tolist() if code in styles]
    too_large = _with_numbers_too_large([(styles[code], leads[code]) for code in first], puzzle_disks)
    for code, style in styles.items():
        if not are_steps.get(style, leads[code] == BIG) and style not in too_large:
            disks[code] = leads[code]
    named = disks.take(moves.order)
    if _opens_with_a_count(layout, moves, puzzle_disks):
        named[0] = NO_DISK
    return named


def _slot_that_runs_like_disks(layout: Layout) -> int | None:
    """A number with an unknown label may be a time. It is the disk if six in seven run 1, 2, 1, 3, 1, 2, 1 …"""
    if layout.roles[layout.main].disk is not None:
        return None
    rows = [_spare_numbers(layout, move) for move in layout.log.at(layout.run[:SAMPLE])]
    usual = [(step & -step).bit_length() for step in range(1, len(rows) + 1)]
    for slot, numbers in enumerate(zip(*rows, strict=True)):
        if len(set(numbers)) > 2 and 7 * sum(map(ne, numbers, usual)) <= len(rows):
            return slot
    return None


def _spare_numbers(layout: Layout, move: Statement) -> list[int]:
    """Those that have no role in the template."""
    roles = layout.roles[layout.main]
    slots = set(range(-len(move.values), 0)) - {roles.source, roles.target, roles.lead}
    values = (move.values[slot] for slot in sorted(slots))
    return [*(value for value in values if isinstance(value, int)), move.number_aside]


def _opens_with_a_count(layout: Layout, moves: Statements, puzzle_disks: int) -> bool:
    """A number that only the first move has is the number of moves, or after a prompt the echoed number of disks."""
    first = moves[0]
    lead = layout.roles[first.shape].lead
    is_alone = layout.repeats and layout.is_odd(first.shape) and layout.roles[layout.main].lead is None
    if lead is None or not is_alone:
        return False
    before = layout.log.at(slice(layout.log.lines.searchsorted(moves.lines[0]), layout.moves[0]))
    asks_for_disks = any(not shape.has(Sign.COUNT, Sign.PUZZLE) for shape in before.shapes())
    is_echo = asks_for_disks and not first.shape.sketch.startswith("9:")  # What was typed has no colon.
    is_before_the_list = _NUMBER_BEFORE_A_LIST.fullmatch(moves.quote(0))
    is_of_disks = bool(is_echo or is_before_the_list) and first.values[lead] == puzzle_disks
    return is_of_disks or first.values[lead] == len(moves)


def _style(shape: Shape, layout: Layout) -> Shape:
    """A line with a label or a remark of its own still has the template's."""
    main = layout.main
    has_other_words = shape.core == main.core and shape.unknown_words != main.unknown_words
    return main if has_other_words or shape in layout.reworded else shape


def _count_the_lines(leads: dict[int, int], moves: Statements) -> bool:
    """As in a table that has several moves in a row."""
    if len(leads) < FEWEST_LINES or list(leads.values()) != list(range(1, len(leads) + 1)):
        return False
    return list(leads) == [0, *(np.flatnonzero(np.diff(moves.lines))[:BIG] + 1)]


def _with_numbers_too_large(leads: list[tuple[Shape, int]], puzzle_disks: int) -> set[Shape]:
    """Such as times, or the line of a program. Even a larger puzzle's log moves mostly the smallest disks."""
    uses = Counter(style for style, _ in leads)
    large = Counter(
        style for style, lead in leads if lead > max(puzzle_disks, 9) and not _leads_with_a_disk(style)
    )
    return {style for style, count in large.items() if count >= FEWEST_LINES and 4 * count > 3 * uses[style]}


def _leads_with_a_disk(style: Shape) -> bool:
    """As "Move 10 from A to C" and "10 1 3" do."""
    return style.opens_with_a_verb or style.sketch.replace(",", "") == "999"


def _are_steps(leads: dict[int, int], style: Shape, tower_count: int) -> bool:
    """Among words it is enough that none comes twice, as a disk would."""
    if leads == {1: 1}:  # The second move alone, with disk 1: likelier a mistake than a count from 0.
        return False
    offsets = {lead - at for at, lead in leads.items()}
    start_late = len(offsets) == 1 and max(offsets) < 0 and len(leads) > 2  # After moves in another style.
    if offsets in ({0}, {1}) or start_late:
        return True
    numbers = list(leads.values())
    if len(leads) < 5:
        return numbers in ([1, 2, 3], [1, 2, 3, 4]) and bool(_HEADING.match(style.sketch))
    rises = sum(leads.get(at + 1) == lead + 1 for at, lead in leads.items())
    # A writer may skip a step, or start again. Only on a wider board can disks rise so often.
    if tower_count == 3 and 3 * rises >= 2 * (len(leads) - 1):
        return True
    are_in_a_row = numbers == list(range(numbers[0], numbers[-1] + 1))
    return are_in_a_row or (not style.is_plain and len(set(numbers)) == len(numbers))

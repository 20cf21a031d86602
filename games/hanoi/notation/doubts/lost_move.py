"""A scrap such as "6." or "foo 3" may be a remark. Where the solution lacks a move, it may be what is left of that."""

import re
from itertools import permutations

from ..checks.faults import is_an_observation
from ..lines.shapes import SAMPLE, Shape
from ..lines.statements import Statement
from ..text import UnreadableLog
from ..whole_log.numbering import is_a_classic_par
from ..words.signs import Sign, has_any
from .reading import Reading

_NO_MOVE = "This step has no move, or half of one, and the solution lacks one here. Write the whole move."


def lost_move(reading: Reading, legal: int) -> UnreadableLog | None:
    """Only the routes are tried, since steps with a gap among them may have been taken for disks."""
    layout, packed = reading.layout, reading.packed
    if not (layout.repeats and len(layout.moves) == len(reading.moves) < SAMPLE):
        return None
    # With so many moves none is missing, though one more could mend a wrong or an extra one.
    if is_a_classic_par(len(layout.moves)) or is_a_classic_par(len(layout.moves) - 1):
        return None
    routes = list(map(bytes, permutations(range(1, layout.tower_count + 1), 2)))
    near_the_moves = range(max(layout.moves[0] - 1, 0), min(layout.moves[-1] + 2, len(layout.log)))
    for at in near_the_moves[: 2 * SAMPLE]:
        gap = int(layout.moves.searchsorted(at))  # The moves before it.
        if not (_opens_with_a_scrap(reading, at) if at in layout.moves else _is_a_scrap(reading, at, gap)):
            continue
        before, after = packed[: 2 * gap], packed[2 * gap :]
        if any(reading.is_legal(before + route + after, must_solve=True) for route in routes):
            return layout.log.fault(at, _NO_MOVE)
    return None


def _opens_with_a_scrap(reading: Reading, at: int) -> bool:
    """In a list, "5: , 6: 2 3" is read as one move."""
    log, main = reading.layout.log, reading.layout.main
    own, usual = (shape.sketch.replace("S", "9") for shape in (log[at].shape, main))
    is_in_a_list = reading.moves.count_on(log.lines[[at]])[0] > 1
    return bool(is_in_a_list and re.search(f"[9A][.:()]*,[({{]?{re.escape(usual)}$", own))


def _is_a_scrap(reading: Reading, at: int, gap: int) -> bool:
    layout, scrap = reading.layout, reading.layout.log[at]
    shape = scrap.shape
    if 0 < gap < len(layout.moves) and is_an_observation(layout, scrap):
        return True
    highest = max(layout.tower_count, gap + 1)  # Of a tower or a step.
    is_too_high = any(isinstance(value, int) and value > highest for value in scrap.values)
    counts_its_list = scrap.total == gap == len(layout.moves) and layout.log[at - 1].depth < 0
    is_a_count = shape.has(Sign.COUNT) or scrap.total == reading.puzzle.disks or counts_its_list
    if is_too_high or is_a_count or shape.is_of_several or not layout.is_odd(shape):
        return False
    is_short = len(shape.sketch) <= len(layout.main.sketch) + 1 and shape.unknown_words < 2
    is_among_moves = layout.log.lines[at] in reading.moves.lines or (is_short and 0 < gap < len(layout.moves))
    if is_among_moves and scrap.values and not shape.is_label:
        return True
    return _starts_as_a_move(scrap, layout.main, gap + 1)


def _starts_as_a_move(scrap: Statement, main: Shape, step: int) -> bool:
    """As far as its first number. Unless that is its step, other words make it a footer, such as "2 ms"."""
    own, usual = (shape.text.replace("S", "9") for shape in (scrap.shape, main))
    words, number, _ = own.partition("9")
    is_cut_short = usual.startswith(own) and has_any(own, Sign.NUMBER, Sign.VERB)
    return is_cut_short or (scrap.values[:1] == (step,) and usual.startswith(words + number))

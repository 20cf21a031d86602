"""Values that were played may belong to something else: another move, a position or prose."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ..checks.faults import MAY_BE_PROSE
from ..lines.shapes import FEWEST_LINES, SAMPLE
from ..lines.statements import Statement, Statements
from ..text import UnreadableLog
from ..whole_log.layout import Layout
from ..words.signs import Sign
from .reading import Reading

_MUCH_TEXT = 10  # Among so many statements, one or two may look like moves by chance.
_FIRST_ROW = re.compile("1 1 1 [23]($|[,;])")  # Step 1 takes disk 1 from tower 1.
_EMPTY_LIST = re.compile(r"[^\[\]]*\[\]")
_ODD_ROW = "This row is not like the others of its table. Write it as they are, or remove it."
_MAY_BE_A_TOWER = "This may be a move, or a tower of a position. Leave the positions out, and give the moves."
_NO_TOWERS = "It is not clear which towers this names. Write each move as disk 1 from A to C."
_UNGROUPED = "It is not clear where this move ends. Write one a line, and each as the others are."


def no_towers(reading: Reading, legal: int) -> UnreadableLog | None:
    """What was taken for a tower may be a disk, as in a planner's log, or any large number."""
    layout, towers = reading.layout, reading.towers
    routes = [move.route for move in layout.written(reading.moves.at(slice(SAMPLE))).values()]
    off_board = sum(max(map(towers.__getitem__, route)) > layout.tower_count for route in routes)
    is_adrift = reading.packed[0] > layout.tower_count and 2 * off_board > len(routes)
    names = {name for route in routes for name in route if isinstance(name, str)}
    has_two_names = len(set(map(str.lower, names))) > len({towers[name] for name in names})
    mixes_them = any(len(str(source)) == 1 < len(str(target)) for source, target in routes)  # b to left
    is_doubtful = layout.repeats and (is_adrift or (has_two_names and mixes_them))
    return reading.moves.fault(0, _NO_TOWERS) if is_doubtful or _is_a_planners(layout.log) else None


def _is_a_planners(log: Statements) -> bool:
    """It starts "1 2 C, 2 3 B, 1 C 2, 3 A C". Its lines differ in shape, so they may show no template."""
    rows = [line.values for line in log.at(log.where(lambda line: len(line.values) > 1)[:4])]
    is_of_two_disks = len(log) == len(rows) == 3 and not log[0].shape.is_plain
    columns = list(zip(*rows, strict=False)) if len(rows) == 4 or is_of_two_disks else []
    for at in range(len(columns) - 2):  # A step or a cost may stand beside them.
        (small, middle, third, *large), sources, targets = columns[at : at + 3]
        goes_back = third == small != middle and (sources[2], targets[2]) == (targets[0], middle)
        if sources[: 1 + len(large)] == (middle, *large) and goes_back:
            return True
    return False


def odd_values(reading: Reading, legal: int) -> UnreadableLog | None:
    layout, moves = reading.layout, reading.moves
    sample = moves.at(slice(SAMPLE))
    for cause, places in (
        (_UNGROUPED, _run_together(sample)),
        (_ODD_ROW, _odd_rows(layout, sample)),
        (_MAY_BE_A_TOWER, _beside_an_empty_tower(layout, sample)),
    ):
        if (first := min(places, default=legal + 1)) <= legal:
            return moves.fault(first, cause)
    if layout.main.words_after_label and len(moves) < FEWEST_LINES and len(layout.log) > _MUCH_TEXT:
        return moves.fault(legal, MAY_BE_PROSE)
    return None


def too_few_lines(reading: Reading, legal: int) -> UnreadableLog | None:
    """Without from, to or an arrow, one or two sentences can't show which of their values are the towers."""
    layout, moves = reading.layout, reading.moves
    if len(moves) >= FEWEST_LINES or moves[legal].shape.is_worded:
        return None

    def is_unexplained(line: Statement) -> bool:
        shape = line.shape
        if shape in layout.roles:
            return shape.unknown_words > 1 and (len(shape.slots) > 3 or shape.is_label)
        is_foreign = shape.unknown_words > 2 and not shape.has(Sign.PLURAL, Sign.PUZZLE, Sign.COUNT)
        return is_foreign and shape.needs_inference and len(shape.slots) > 2 and Sign.NUMBER in shape.slots

    sentences = layout.log.where(is_unexplained)
    return layout.log.fault(sentences[0], _NO_TOWERS) if len(sentences) else None


def _run_together(moves: Statements) -> Iterator[int]:
    """Where only a space parts bare numbers from a move in another style, or they may be a step and a disk."""
    quotes = moves.quoted()
    widths = moves.count_on(moves.lines)
    first_line = " ".join(quotes[: widths[0]])
    # Wrapping may leave one move alone on its line, but not two.
    has_two_styles = len(moves.shapes()) > 1 or sum(widths == 1) > 1
    may_have_rows = has_two_styles or _FIRST_ROW.match(first_line)
    for at, pair in enumerate(pairwise(move.shape for move in moves)):
        is_glued = moves.lines[at] == moves.lines[at + 1] and quotes[at][-1] not in ",;])}"
        styles = {shape.core.replace("9,9", "99") for shape in pair}
        is_mixed = len(styles) > 1 and styles & {"99", "999", "9:99"}
        is_a_row = pair[0].sketch == pair[1].sketch == "99" and _opens_with_a_step(moves, at)
        if is_glued and any(shape.is_plain for shape in pair) and (is_mixed or (may_have_rows and is_a_row)):
            yield at


def _opens_with_a_step(moves: Statements, at: int) -> bool:
    """With its place, with step 1 and disk 1, or with a 1 above a row that opens with 2."""
    starts_again = [move.values[0] for move in moves.at(slice(at, at + 3, 2))] == [1, 2]
    are_two_rows = list(moves.count_on(moves.lines[at : at + 3 : 2])) == [2, 2]
    return moves[at].values[0] == at + 1 or moves[at].values == (1, 1) or (starts_again and are_two_rows)


def _odd_rows(layout: Layout, moves: Statements) -> list[int]:
    """A table's rows have one shape, so one with another may be a header or a row of figures."""
    is_a_table = layout.repeats and any(quote.startswith("|-") for quote in moves.quotes)
    return list(moves.where(lambda move: is_a_table and move.shape != layout.main))


def _beside_an_empty_tower(layout: Layout, moves: Statements) -> list[int]:
    """The bare lists that may be the other towers of a position."""
    is_empty = np.array([bool(_EMPTY_LIST.fullmatch(quote)) for quote in moves.quotes])
    empty = layout.log.lines[is_empty[layout.log.order]][:SAMPLE].astype(int)
    return [
        at
        for at in moves.where(lambda move: move.shape.is_plain).tolist()
        if "[" in moves.quote(at)
        and any(0 < gap < layout.tower_count for gap in abs(empty - moves.lines[at]))
    ]

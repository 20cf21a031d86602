"""Finds the answer in a longer reply."""

import re

import numpy as np
from numpy.typing import NDArray

from ..lines.shapes import FEWEST_LINES, Shape
from ..lines.statements import Statements
from ..words.grammar import JOINED
from .figures import without_figures
from .later_lists import check_later_lists
from .layout import Layout
from .outline import without_plans

_LAST_MARKS = 20
_BARE_PAIR = re.compile(r"(^|\()[9A],?[9A]$")
_RECORD = re.compile(r"\{[^{}]*\}")


def find_answer(log: Statements, tower_count: int) -> tuple[int, Layout]:
    """The last marked answer that holds moves, or else the whole log; and where it starts."""
    marks = log.where(lambda s: s.mark in ("list", "start", "thought", "output"))[::-1][:_LAST_MARKS]
    for mark in marks.tolist():
        rest, kind = log.at(slice(mark + 1, None)), log[mark].mark
        ends = [*rest.where(lambda s: s.mark == "end")[:1], len(rest)]
        if kind == "list":
            ends.append(_end_of_list(rest))
        if kind == "output":
            ends += [*rest.where(lambda s: s.mark == "expected")[:1]]
        layout = _without_surroundings(
            Layout(rest.at(slice(min(ends))), tower_count), is_marked=kind != "thought"
        )
        if len(layout.moves) == 1 and len(marks) > 2 and len(set(np.diff(marks))) == 1:
            break  # Each move has its own mark.
        is_remark = len(layout.moves) == 1 and layout.main.words_after_label
        is_attempt = any(s.is_broken and len(s.values) > 1 for s in layout.log.counted())
        if (layout.roles and not is_remark) or is_attempt:
            return mark + 1, layout
        if kind == "thought":
            raise log.fault(mark, "No moves follow this, and what a reply only thinks is not its answer.")
        if kind == "output" and _has_expected_moves(log, tower_count):
            raise log.fault(mark, "No moves follow this, and the expected output is not the answer.")
    layout = Layout(log, tower_count)
    if field := _field_with_the_moves(layout):
        return field.start, _without_surroundings(Layout(log.at(field), tower_count))
    return 0, _without_surroundings(layout, is_marked=False)


def _has_expected_moves(log: Statements, tower_count: int) -> bool:
    """Directly under their heading, or under their count."""
    starts = log.where(lambda s: s.mark == "expected")[:_LAST_MARKS] + 1
    return any(Layout(log.at(slice(at, at + FEWEST_LINES + 1)), tower_count).repeats for at in starts)


def _without_surroundings(layout: Layout, is_marked: bool = True) -> Layout:
    answer = without_plans(without_figures(layout))
    if not is_marked:
        check_later_lists(layout, answer)
    return answer


def _field_with_the_moves(layout: Layout) -> slice | None:
    """The list of an object's field, if no move stands outside it."""
    log, run = layout.log, layout.run
    fields = log.at(slice(run[0] if len(run) else 0)).where(lambda s: s.mark == "field")
    if not len(fields):
        return None
    start = int(fields[-1]) + 1
    is_closed_at_once = log[start].depth <= 0
    end = start + (1 if is_closed_at_once else _end_of_list(log.at(slice(start, None))))
    outside = np.union1d(log.order[:start], log.order[end:])
    if any(_is_a_move(layout, log.distinct[code].shape, log.quotes[code]) for code in outside):
        return None
    return slice(start, end)


def _is_a_move(layout: Layout, shape: Shape, quote: str) -> bool:
    """Fields such as "n": 3, "pegs": 3 have values too, and the object's own "from" and "to" are the task."""
    if shape not in layout.readable:
        return False
    if "F:" in shape.sketch and layout.is_odd(shape):
        return bool(_RECORD.search(quote))
    is_a_bare_pair = bool(_BARE_PAIR.search(shape.sketch))
    return (
        shape == layout.main
        or is_a_bare_pair
        or not layout.is_odd(shape)
        or bool(JOINED.search(shape.sketch))
    )


def _end_of_list(log: Statements) -> int:
    """After its closing bracket, unless more bare moves on that line show that bracket to be a stray."""
    depths = np.array([statement.depth for statement in log.distinct], np.int16).take(log.order)
    for end in np.flatnonzero((depths[:-1] < 0) & (depths[:-1].cumsum(dtype=np.int32) <= 0))[:1] + 1:
        following = log[end]
        if not (following.shape.is_plain and following.is_suspect and log.lines[end] == log.lines[end - 1]):
            return int(end)
    return len(log)


def told_once(layout: Layout) -> NDArray[np.intp]:
    """The places of the moves. Where each is told again in another shape, at once or at the end, the second telling."""
    moves, half = layout.moves, len(layout.moves) // 2
    if len(layout.rows) > 1 and len(moves) % 2 == 0 and half >= 3:
        for first, second in ((moves[:half], moves[half:]), (moves[::2], moves[1::2])):
            one, other = layout.log.at(first), layout.log.at(second)
            if second[0] <= first[-1] + 1 and one.shapes() & other.shapes():
                continue
            routes, again = _routes(layout, one), _routes(layout, other)
            if np.array_equal(routes, again):
                return second
            # "Between B and C" has no direction, and so always names its towers in their own order.
            if second[0] < first[-1] and np.array_equal(routes, np.sort(again)):
                return second
    return moves


def _routes(layout: Layout, told: Statements) -> NDArray[np.uint16]:
    """Its towers, in a form that does not depend on their names."""
    written = layout.written(told)
    towers = [str(tower) for move in written.values() for tower in move.route]
    routes = np.zeros((len(told.distinct), 2), np.uint16)
    routes[list(written)] = np.unique(towers, return_inverse=True)[1].reshape(-1, 2)
    return routes[told.order]

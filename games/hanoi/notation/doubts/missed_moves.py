"""Something that was passed over may have been a move."""

import re
from collections.abc import Iterator, Sequence

from ...solvers import solve_at_once
from ..checks.counts import wrong_count
from ..checks.faults import MAY_BE_MORE
from ..lines.shapes import FEWEST_LINES, Shape
from ..lines.statements import Statement
from ..text import UnreadableLog
from ..whole_log.layout import Layout, Route
from ..whole_log.numbering import MORE_THAN_A_MOVE
from ..whole_log.towers import number_towers
from ..words.grammar import is_one_move
from ..words.signs import Sign, count_of
from .reading import Reading

_FIRST_STATEMENTS = 1000
_DASH_BEFORE_A_PAIR = re.compile("9-9[,:]9")  # 2 - 1, 3
_HEADING = re.compile("[^D]*(V[^D]*|:)$")  # It has no disk, and says "via" or ends in a colon.
_LIST_OF_MOVES = re.compile(r"[:(.](M?D?F?[9A][->T][9A])([,;()]*\1){2}")
_VALUES_TOGETHER = re.compile("[9AD][-,>]?[9A]|DF[9A]T[9A]")


def missed_move(reading: Reading, legal: int) -> UnreadableLog | None:
    """Towers that were not played before the illegal move, if the log is legal with them."""
    layout = reading.layout
    if layout.moves[legal] >= _FIRST_STATEMENTS:
        return None
    places, routes, were_played = zip(*_every_route(layout, _FIRST_STATEMENTS), strict=True)
    if all(were_played) or (first := places[were_played.index(False)]) > layout.moves[legal]:
        return None
    return layout.log.fault(first, MAY_BE_MORE) if _are_legal(routes, reading) else None


def missed_ending(reading: Reading) -> UnreadableLog | None:
    """Routes after an unfinished log's moves, if they finish it. One alone may be a footer that repeats the task."""
    layout, last = reading.layout, reading.layout.moves[-1]
    if len(layout.log) > _FIRST_STATEMENTS or last == len(layout.log) - 1:
        return None
    found = [
        (at, route)
        for at, route, was_played in _every_route(layout, _FIRST_STATEMENTS)
        if was_played or at > last
    ]
    later = [at for at, _ in found if at > last]
    is_doubtful = len(later) > 1 and _are_legal([route for _, route in found], reading, must_solve=True)
    return layout.log.fault(later[0], MAY_BE_MORE) if is_doubtful else None


def missing_moves(reading: Reading, legal: int) -> UnreadableLog | None:
    """A figure such as "Total operations: 15" is the puzzle's optimum, and the log has fewer moves."""
    layout, held = reading.layout, len(reading.moves)
    figures = layout.log.at(layout.log.where(_may_count_the_moves))
    if layout.is_illustrated or not len(figures):
        return None
    solution = solve_at_once(reading.puzzle)
    par = solution.par if solution else None
    if not par or held >= par:
        return None
    pars = figures.where(lambda figure: figure.total == par)
    return figures.fault(pars[-1], wrong_count(par, held)) if len(pars) else None


def moves_in_a_plan(reading: Reading, legal: int) -> UnreadableLog | None:
    """A line about several disks lists three moves or more, and the log is at least that short of the classic par."""
    log = reading.layout.log
    if len(reading.moves) + FEWEST_LINES >= 2**reading.puzzle.disks:
        return None
    plans = log.where(lambda line: line.shape.is_of_several and _LIST_OF_MOVES.search(line.shape.sketch))
    return log.fault(plans[0], MAY_BE_MORE) if len(plans) else None


def _are_legal(routes: Sequence[Route], reading: Reading, must_solve: bool = False) -> bool:
    try:
        towers, _ = number_towers([routes[0], *routes, routes[-1]], reading.puzzle, reading.tower_base)
    except UnreadableLog:
        return False
    packed = bytes(towers[name] for route in routes for name in route)
    return reading.is_legal(packed, must_solve=must_solve)


def _may_count_the_moves(line: Statement) -> bool:
    return line.total is not None and line.shape.has(Sign.COUNT) and not line.shape.is_a_row_of_pars


def _every_route(layout: Layout, most: int) -> Iterator[tuple[int, Route, bool]]:
    """The moves, with all else that may be one. Each has its place, and whether it was played."""
    played = set(layout.moves[:most].tolist())
    for at, statement in enumerate(layout.log.at(slice(most))):
        shape = statement.shape
        as_read = [layout.values_of(statement).route] if at in played else []
        may_hold_more = _has_spare_towers(shape) if as_read else _may_be_a_move(layout, shape)
        routes = _values_in_pairs(statement, layout.tower_count) if may_hold_more else []
        if not as_read and _is_a_move_above_the_steps(layout, at):
            routes = [layout.readable[shape].route_in(statement.values)]
        for route in routes or as_read:
            yield at, route, routes in ([], as_read)


def _is_a_move_above_the_steps(layout: Layout, at: int) -> bool:
    """It was taken for the task, though it has no other words."""
    if not layout.is_numbered or at != layout.run[0] - 1:
        return False
    shape = layout.log[at].shape
    return shape in layout.readable and not (shape.is_title or MORE_THAN_A_MOVE.search(shape.sketch))


def _has_spare_towers(shape: Shape) -> bool:
    """As two moves that were not cut apart have, or "2 - 1, 3" if its dash is taken for the move."""
    has_two_pairs = count_of(shape.slots, Sign.NUMBER, Sign.NAME) > 3 and not is_one_move(shape.sketch)
    return has_two_pairs or bool(_DASH_BEFORE_A_PAIR.search(shape.sketch))


def _may_be_a_move(layout: Layout, shape: Shape) -> bool:
    """It is no heading, and repeats or has its values together, unlike "Lab 1, task 3"."""
    # "Task: A -> C", whose label `noise` has made a "to:", may be a prompt and the first move.
    if shape.sketch == "T:" + layout.main.sketch.lstrip("MF"):
        return True
    is_heading = shape.is_title or shape.is_of_several or _HEADING.match(shape.sketch)
    are_together = _VALUES_TOGETHER.search(shape.sketch)
    is_like_a_move = (
        layout.main.needs_inference and layout.main.core in shape.sketch and not layout.is_numbered
    )
    return not is_heading and bool(are_together or is_like_a_move or not layout.is_odd(shape))


def _values_in_pairs(statement: Statement, tower_count: int) -> list[Route]:
    """From the end. A disk's number counts as a tower if one is lacking."""
    slots = list(zip(statement.shape.slots, statement.values, strict=False))
    values = [value for slot, value in slots if slot in "9A"]
    if len(values) < 2:
        values = [value for slot, value in slots if slot != "S"][-2:]
    values = values[len(values) % 2 :]
    if any(isinstance(value, int) and value > tower_count for value in values):
        return []
    return list(zip(values[::2], values[1::2], strict=True))

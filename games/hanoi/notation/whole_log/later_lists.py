"""A reply may list its moves twice and mark no answer. If the later list differs, the first may be only a draft."""

import re
from collections import Counter, defaultdict

import numpy as np

from ..lines.shapes import Shape
from ..lines.statements import Statements
from ..words.tokens import usual_route
from .layout import Layout, Route
from .numbering import LONGEST_REPLY

_FEWEST_MOVES = 6
_ANOTHER_LIST = "This starts a second list, whose moves differ from those above. Leave only the answer."


def check_later_lists(whole: Layout, answer: Layout) -> None:
    """`answer` has the same places as `whole`, with its plans and all beyond them blanked."""
    if not answer.repeats or len(whole.rows) == 1 or len(whole.log) > LONGEST_REPLY:
        return
    below = whole.log.at(slice(answer.moves[-1] + 1, None))
    lists: dict[Shape, list[int]] = defaultdict(list)
    for at in below.where(lambda line: line.shape in whole.readable and not line.shape.is_title).tolist():
        lists[below[at].shape].append(at)
    routes = [usual_route(answer.values_of(move).route) for move in answer.log.at(answer.moves)]
    for shape, places in lists.items():
        if len(places) + 2 < _FEWEST_MOVES:  # Even with both its ends, it is no list.
            continue
        for members in (places, _with_its_ends(below, places)):  # A line beside it may be a move, or not.
            told = {at: usual_route(whole.readable[shape].route_in(below[at].values)) for at in members}
            if _contradicts(routes, told, below):
                raise below.fault(members[0], _ANOTHER_LIST)


def _with_its_ends(below: Statements, places: list[int]) -> list[int]:
    """A list's first and last move may have words round them, as in "In short A -> C"."""
    sketch = below[places[0]].shape.sketch
    move = re.compile(f"{re.escape(sketch)}[^9ADS]*$")
    ends = (at for at in (places[0] - 1, places[-1] + 1) if 0 <= at < len(below))
    return sorted([*places, *(at for at in ends if move.search(below[at].shape.sketch))])


def _contradicts(routes: list[Route], told: dict[int, Route], below: Statements) -> bool:
    again = list(told.values())
    if len(again) < _FEWEST_MOVES or abs(len(again) - len(routes)) > 1 or again == routes:
        return False
    if not _is_a_retelling(routes, again) or _has_a_stray_end(below, told, routes):
        return False
    return not (_only_leaves_out(routes, again) and _may_hide_a_move(below, told))


def _is_a_retelling(routes: list[Route], again: list[Route]) -> bool:
    """Unlike positions, the solution for another goal, or pairs with no direction such as "between B and C"."""
    has_directions = any(str(source) > str(target) for source, target in again)
    starts_alike = again[:2] in (routes[:2], routes[1:3])
    return has_directions and (starts_alike or again[-2:] in (routes[-2:], routes[-3:-1]))


def _has_a_stray_end(below: Statements, told: dict[int, Route], routes: list[Route]) -> bool:
    """A heading or an example has words of its own, or stands apart from the list."""
    later, again = below.at(np.array(list(told))), list(told.values())
    gaps = np.diff(later.lines)
    has_a_heading = again[1:] == routes and (gaps[0] > gaps[1] or later[0].shape != later[1].shape)
    has_a_footer = again[:-1] == routes and (gaps[-1] > gaps[-2] or later[-1].shape != later[-2].shape)
    return bool(has_a_heading or has_a_footer)


def _may_hide_a_move(below: Statements, told: dict[int, Route]) -> bool:
    """A move in words of its own may stand in the list, or directly next to it."""
    first, second, *_, last = told
    shapes = Counter(below[at].shape for at in range(first, last) if at not in told)
    if any(count == 1 and shape.sketch for shape, count in shapes.items()):
        return True
    ends = [(at, end) for at, end in ((first - 1, first), (last + 1, last)) if 0 <= at < len(below)]
    beside = (below[at] for at, end in ends if abs(int(below.lines[at]) - int(below.lines[end])) <= 1)
    move = below[second].shape.sketch  # The first may have words round it.
    return any(move in part.shape.sketch or (part.values and not part.shape.is_of_several) for part in beside)


def _only_leaves_out(routes: list[Route], again: list[Route]) -> bool:
    rest = iter(routes)  # Each `in` uses up the routes before its match.
    return all(route in rest for route in again)

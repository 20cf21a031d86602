"""A reply may list its moves twice and mark no answer. If the later list differs, the first may be only a draft."""

from collections import Counter, defaultdict

import numpy as np

from ..lines.roles import Roles
from ..lines.shapes import Shape
from ..lines.statements import Statements
from ..words.tokens import usual_route
from .layout import Layout, Route
from .outline import LONGEST_REPLY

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
    for places in lists.values():
        if len(places) < _FEWEST_MOVES or abs(len(places) - len(answer.moves)) > 1:
            continue
        later = below.at(np.array(places))
        routes, again = _routes(answer.log.at(answer.moves), answer.roles), _routes(later, whole.readable)
        if again == routes or not _is_a_retelling(routes, again) or _has_a_stray_end(later, routes, again):
            continue
        if not (_only_leaves_out(routes, again) and _may_hide_a_move(below, places)):
            raise later.fault(0, _ANOTHER_LIST)


def _routes(moves: Statements, roles: dict[Shape, Roles]) -> list[Route]:
    return [usual_route(roles[move.shape].route_in(move.values)) for move in moves]


def _is_a_retelling(routes: list[Route], again: list[Route]) -> bool:
    """Unlike positions, the solution for another goal, or pairs with no direction such as "between B and C"."""
    has_directions = any(str(source) > str(target) for source, target in again)
    starts_alike = again[:2] in (routes[:2], routes[1:3])
    return has_directions and (starts_alike or again[-2:] in (routes[-2:], routes[-3:-1]))


def _has_a_stray_end(later: Statements, routes: list[Route], again: list[Route]) -> bool:
    """A heading or an example may have the list's shape, but stands apart from it."""
    gaps = np.diff(later.lines)
    return bool((again[1:] == routes and gaps[0] > gaps[1]) or (again[:-1] == routes and gaps[-1] > gaps[-2]))


def _may_hide_a_move(below: Statements, places: list[int]) -> bool:
    """A move with words of its own has another shape. It may stand in the list, or directly next to it."""
    first, last = places[0], places[-1]
    shapes = Counter(part.shape for part in below.at(slice(first, last)))
    if any(count == 1 and shape.sketch for shape, count in shapes.items()):
        return True
    ends = [(at, end) for at, end in ((first - 1, first), (last + 1, last)) if 0 <= at < len(below)]
    beside = (below[at] for at, end in ends if abs(int(below.lines[at]) - int(below.lines[end])) <= 1)
    return any(part.values and not part.shape.is_of_several for part in beside)


def _only_leaves_out(routes: list[Route], again: list[Route]) -> bool:
    rest = iter(routes)  # Each `in` uses up the routes before its match.
    return all(route in rest for route in again)

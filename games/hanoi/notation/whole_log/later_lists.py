"""A reply may list its moves twice and mark no answer. If the later list differs, the first may be only a draft."""

from collections import defaultdict

import numpy as np

from ..lines.roles import Roles
from ..lines.shapes import Shape
from ..lines.statements import Statements
from ..words.tokens import usual_number
from .layout import Layout, Route
from .outline import LONGEST_REPLY

_FEWEST_MOVES = 5
_ANOTHER_LIST = "This starts a second list, whose moves differ from those above. Leave only the answer."


def check_later_lists(whole: Layout, answer: Layout) -> None:
    """`answer` has the same places as `whole`, with its plans and all beyond them blanked."""
    if not answer.repeats or len(whole.rows) == 1 or len(whole.log) > LONGEST_REPLY:
        return
    below = whole.log.at(slice(answer.moves[-1] + 1, None))
    lists: dict[Shape, list[int]] = defaultdict(list)
    for at in below.where(lambda line: line.shape in whole.readable and not line.shape.is_title).tolist():
        lists[below[at].shape].append(at)
    routes = _routes(answer.log.at(answer.moves), answer.roles)
    for places in lists.values():
        if not max(_FEWEST_MOVES, len(routes) - 2) <= len(places) <= len(routes) + 2:
            continue
        again = _routes(below.at(np.array(places)), whole.readable)
        # A move with words of its own has another shape, and so seems to be missing.
        near = below.at(slice(max(places[0] - 1, 0), places[-1] + 2))
        odd = len(near.where(lambda line: line.values and whole.rows[line.shape].total() < _FEWEST_MOVES))
        if _starts_or_ends_alike(routes, again) and not _are_the_same(routes, again, odd):
            raise below.fault(places[0], _ANOTHER_LIST)


def _routes(moves: Statements, roles: dict[Shape, Roles]) -> list[Route]:
    routes = (roles[move.shape].route_in(move.values) for move in moves)
    return [tuple(usual_number(tower) or tower for tower in route) for route in routes]


def _starts_or_ends_alike(routes: list[Route], again: list[Route]) -> bool:
    """Unlike positions, or the solution for another goal."""
    return again[:2] in (routes[:2], routes[1:3]) or again[-2:] in (routes[-2:], routes[-3:-1])


def _are_the_same(routes: list[Route], again: list[Route], most_missing: int) -> bool:
    rest = iter(routes)  # Each `in` uses up the routes before its match.
    return all(route in rest for route in again) and len(routes) - len(again) <= most_missing

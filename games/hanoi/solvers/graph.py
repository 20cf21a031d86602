"""A search among some chosen positions.

Their moves are a table. Row i has, for each route, the index of the position that it leads to, or i for none.
"""

from bisect import bisect_left
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order, dijkstra

from ..setup import Setup
from .budget import Meter
from .plan import Plan
from .space import Space, States

OUT_OF_REACH = 2**29
_BATCH = 32_768  # Positions whose tables fit the processor's cache.


class Found(NamedTuple):
    searched: int
    plan: Plan | None = None
    states: States | None = None
    through: States | None = None  # The shortest solution through each of those; or 0, for those on the plan.


def bytes_each(space: Space, ranks: bool) -> int:
    """What `search_among` needs for each position, at its peak."""
    return 4 * len(space.routes) + (32 if ranks else 16)


def search_among(space: Space, states: States, meter: Meter, ranks: bool) -> Found:
    """A shortest solution that keeps to these positions, which are sorted and hold the start.

    Without `ranks` it lets go of them early, so a caller that keeps none has room for more.
    """
    table, goals = _table_of(space, states, meter)
    start = int(states.searchsorted(space.array([space.pack(space.puzzle.start)]))[0])
    ranked = states if ranks else None
    del states
    order, before = breadth_first_order(_as_matrix(table), start)
    meter.spend(0)
    goals = goals[(before[goals] >= 0) | (goals == start)]
    if not len(goals):
        return Found(len(table))
    nearest = goals[0] if len(goals) == 1 else order[np.isin(order, goals).argmax()]
    nodes = _way_to(int(nearest), before)
    columns = (table[nodes[:-1]] == nodes[1:, None]).argmax(axis=1)
    plan = Plan(np.array(space.routes, np.uint8)[columns].tobytes())
    if not ranks:
        return Found(len(table), plan)
    through = _distances(order, before)
    del order, before
    if not is_reversible(space.puzzle):
        _reverse(table)
    through += _distances_from(goals, table)
    through[nodes] = 0
    return Found(len(table), plan, ranked, through)


def is_reversible(puzzle: Setup) -> bool:
    """Whether every move can be taken back. Under a shade rule, a disk may leave where it could not land."""
    rules = puzzle.rules
    goes_both_ways = all((target, source) in routes for routes in rules.routes for source, target in routes)
    return goes_both_ways and not rules.shade_depth


def _table_of(space: Space, states: States, meter: Meter) -> tuple[States, States]:
    """With the indexes of the solved positions. Where every move can be taken back, half the routes tell all."""
    both_ways = is_reversible(space.puzzle)
    column = {route: index for index, route in enumerate(space.routes)}
    routes = [(source, target) for source, target in space.routes if source < target or not both_ways]
    table = np.empty((len(states), len(column)), np.int32)
    table[:] = np.arange(len(states), dtype=np.int32)[:, None]
    goals = []
    for first in range(0, len(states), _BATCH):
        batch = states[first : first + _BATCH]
        meter.spend(len(batch) * space.steps_each)
        goals.append(states.searchsorted(space.solved(batch)))
        for route, rows, reached in space.moves_from(batch, routes):
            targets = _nearest_in(states, reached)
            is_among = states.take(targets, mode="clip") == reached
            sources, targets = first + rows[is_among], targets[is_among]
            table[sources, column[route]] = targets
            if both_ways:
                table[targets, column[route[::-1]]] = sources
    return table, np.concatenate(goals)


def _nearest_in(states: States, wanted: States) -> States:
    """A batch's moves lead to one stretch of the positions, which is far quicker to search than all of them."""
    if not len(wanted):
        return np.zeros(0, np.intp)
    low, high = states.searchsorted(np.array([wanted.min(), wanted.max()], states.dtype))
    found: States = low + states[low:high].searchsorted(wanted)
    return found


def _reverse(table: States) -> None:
    """In place. No two positions lead to the same one by the same route."""
    rows = np.arange(len(table), dtype=np.int32)
    for column in table.T:
        sources = rows[column != rows]
        targets = column[sources]
        column[:] = rows
        column[targets] = sources


def _way_to(node: int, before: States) -> States:
    backwards, step_back = [], before.item
    while node >= 0:
        backwards.append(node)
        node = step_back(node)
    return np.array(backwards[::-1])


def _distances_from(origins: States, table: States) -> States:
    if len(origins) == 1:
        return _distances(*breadth_first_order(_as_matrix(table), origins[0]))
    # Shades make several goals, and the quicker search has only one origin.
    found: States = dijkstra(_as_matrix(table), indices=origins, min_only=True)
    return np.minimum(found, OUT_OF_REACH).astype(np.int32)


def _distances(order: States, before: States) -> States:
    """It overwrites `before`. The order goes ring by ring, and each ring is what the one before it found."""
    finders = before[order[1:]]
    place_of = before
    place_of[order] = np.arange(len(order), dtype=np.int32)
    finders[:] = place_of[finders]
    ends, places = [0, 1], finders.data
    while ends[-1] < len(order):
        ends.append(1 + bisect_left(places, ends[-1], ends[-1] - 1))
    distances = before
    distances[:] = OUT_OF_REACH
    distances[order] = np.repeat(np.arange(len(ends) - 1, dtype=np.int32), np.diff(ends))
    return distances


def _as_matrix(table: States) -> csr_array:
    """With no copy of the table, and no memory for the moves' lengths."""
    count, width = table.shape
    starts = np.arange(0, table.size + 1, width, dtype=np.int32)
    return csr_array((np.broadcast_to(1.0, table.size), table.ravel(), starts), shape=(count, count))

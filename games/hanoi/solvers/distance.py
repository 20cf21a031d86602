"""The true number of moves left from any position, where that can be had at once."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from ..rules import Towers, is_ordered
from ..setup import Setup
from . import classic
from .search import sweep_from_goal

Distance = Callable[[Towers], int | None]  # None where the goal is out of reach.

_TABLE_STEPS = 1_500_000


@lru_cache(maxsize=32)
def distance_to_goal(puzzle: Setup) -> Distance | None:
    """A function of the positions that play can reach. Making it takes a fraction of a second at most."""
    rules = puzzle.rules
    if not (rules.is_tidy(puzzle.start) and is_ordered(puzzle.goal)):
        return None
    if rules.is_unrestricted and rules.tower_count == 3:
        goal = classic.places_of(puzzle.goal)
        return lambda towers: classic.distance(classic.places_of(towers), goal)
    if (sweep := sweep_from_goal(puzzle, _TABLE_STEPS)) is None:
        return None
    space = sweep.space
    states = np.concatenate(sweep.rings)
    order = states.argsort()
    distances = np.repeat(np.arange(len(sweep.rings), dtype=np.int32), [len(r) for r in sweep.rings])[order]
    states = states[order]

    def look_up(towers: Towers) -> int | None:
        state = space.pack(towers)
        index = states.searchsorted(space.array([state]))[0]
        return int(distances[index]) if index < len(states) and states[index] == state else None

    return look_up

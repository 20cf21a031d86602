"""Breadth-first search from both ends, which proves the optimum or that there is no solution."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from ..moves import Move, pack_moves
from ..setup import Setup
from .budget import Meter, OverBudget
from .plan import Plan
from .space import Space, States

_BATCH = 32_768
_ROUND_STEPS = 300  # A round's fixed cost in positions, which a long thin search is made of.


class _FlagSet:
    """A byte for every position: the quickest set, where the space is small enough."""

    def __init__(self, size: int) -> None:
        self.flags = np.zeros(size, bool)

    def holds(self, states: States) -> States:
        return self.flags.take(states)

    def add_new(self, batches: Iterator[States]) -> States:
        fresh = []
        for states in batches:
            fresh.append(states.compress(~self.flags.take(states)))
            self.flags.put(fresh[-1], True)
        return np.concatenate(fresh)


class _SortedSet:
    """Sorted runs, merged as they grow, for spaces that are large but thinly reached."""

    def __init__(self) -> None:
        self.runs: list[States] = []

    def holds(self, states: States) -> States:
        held = np.zeros(len(states), bool)
        for run in self.runs:
            held |= run.take(run.searchsorted(states), mode="clip") == states
        return held

    def add_new(self, batches: Iterator[States]) -> States:
        states = np.sort(np.concatenate(list(batches)))
        is_first = np.ones(len(states), bool)
        is_first[1:] = states[1:] != states[:-1]
        states = states[is_first]
        run = fresh = states[~self.holds(states)]
        while self.runs and len(self.runs[-1]) <= 4 * len(run):
            run = np.sort(np.concatenate([self.runs.pop(), run]), kind="stable")
        if len(run):
            self.runs.append(run)
        return fresh


class Sweep:
    """The positions at each distance from one end."""

    def __init__(self, space: Space, origin: States, backward: bool, meter: Meter) -> None:
        self.space, self.backward, self.meter = space, backward, meter
        is_dense = space.size <= min(meter.memory // 8, meter.steps * 64)
        self.seen = _FlagSet(space.size) if is_dense else _SortedSet()
        self.rings = [self.seen.add_new(iter([origin]))]
        self.count = len(origin)
        self._weight = space.steps_each
        # Each of two sweeps keeps its rings; a sorted set keeps a copy and needs room to merge.
        self._most = meter.memory // (origin.itemsize * self._weight * (3 if is_dense else 8))

    def grow(self) -> States:
        ring = self.seen.add_new(self._next_to(self.rings[-1]))
        self.rings.append(ring)
        self.count += len(ring)
        if self.count + len(ring) * len(self.space.routes) > self._most:
            raise OverBudget
        return ring

    def _next_to(self, ring: States) -> Iterator[States]:
        yield ring[:0]
        for first in range(0, len(ring), _BATCH):
            batch = ring[first : first + _BATCH]
            self.meter.positions += len(batch)
            self.meter.spend(len(batch) * self._weight + _ROUND_STEPS)
            for _, states in self.space.neighbours(batch, self.backward):
                yield states


def sweep_from_goal(puzzle: Setup, steps: int) -> Sweep | None:
    """Every position that can reach the goal, by its distance; or None where they are too many."""
    meter = Meter(steps=steps)
    try:
        space = Space(puzzle, meter)
        sweep = Sweep(space, space.goals(), True, meter)
        while len(sweep.rings[-1]):
            sweep.grow()
    except OverBudget:
        return None
    return sweep


def search(puzzle: Setup, meter: Meter) -> Plan | None:
    """A shortest solution, or None if there is none. Raises OverBudget."""
    space = Space(puzzle, meter)
    if not all(digits.any() for digits in space.goal_digits):
        return None
    ahead = Sweep(space, space.array([space.pack(puzzle.start)]), False, meter)
    behind = None
    # Moves into an untidy position can't be undone by rule, so such a start is searched one way.
    if puzzle.rules.is_tidy(puzzle.start):
        with suppress(OverBudget):
            behind = Sweep(space, space.goals(), True, meter)
    met = space.solved(ahead.rings[0])
    while not len(met):
        if behind and len(behind.rings[-1]) < len(ahead.rings[-1]):
            ring = behind.grow()
            met = ring[ahead.seen.holds(ring)]
        else:
            ring = ahead.grow()
            met = ring[behind.seen.holds(ring)] if behind else space.solved(ring)
        if not len(ring):
            return None
    state = met[:1]
    moves = _trace_to_start(space, ahead.rings[:-1], state, is_tidy=behind is not None)
    for ring in reversed(behind.rings[:-1] if behind else []):
        move, state = _step_into(space, state, ring, backward=False)
        moves.append(move)
    return Plan(pack_moves(moves))


def _trace_to_start(space: Space, rings: list[States], state: States, is_tidy: bool) -> list[Move]:
    moves = []
    for ring in reversed(rings):
        move, state = (
            _step_into(space, state, ring, backward=True) if is_tidy else _step_from(space, ring, state)
        )
        moves.append(move)
    return moves[::-1]


def _step_into(space: Space, state: States, ring: States, backward: bool) -> tuple[Move, States]:
    return next(
        (move, near)
        for move, near in space.neighbours(state, backward)
        if len(near) and (ring == near[0]).any()
    )


def _step_from(space: Space, ring: States, state: States) -> tuple[Move, States]:
    """Find, by halving, a position of `ring` that has a move to `state`."""

    def move_from(states: States) -> Move | None:
        return next((move for move, near in space.neighbours(states) if (near == state[0]).any()), None)

    while len(ring) > 1:
        half = len(ring) // 2
        ring = ring[:half] if move_from(ring[:half]) else ring[half:]
    move = move_from(ring)
    assert move
    return move, ring

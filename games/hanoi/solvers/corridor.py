"""A search along a corridor of good solutions, for ordered starts that are beyond exact search.

Without one of its disks, a solution still solves the rest. So solve the largest disk, keep the positions that lie on the
shortest and nearly shortest solutions, add a disk to each in every way, and search those again. The new disk is the next
smaller one. Where all sizes start and end alike, it is also tried between the others and under them: the best long
solutions of a line look poor on their large disks alone, but good without a middle one.
"""

import math
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from ..rules import Position, is_ordered
from ..setup import Setup
from .budget import Meter, OverBudget
from .graph import OUT_OF_REACH, bytes_each, is_reversible, search_among
from .plan import Plan
from .space import Space, States

# A corridor's width is the positions that are searched for each move of a solution.
_FIRST_WIDTH = 16
_WIDENING = 5
_SHORTEST = 400  # A shorter solution gets as many positions as this one: an early loss is never made good.
_MOST_SLOTS = 2**26 - 5  # A prime. Patterns that share a slot only blunt a tie-break.
_SHARE_OF_MEMORY = 0.82
_SHARE_OF_TIME = 0.8  # The rest is for larger searches being slower, and for other work on the machine.


def applies_to(puzzle: Setup) -> bool:
    return is_ordered(puzzle.start) and is_ordered(puzzle.goal)


def ever_wider(puzzle: Setup, meter: Meter) -> Iterator[Plan]:
    """A solution from each corridor that does not lose its way, until the meter or the memory runs out."""
    corridor: Corridor | None = Corridor(puzzle, _FIRST_WIDTH, meter)
    with suppress(OverBudget, MemoryError):
        while corridor:
            yield from list(corridor.plans())[puzzle.disks - 1 :]
            corridor = corridor.wider()


class Corridor:
    def __init__(self, puzzle: Setup, width: float, meter: Meter, earlier: "Corridor | None" = None) -> None:
        self.puzzle, self.width, self.meter, self._earlier = puzzle, width, meter, earlier
        # By disks. They are slow to make.
        self._spaces: dict[int, Space] = earlier._spaces if earlier else {}
        self._searched = 0
        self._seconds = 0.0  # Without making spaces.
        self._could_be_wider = False
        self._lengths = [0]
        self._sizes_are_alike = puzzle.has_usual_start and puzzle.has_usual_goal
        # A one-way ring gains nothing by it, and needs all its room for its long solutions.
        self._tries_every_size = self._sizes_are_alike and is_reversible(puzzle)

    def wider(self) -> "Corridor | None":
        """The next to search, if there is time and room for a wider one."""
        repeats = self.meter.seconds_left / self._seconds
        if repeats < 1.3 or not self._could_be_wider:
            return None
        # More than was asked for, where each position has very many ways to take a new disk.
        width = max(self.width, self._searched / sum(self._weights()))
        # The last is only as narrow as the time makes it.
        return Corridor(
            self.puzzle, width * (_WIDENING if repeats > 3 * _WIDENING else 10 * repeats), self.meter, self
        )

    def plans(self) -> Iterator[Plan]:
        """For the largest disk, the largest two, and so on. They stop early if the corridor loses its way."""
        kept, best = np.zeros(1, np.int32), np.zeros(0, np.int32)
        for disks in range(1, self.puzzle.disks + 1):
            space, began = self._space(disks), time.monotonic()
            found = search_among(
                space, _with_new_disk(space, kept, best), self.meter, disks < self.puzzle.disks
            )
            self._searched += found.searched
            self._seconds += time.monotonic() - began
            if found.plan is None:
                return
            yield found.plan
            self._lengths.append(found.plan.length)
            if found.states is None or found.through is None or not self._has_room(disks + 1):
                return
            kept, best = self._choose(found.states, found.through, disks + 1)
            del found

    def _choose(self, states: States, through: States, disks: int) -> tuple[States, States]:
        """Those that get a new smallest disk, and the best of them, which also get one of every other size."""
        space, length, in_reach = self._space(disks), self._lengths[-1], int((through < OUT_OF_REACH).sum())
        wanted = self.width * self._weight(disks, length) / space.steps_each
        most = int(min(wanted, self._room(disks), self._time_for(disks)) / len(space.layers[0]))
        tries_every_size = self._tries_every_size and length < most // disks and most < in_reach * disks
        best = most // disks if tries_every_size else 0
        count = min(max(most // 4 if best else most, length + 1), in_reach)
        self._could_be_wider |= count < in_reach and wanted < self._room(disks)
        if self._sizes_are_alike and count < (through == length).sum():
            _favour_lasting_ties(space, states, through, length)
        kept = states.take(_least(through, count))
        return kept, kept[:best]

    def _weights(self) -> list[float]:
        return [self._weight(disks, length) for disks, length in enumerate(self._lengths, 1)]

    def _weight(self, disks: int, length: int) -> float:
        """The positions for one size, at a width of one."""
        return max(length, _SHORTEST) * (max(disks / 3, 1) if self._tries_every_size else 1)

    def _room(self, disks: int) -> int:
        """How many positions the memory holds."""
        space = self._space(disks)
        size = bytes_each(space, ranks=disks < self.puzzle.disks)
        return int(_SHARE_OF_MEMORY * self.meter.memory) // (size * space.steps_each)

    def _time_for(self, disks: int) -> float:
        """How many positions there is time for, since a corridor that is not finished is worth nothing."""
        earlier = self._earlier
        if earlier is None:
            return math.inf
        pace = (self._searched + earlier._searched) / (self._seconds + earlier._seconds)
        # Small sizes get more than their length would give them, since they are cheap and their losses last.
        weights = list(map(math.sqrt, earlier._weights()))
        weights += weights[-1:] * self.puzzle.disks  # If it lost its way.
        share = weights[disks - 1] / sum(weights[disks - 1 : self.puzzle.disks])
        return _SHARE_OF_TIME * self.meter.seconds_left * share * pace

    def _has_room(self, disks: int) -> bool:
        """For the solution so far, and for the whole one if the last few disks show how it will grow."""
        lengths, room = self._lengths, self._room(disks) / len(self._space(disks).layers[0])
        is_settled = len(lengths) > 4 and lengths[-4] > 500
        growth = (lengths[-1] / lengths[-4]) ** (1 / 3) if is_settled else 1
        return bool(max(lengths[-1], lengths[-1] * growth ** (self.puzzle.disks - disks) / 10) < room)

    def _space(self, disks: int) -> Space:
        if disks not in self._spaces:
            self._spaces[disks] = Space(_largest(self.puzzle, disks), self.meter)
        return self._spaces[disks]


def _favour_lasting_ties(space: Space, states: States, through: States, length: int) -> None:
    """Lower `through` a little for those on a shortest solution that look likely to be on the next size's.

    Of the last size's, some lie under today's shortest solutions. Their small disks show what a lasting one looks like.
    """
    tied = np.flatnonzero(through == length)
    ties = states.take(tied)
    for patterns in space.weights[-11:-4:2]:  # Without its largest ten disks, eight, six and four.
        slots = min(patterns, _MOST_SLOTS)
        has_lasted = np.zeros(slots, bool)
        has_lasted[(ties // len(space.layers[0]) % patterns % slots).astype(np.int32)] = True
        through[tied[has_lasted[(ties % patterns % slots).astype(np.int32)]]] -= 1


def _with_new_disk(space: Space, kept: States, best: States) -> States:
    """Sorted, and each once."""
    layers = np.arange(len(space.layers[0])).astype(space.dtype)
    parts = []
    for weight in space.weights if len(best) else [1]:
        others = (best if weight > 1 else kept).astype(space.dtype)
        smaller = others % weight
        parts.append((((others - smaller) * len(layers) + smaller)[:, None] + layers * weight).ravel())
    states = np.concatenate(parts)
    del parts
    states.sort()
    return states[np.concatenate([[True], states[1:] != states[:-1]])] if len(best) else states


def _largest(puzzle: Setup, disks: int) -> Setup:
    """The puzzle of its largest sizes alone."""
    gone = puzzle.disks - disks
    if not gone:
        return puzzle

    def without_small(position: Position) -> Position:
        return tuple(
            tuple(d._replace(size=d.size - gone) for d in tower if d.size > gone) for tower in position
        )

    settings = replace(puzzle.settings, disks=disks, top_shade=None)
    return Setup(settings, without_small(puzzle.start), without_small(puzzle.goal))


def _least(values: States, count: int) -> States:
    """The indexes of that many of the least, least first."""
    chosen = np.flatnonzero(values <= np.partition(values, count - 1)[count - 1])
    return chosen.take(values.take(chosen).argsort(kind="stable")[:count])

"""The arrangements at which the planner lets a block of neighbouring sizes rest."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from math import lcm

from ..rules import Rules
from ..setup import Setup
from .budget import OverBudget
from .layers import Layer, layers_of, reachable_layers

Station = tuple[Layer, ...]  # Smallest size first.
MAX_STATIONS = 400


@dataclass(frozen=True)
class Scheme:
    """How freely the planner may move. A freer scheme finds shorter plans, and takes longer."""

    towers: frozenset[int]
    parks: int = 0  # How many piles may wait on spare towers at once.
    weave: tuple[tuple[int, ...], ...] = ()  # Where stacks share a pile: their order, size by size, repeated.


def narrowed(rules: Rules, towers: frozenset[int]) -> Rules:
    return replace(
        rules, routes=tuple(frozenset(r for r in routes if towers >= set(r)) for routes in rules.routes)
    )


class Stations:
    """A block is `height` sizes from level `low` (0 is the smallest size).

    At a station each stack's part of the block is one pile, whose disks have all changed shade
    equally often. The block of the smallest sizes may also rest as it lies in the start or the goal.
    """

    def __init__(self, puzzle: Setup, scheme: Scheme) -> None:
        self.puzzle, self.scheme = puzzle, scheme
        self.rules = narrowed(puzzle.rules, scheme.towers)
        self.start = layers_of(self.rules, puzzle.start)
        is_striped = puzzle.settings.alternate and self.rules.shade_depth
        self.period = lcm(self.rules.shades if is_striped else 1, len(scheme.weave) or 1)
        self.is_usual = puzzle.has_usual_start and puzzle.has_usual_goal
        self.of = cache(self._of)
        self.numbers = cache(lambda low, height: {s: i for i, s in enumerate(self.of(low, height))})

    def same_as(self, low: int, height: int) -> int:
        """The lowest level whose blocks behave as those from `low`, so that they can share their costs."""
        if self.is_usual:
            return low % self.period
        if height == 1 and self.rules.shade_depth:
            return low
        return low and (low - 1) % self.period + 1

    @cached_property
    def goals(self) -> list[Station]:
        goal = layers_of(self.rules, self.puzzle.goal)
        turns = range(self.rules.shades if self.rules.change and self.rules.shade_depth else 1)
        options = [tuple(self._turned(layer, turn) for layer in goal) for turn in turns]
        top_shade = self.rules.top_shade if self.rules.shade_depth else None
        return [option for option in options if top_shade in (None, option[0][0].shade)]

    def _of(self, low: int, height: int) -> list[Station]:
        bottoms = reachable_layers(self.rules, self.start[low + height - 1])
        if len(bottoms) > MAX_STATIONS:
            raise OverBudget
        if height == 1:
            stations: list[Station] = [(layer,) for layer in bottoms]
        else:
            stations = [
                (
                    *(
                        self._above(bottom, low + height - 1, level, flip)
                        for level in range(low, low + height - 1)
                    ),
                    bottom,
                )
                for bottom in bottoms
                if self._is_useful(bottom)
                for flip in (False, True)
            ]
        if low == 0 or self.is_usual:
            stations += [whole[low : low + height] for whole in (self.start, *self.goals)]
        return list(dict.fromkeys(stations))

    def _is_useful(self, layer: Layer) -> bool:
        """Whether a pile that lies like this leaves room for a larger disk to move."""
        taken = {disk.tower for disk in layer}
        if len(taken) < len(layer) and not self.scheme.weave:
            return False
        return any(taken.isdisjoint(route) for routes in self.rules.routes for route in routes)

    def _above(self, bottom: Layer, bottom_level: int, level: int, flip: bool) -> Layer:
        order = self.scheme.weave[level % len(self.scheme.weave)] if self.scheme.weave else ()
        rank = {stack: -i if flip else i for i, stack in enumerate(order)}
        layer = tuple(sorted(bottom, key=lambda disk: (disk.tower, rank.get(disk.stack, 0))))
        is_striped = self.puzzle.settings.alternate and self.rules.shade_depth
        return self._turned(layer, level - bottom_level) if is_striped else layer

    def _turned(self, layer: Layer, turns: int) -> Layer:
        return tuple(disk._replace(shade=(disk.shade - 1 + turns) % self.rules.shades + 1) for disk in layer)

"""Positions packed into integers, and the tables that move whole arrays of them at once.

A position is a mixed-radix number with a digit for each size: the index of that size's layer.
"""

from collections.abc import Iterator
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..moves import Move
from ..rules import Disk, Position, Towers, disordered_height
from ..setup import Setup
from .budget import Meter, OverBudget
from .layers import Layer, Placed, layer_moves, layers_of, reachable_layers

States = NDArray[Any]

_CHUNK_SIZE = 8192  # Neighbouring digits share a lookup table while it still fits the processor's cache.
_MAX_GOALS = 4096
_LAYERS_BETWEEN_CHECKS = 1024  # Of the time: five stacks have so many that their tables take seconds.
_EMPTY_SIZE = 127
_DTYPES = ((np.int32, 2**31 - 1), (np.int64, 2**63 - 1), (np.uint64, 2**64))


class Space:
    def __init__(self, puzzle: Setup, meter: Meter) -> None:
        self.puzzle, self.rules = puzzle, puzzle.rules
        self.routes = sorted(frozenset().union(*self.rules.routes))
        self.layers = [reachable_layers(self.rules, layer) for layer in layers_of(self.rules, puzzle.start)]
        meter.spend(sum(map(len, self.layers)) * len(self.routes) * 10)
        self.digits = [{layer: digit for digit, layer in enumerate(layers)} for layers in self.layers]
        self.weights = [prod(map(len, self.layers[:level])) for level in range(puzzle.disks + 1)]
        self.size = self.weights.pop()
        self.dtype: Any = next((kind for kind, most in _DTYPES if self.size <= most), object)
        self.steps_each = 30 if self.dtype is object else 1  # What a position costs a meter.
        self.depth = max(self.rules.shade_depth, 1)
        self.chunks = self._split_digits()
        self.towers = [_TowerTables(self, number) for number in range(1, self.rules.tower_count + 1)]
        self.goal_digits = [
            np.array([self._is_goal(level, layer) for layer in layers])
            for level, layers in enumerate(self.layers)
        ]
        self._goal_chunks = [
            np.logical_and.reduce([self.goal_digits[level][self.digits_in(chunk, level)] for level in chunk])
            for chunk in self.chunks
        ]
        self._steps = self._step_tables(meter)

    def pack(self, towers: Towers) -> int:
        layers = layers_of(self.rules, towers)
        return sum(
            digits[layer] * w for digits, layer, w in zip(self.digits, layers, self.weights, strict=True)
        )

    def unpack(self, state: int) -> Position:
        """For a tidy position."""
        towers: list[list[Disk]] = [[] for _ in self.towers]
        for level in reversed(range(len(self.layers))):
            digit, state = divmod(state, self.weights[level])
            for disk in self.layers[level][digit]:
                shade = (
                    disk.shade if self.rules.shade_depth else self.puzzle.settings.starting_shade(level + 1)
                )
                towers[disk.tower - 1].append(Disk(level + 1, disk.stack, shade))
        return tuple(map(tuple, towers))

    def array(self, states: list[int]) -> States:
        return np.array(states, dtype=self.dtype)

    def digits_in(self, chunk: range, level: int) -> States:
        """The digit of `level` for every value of a chunk."""
        values = np.arange(prod(len(self.layers[i]) for i in chunk))
        return values // (self.weights[level] // self.weights[chunk.start]) % len(self.layers[level])

    def solved(self, states: States) -> States:
        tables = zip(self._goal_chunks, self._chunk_values(states), strict=True)
        return states[np.logical_and.reduce([table.take(values) for table, values in tables])]

    def goals(self) -> States:
        """Every tidy solved position. Raises OverBudget if shades make them too many."""
        found: list[tuple[int, dict[int, tuple[Disk, ...]]]] = [(0, {})]
        for level in reversed(range(len(self.layers))):
            grown = []
            for state, piles in found:
                for digit in np.flatnonzero(self.goal_digits[level]).tolist():
                    disks = {d.tower: Disk(level + 1, d.stack, d.shade) for d in self.layers[level][digit]}
                    if not any(self.rules.shade_clash(disk, piles.get(t, ())) for t, disk in disks.items()):
                        tops = {t: (*piles.get(t, ())[-1:], disk) for t, disk in disks.items()}
                        grown.append((state + digit * self.weights[level], piles | tops))
            found = grown
            if len(found) > _MAX_GOALS:
                raise OverBudget
        return self.array([state for state, _ in found])

    def neighbours(self, states: States, backward: bool = False) -> Iterator[tuple[Move, States]]:
        """For each route, the positions one move on. Backward, which needs tidy positions, one move before."""
        return ((route, reached) for route, _, reached in self.moves_from(states, self.routes, backward))

    def moves_from(
        self, states: States, routes: list[Move], backward: bool = False
    ) -> Iterator[tuple[Move, States, States]]:
        """For each route: the indexes of the positions that allow it, and where it leads them."""
        values = self._chunk_values(states)
        tops = [tower.top_codes(values) for tower in self.towers]
        sizes = [tower.sizes.take(codes[0]) for tower, codes in zip(self.towers, tops, strict=True)]
        fits = np.less_equal if self.rules.equal_sizes else np.less
        for route in routes:
            source, target = (route[1] - 1, route[0] - 1) if backward else (route[0] - 1, route[1] - 1)
            rows = fits(sizes[source], sizes[target]).nonzero()[0]
            if not len(rows):
                continue
            movers = tops[source][0].take(rows)
            steps = self._steps[backward][route].take(movers)
            allowed = steps != 0
            for codes in tops[target][: self.rules.shade_depth]:
                allowed &= ~self._clashes(source, movers, target, codes.take(rows), backward)
            if not allowed.all():
                rows, steps = rows[allowed], steps[allowed]
            yield route, rows, states.take(rows) + steps

    def _clashes(self, source: int, movers: States, target: int, below: States, backward: bool) -> States:
        ours, theirs = self.towers[source], self.towers[target]
        same_stack = ours.stacks.take(movers) == theirs.stacks.take(below)
        same_shade = ours.landing_shades[backward].take(movers) == theirs.shades.take(below)
        clashes: States = same_stack & (same_shade == self.rules.forbids_same_shade)
        return clashes

    def _chunk_values(self, states: States) -> list[States]:
        values = []
        for chunk in self.chunks[:-1]:
            radix = self.weights[chunk.stop] // self.weights[chunk.start]
            rest = states // radix
            values.append((states - rest * radix).astype(np.intp))
            states = rest
        return [*values, states.astype(np.intp)]

    def _split_digits(self) -> list[range]:
        starts = [0]
        for level in range(1, len(self.layers)):
            if self.weights[level] * len(self.layers[level]) > _CHUNK_SIZE * self.weights[starts[-1]]:
                starts.append(level)
        return [range(a, b) for a, b in zip(starts, [*starts[1:], len(self.layers)], strict=True)]

    def _is_goal(self, level: int, layer: Layer) -> bool:
        for disk in layer:
            goal, start = self.puzzle.goal[disk.tower - 1], self.puzzle.start[disk.tower - 1]
            wanted = [d[:2] for d in goal]
            if (level + 1, disk.stack) not in wanted:
                return False
            height = wanted.index((level + 1, disk.stack)) + 1
            if disk.stuck and wanted[:height] != [d[:2] for d in start[:height]]:
                return False
            if not disk.stuck and height <= disordered_height(goal):
                return False
            if level == 0 and self.rules.shade_depth and self.rules.top_shade not in (None, disk.shade):
                return False
        return True

    def _step_tables(self, meter: Meter) -> dict[bool, dict[Move, States]]:
        """By direction and route: what a move adds to a position, for each code of the moving disk."""
        steps = {
            backward: {
                route: np.zeros(len(self.towers[route[backward] - 1].sizes), self.dtype)
                for route in self.routes
            }
            for backward in (False, True)
        }
        for level, layers in enumerate(self.layers):
            for digit, layer in enumerate(layers):
                if digit % _LAYERS_BETWEEN_CHECKS == 0:
                    meter.spend(0)
                for route, _, after in layer_moves(self.rules, layer):
                    reached = self.digits[level][after]
                    step = (reached - digit) * self.weights[level]
                    steps[False][route][self.towers[route[0] - 1].codes[level, digit][0]] = self._step(step)
                    steps[True][route][self.towers[route[1] - 1].codes[level, reached][0]] = self._step(-step)
        return steps

    def _step(self, step: int) -> int:
        """Unsigned numbers subtract by wrapping round."""
        return step % 2**64 if self.dtype is np.uint64 else step


class _TowerTables:
    """A code for each way that a disk can lie on one tower. The lowest code present is the top disk."""

    def __init__(self, space: Space, number: int) -> None:
        heights = {disk[:2]: height for height, disk in enumerate(space.puzzle.start[number - 1])}

        def rank(level: int, index: int, disk: Placed) -> tuple[int, ...]:
            return (1, -heights[level + 1, disk.stack]) if disk.stuck else (0, level, -index)

        entries = sorted(
            (rank(level, index, disk), level, digit, disk)
            for level, layers in enumerate(space.layers)
            for digit, layer in enumerate(layers)
            for index, disk in enumerate(layer)
            if disk.tower == number
        )
        self.depth = space.depth
        self.codes: dict[tuple[int, int], list[int]] = {}
        for code, (_, level, digit, _) in enumerate(entries):
            self.codes.setdefault((level, digit), []).append(code)
        self.sizes = np.array([*(level + 1 for _, level, _, _ in entries), _EMPTY_SIZE], np.int8)
        self.stacks = np.array([*(entry[3].stack for entry in entries), 0], np.int8)
        self.shades = np.array([*(entry[3].shade for entry in entries), 0], np.int8)
        turn, shades = int(space.rules.change), space.rules.shades
        self.landing_shades = [(self.shades - 1 + step) % shades + 1 for step in (turn, -turn)]
        self._tables = [self._chunk_table(space, chunk, empty=len(entries)) for chunk in space.chunks]

    def top_codes(self, chunk_values: list[States]) -> list[States]:
        """The codes of the top disks, topmost first, as deep as the shade rule looks."""
        pairs = zip(self._tables, chunk_values, strict=True)
        return self._lowest([column.take(values) for table, values in pairs for column in table])

    def _chunk_table(self, space: Space, chunk: range, empty: int) -> list[States]:
        columns = []
        for level in chunk:
            padded = [
                [*self.codes.get((level, d), ()), empty, empty] for d in range(len(space.layers[level]))
            ]
            table = np.array(
                [codes[: self.depth] for codes in padded], np.int16 if empty < 2**15 else np.int32
            )
            columns += list(table[space.digits_in(chunk, level)].T)
        return [np.ascontiguousarray(column) for column in self._lowest(columns)]

    def _lowest(self, columns: list[States]) -> list[States]:
        lowest = columns[: self.depth]
        for column in columns[self.depth :]:
            if self.depth == 2:
                lowest[1] = np.minimum(lowest[1], np.maximum(lowest[0], column))
            lowest[0] = np.minimum(lowest[0], column)
        return lowest

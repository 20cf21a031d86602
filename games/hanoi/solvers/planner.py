"""One planner for every variation: dynamic programming over transfers of blocks of disks.

A block splits into an upper part and a lower part, which take turns to move between their stations.
The upper part sees the lower as ground; the lower can't touch a tower that the upper stands on.
A lower part of one size is the classic recursion, and a taller one is Frame–Stewart's.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..rules import Disk
from ..setup import Setup
from .budget import Meter
from .layers import layer_moves
from .plan import Plan, single
from .stations import Scheme, Station, Stations

Costs = NDArray[Any]
# For each tower: None if it is out of bounds, or else the disks under the block that the shade rule can see.
Ground = tuple[tuple[Disk, ...] | None, ...]


class Block(NamedTuple):
    low: int
    height: int
    ground: Ground
    parks: int


class Split(NamedTuple):
    uppers: list[Block]  # The upper part, on each station of the lower.
    lowers: list[Block]  # The lower part, under each station of the upper.
    parts: Costs  # For each station of the whole: its upper and lower station, or -1.


class Planner:
    def __init__(self, puzzle: Setup, scheme: Scheme, meter: Meter, exact: bool = False) -> None:
        self.stations = Stations(puzzle, scheme)
        self.rules, self.meter = self.stations.rules, meter
        # Floats only choose between plans; a plan's length is always counted exactly.
        self.dtype: Any = object if exact else np.float64
        self.whole = Block(0, puzzle.disks, ((),) * self.rules.tower_count, scheme.parks)
        self._costs: dict[Block, Costs] = {}
        self._lower_heights: dict[Block, Costs] = {}
        self._plans: dict[tuple[Block, int, int], Plan] = {}
        self._parts = cache(self._parts_of)
        self._tops = cache(self._tops_of)
        self._layer_moves = cache(self._layer_moves_of)

    def plan(self) -> Plan | None:
        numbers = self.stations.numbers(0, self.whole.height)
        start = numbers[self.stations.start]
        costs = self.costs(self.whole)[start]
        goal = min((numbers[goal] for goal in self.stations.goals), key=costs.__getitem__)
        return self._plan(self.whole, start, goal) if costs[goal] < np.inf else None

    def costs(self, block: Block) -> Costs:
        """The fewest moves found from each station of a block to each other."""
        if block not in self._costs:
            self._costs[block] = self._layer_costs(block) if block.height == 1 else self._block_costs(block)
        return self._costs[block]

    def _no_way(self, *shape: int) -> Costs:
        return np.full(shape, np.inf, self.dtype)

    def _layer_moves_of(self, low: int) -> list[tuple[int, int, tuple[int, int], Disk, tuple[Disk, ...]]]:
        numbers = self.stations.numbers(low, 1)
        return [
            (
                number,
                numbers[after,],
                move,
                Disk(0, *landed[1:3]),
                self._tops(low, 1)[number].get(move[1], ()),
            )
            for (layer,), number in numbers.items()
            for move, landed, after in layer_moves(self.rules, layer)
            if (after,) in numbers
        ]

    def _layer_edges(self, block: Block) -> list[tuple[int, int, tuple[int, int]]]:
        return [
            (before, after, move)
            for before, after, move, disk, below in self._layer_moves(block.low)
            if block.ground[move[0] - 1] is not None
            and (ground := block.ground[move[1] - 1]) is not None
            and not self.rules.shade_clash(disk, ground + below)
        ]

    def _layer_costs(self, block: Block) -> Costs:
        count = len(self.stations.of(block.low, 1))
        self.meter.spend(count**3 // 50 + 500)
        costs = self._no_way(count, count)
        np.fill_diagonal(costs, 0)
        for before, after, _ in self._layer_edges(block):
            costs[before, after] = 1
        for via in range(count):
            costs = np.minimum(costs, costs[:, via, None] + costs[via])
        return costs

    def _block_costs(self, block: Block) -> Costs:
        count = len(self.stations.of(block.low, block.height))
        best, heights = self._no_way(count, count), np.ones((count, count), int)
        for lower_height in self._splits_to_try(block):
            split = self._split(block, lower_height)
            (fit,) = np.nonzero(split.parts[:, 0] >= 0)
            if not len(fit):
                continue
            uppers, lowers = split.parts[fit].T
            costs = self._no_way(count, count)
            costs[np.ix_(fit, fit)] = self._take_turns(split, uppers, lowers)[-1][:, uppers, lowers]
            heights[costs < best] = lower_height
            best = np.minimum(best, costs)
        np.fill_diagonal(best, 0)
        self._lower_heights[block] = heights
        return best

    def _splits_to_try(self, block: Block) -> list[int]:
        """One size, and the splits near those that served a block one size shorter."""
        free = sum(block.ground[tower - 1] is not None for tower in self.stations.scheme.towers)
        if not block.parks or free < 4 or block.height < 3:
            return [1]
        shorter = block._replace(height=block.height - 1)
        self.costs(shorter)
        served = np.bincount(self._lower_heights[shorter].ravel(), minlength=3)
        served[1] = 0
        usual = int(served.argmax()) or 2
        return sorted({1, *(h for h in (usual - 1, usual, usual + 1) if 1 < h < block.height)})

    def _tops_of(self, low: int, height: int) -> list[dict[int, tuple[Disk, ...]]]:
        """For each station: the towers that it stands on, with the top disks that the shade rule can see."""
        depth = self.rules.shade_depth
        every = []
        for station in self.stations.of(low, height):
            tops: dict[int, tuple[Disk, ...]] = {}
            for disk in (disk for layer in reversed(station) for disk in layer):
                tops[disk.tower] = (*tops.get(disk.tower, ()), Disk(0, *disk[1:3]))[-depth:] if depth else ()
            every.append(tops)
        return every

    def _parts_of(self, low: int, upper_height: int, lower_low: int, lower_height: int) -> Costs:
        uppers = self.stations.numbers(low, upper_height)
        lowers = self.stations.numbers(lower_low, lower_height)

        def parts(station: Station) -> tuple[int, int]:
            upper, lower = uppers.get(station[:upper_height]), lowers.get(station[upper_height:])
            return (-1, -1) if upper is None or lower is None else (upper, lower)

        return np.array([parts(station) for station in self.stations.of(low, upper_height + lower_height)])

    def _split(self, block: Block, lower_height: int) -> Split:
        upper_height, depth = block.height - lower_height, self.rules.shade_depth
        lower_low = self.stations.same_as(block.low + upper_height, lower_height)
        lower_parks = block.parks - 1 if lower_height > 1 else 0

        def upper_on(tops: dict[int, tuple[Disk, ...]]) -> Block:
            ground = list(block.ground)
            for tower, disks in tops.items() if depth else ():
                if (below := ground[tower - 1]) is not None:
                    ground[tower - 1] = (below + disks)[-depth:]
            return Block(block.low, upper_height, tuple(ground), block.parks if upper_height > 1 else 0)

        def lower_under(tops: dict[int, tuple[Disk, ...]]) -> Block:
            ground = tuple(None if tower in tops else below for tower, below in enumerate(block.ground, 1))
            return Block(lower_low, lower_height, ground, lower_parks)

        return Split(
            [upper_on(tops) for tops in self._tops(lower_low, lower_height)],
            [lower_under(tops) for tops in self._tops(block.low, upper_height)],
            self._parts(block.low, upper_height, lower_low, lower_height),
        )

    def _take_turns(self, split: Split, uppers: Costs, lowers: Costs) -> list[Costs]:
        """Costs by [origin, upper station, lower station] after each turn, until no turn helps.

        With several origins only the last is kept; one origin's whole history gives its path.
        """
        moves = (
            np.array([self.costs(b) for b in split.uppers]),
            np.array([self.costs(b) for b in split.lowers]),
        )
        costs = self._no_way(len(uppers), len(split.lowers), len(split.uppers))
        costs[np.arange(len(uppers)), uppers, lowers] = 0
        history, changed = [costs], costs < np.inf
        for turn in range(1_000_000):
            costs = costs.copy()
            # Viewed as [origin, the part that waits, the part that moves].
            view, news = (costs, changed) if turn % 2 else (costs.swapaxes(1, 2), changed.swapaxes(1, 2))
            origins, waiting = np.nonzero(news.any(axis=2))
            rows = max(1, 200_000 // view.shape[2] ** 2)
            self.meter.spend(len(origins) * view.shape[2] ** 2 // 40 + 300)
            for first in range(0, len(origins), rows):
                at = origins[first : first + rows], waiting[first : first + rows]
                view[at] = (view[at][:, :, None] + moves[turn % 2][at[1]]).min(axis=1)
            changed = (costs < history[-1]) | (changed if turn == 0 else False)
            if not changed.any():
                break
            history = [*history, costs] if len(uppers) == 1 else [costs]
        return history

    def _plan(self, block: Block, source: int, target: int) -> Plan:
        if source == target:
            return Plan()
        if (block, source, target) not in self._plans:
            build = self._layer_plan if block.height == 1 else self._block_plan
            self._plans[block, source, target] = Plan.join(*build(block, source, target))
        return self._plans[block, source, target]

    def _layer_plan(self, block: Block, source: int, target: int) -> list[Plan]:
        left = self.costs(block)[:, target]
        edges = self._layer_edges(block)
        after, move = next((b, move) for a, b, move in edges if a == source and left[b] < left[a])
        return [single(*move), self._plan(block, after, target)]

    def _block_plan(self, block: Block, source: int, target: int) -> list[Plan]:
        split = self._split(block, int(self._lower_heights[block][source, target]))
        history = self._take_turns(split, *split.parts[[source]].T)
        upper, lower = split.parts[target].tolist()
        parts = []
        for turn in reversed(range(len(history) - 1)):
            before = history[turn][0]
            if before[upper, lower] == history[turn + 1][0][upper, lower]:
                continue
            if turn % 2:
                mover, arrived = split.lowers[upper], lower
                left = lower = int((before[upper] + self.costs(mover)[:, arrived]).argmin())
            else:
                mover, arrived = split.uppers[lower], upper
                left = upper = int((before[:, lower] + self.costs(mover)[:, arrived]).argmin())
            parts.append(self._plan(mover, left, arrived))
        return parts[::-1]

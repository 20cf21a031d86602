"""Settings compiled into data, so that no other code asks which variation it is playing.

`games/play/static/play/rules.js` is the browser's copy; `tests/cases/walks.jsonl` tests both.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from .config import Settings
from .moves import Move


class Disk(NamedTuple):
    size: int
    stack: int
    shade: int


Position = tuple[tuple[Disk, ...], ...]
Towers = Sequence[Sequence[Disk]]


@dataclass(frozen=True)
class Rules:
    """Towers count from 1. `lanes`, `routes`, `starts` and `ends` have an entry for each stack."""

    tower_count: int
    lanes: tuple[tuple[int, ...], ...]
    routes: tuple[frozenset[Move], ...]
    starts: tuple[int, ...]
    ends: tuple[int, ...]
    equal_sizes: bool
    shades: int
    change: bool
    shade_depth: int  # How many of the target's top disks the shade rule looks at; 0 for no rule.
    forbids_same_shade: bool
    top_shade: int | None

    @property
    def is_plain(self) -> bool:
        """One stack and no shade rule: sizes and routes decide everything."""
        return len(self.lanes) == 1 and not self.shade_depth

    @property
    def is_unrestricted(self) -> bool:
        return self.is_plain and len(self.routes[0]) == self.tower_count * (self.tower_count - 1)

    def next_shade(self, shade: int) -> int:
        return shade % self.shades + 1 if self.change else shade

    def moved(self, disk: Disk) -> Disk:
        return Disk(disk.size, disk.stack, self.next_shade(disk.shade)) if self.change else disk

    def shade_clash(self, disk: Disk, below: Sequence[Disk]) -> bool:
        """Whether the shade rule keeps `disk`, in the shade given, off a tower that holds `below`."""
        return self.shade_depth > 0 and any(
            other.stack == disk.stack and (other.shade == disk.shade) == self.forbids_same_shade
            for other in below[-self.shade_depth :]
        )

    def resting_fault(self, disk: Disk, below: Sequence[Disk]) -> str | None:
        if not below:
            return None
        if below[-1].size < disk.size:
            return "larger_on_smaller"
        if below[-1].size == disk.size and not self.equal_sizes:
            return "equal_size"
        return "shade" if self.shade_clash(disk, below) else None

    def refusal(self, towers: Towers, source: int, target: int, size: int | None = None) -> str | None:
        """The code of the first rule that a move breaks, or None. `size` is the disk that a log names."""
        if not (1 <= source <= self.tower_count and 1 <= target <= self.tower_count):
            return "no_such_tower"
        if source == target:
            return "same_tower"
        if not towers[source - 1]:
            return "empty_tower"
        disk = towers[source - 1][-1]
        if size is not None and size != disk.size:
            return "wrong_disk"
        if (source, target) not in self.routes[disk.stack - 1]:
            return "route" if target in self.lanes[disk.stack - 1] else "outside_lane"
        return self.resting_fault(self.moved(disk), towers[target - 1])

    def is_tidy(self, position: Position) -> bool:
        """Whether every disk could have landed where it lies. Legal moves keep a position tidy."""
        return not any(
            self.resting_fault(disk, tower[:height])
            for tower in position
            for height, disk in enumerate(tower)
        )


def disordered_height(tower: Sequence[Disk]) -> int:
    """The height of the topmost disk that lies on a smaller one, or 0."""
    return max((i + 1 for i in range(1, len(tower)) if tower[i].size > tower[i - 1].size), default=0)


def is_ordered(position: Towers) -> bool:
    return not any(map(disordered_height, position))


@lru_cache(maxsize=512)
def compile_rules(s: Settings) -> Rules:
    if s.antwerp:
        lanes = (tuple(range(1, s.towers + 1)),) * s.stacks
        starts = tuple(range(1, s.stacks + 1))
        ends = (*starts[1:], 1)
    else:
        lanes = tuple(
            tuple((stack * (s.towers - 1) + step) % s.tower_count + 1 for step in range(s.towers))
            for stack in range(s.stacks)
        )
        starts, ends = tuple(lane[0] for lane in lanes), tuple(lane[-1] for lane in lanes)
    depths = {"no_different_shade": 1, "no_same_shade": 1, "distinct_group": s.shades - 1}
    return Rules(
        tower_count=s.tower_count,
        lanes=lanes,
        routes=tuple(_routes(lane, s) for lane in lanes),
        starts=starts,
        ends=starts if s.home else ends,
        equal_sizes=s.equal_sizes,
        shades=s.shades,
        change=s.change,
        shade_depth=depths.get(s.restriction, 0) if s.shades > 1 else 0,
        forbids_same_shade=s.restriction != "no_different_shade",
        top_shade=s.top_shade,
    )


def _routes(lane: tuple[int, ...], s: Settings) -> frozenset[Move]:
    length = len(lane)
    steps = {"linear": (1, -1), "clockwise": (1, 1 - length), "counterclockwise": (-1, length - 1)}
    return frozenset(
        (source, target)
        for i, source in enumerate(lane)
        for j, target in enumerate(lane)
        if i != j
        and (s.restriction not in steps or j - i in steps[s.restriction])
        and (not s.stars or source in s.stars or target in s.stars)
    )

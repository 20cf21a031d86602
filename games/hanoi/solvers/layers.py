"""A layer is where the disks of one size lie. A position is a layer for each size, smallest first."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..moves import Move
from ..rules import Rules, Towers, disordered_height
from .budget import OverBudget

MAX_LAYERS = 20_000


class Placed(NamedTuple):
    tower: int
    stack: int
    shade: int  # Always 1 where no rule looks at shades.
    stuck: bool = False  # Not yet moved out of a disordered pile, so it lies under every disk that has moved.


Layer = tuple[Placed, ...]  # By tower, then bottom first.


def layers_of(rules: Rules, towers: Towers) -> tuple[Layer, ...]:
    layers: list[list[Placed]] = [[] for _ in range(sum(map(len, towers)) // len(rules.lanes))]
    for number, tower in enumerate(towers, 1):
        stuck = disordered_height(tower)
        for height, disk in enumerate(tower):
            shade = disk.shade if rules.shade_depth else 1
            layers[disk.size - 1].append(Placed(number, disk.stack, shade, height < stuck))
    return tuple(map(tuple, layers))


def layer_moves(rules: Rules, layer: Layer) -> Iterator[tuple[Move, Placed, Layer]]:
    """Each move that this layer alone allows, with the disk as it lands and the layer after it."""
    taken = {disk.tower for disk in layer if not disk.stuck}
    for index, disk in enumerate(layer):
        if index + 1 < len(layer) and layer[index + 1].tower == disk.tower:
            continue
        rest = layer[:index] + layer[index + 1 :]
        shade = rules.next_shade(disk.shade) if rules.shade_depth else 1
        for target in rules.lanes[disk.stack - 1]:
            if (disk.tower, target) in rules.routes[disk.stack - 1] and (
                rules.equal_sizes or target not in taken
            ):
                landed = Placed(target, disk.stack, shade)
                yield (disk.tower, target), landed, tuple(sorted((*rest, landed), key=lambda d: d.tower))


@lru_cache(maxsize=64)
def reachable_layers(rules: Rules, start: Layer) -> tuple[Layer, ...]:
    found, seen = [start], {start}
    for layer in found:
        for _, _, after in layer_moves(rules, layer):
            if after not in seen:
                seen.add(after)
                found.append(after)
        if len(found) > MAX_LAYERS:
            raise OverBudget
    return tuple(found)

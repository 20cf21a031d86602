"""The `start` and `goal` keys of a config: reading, checking and writing them."""

from collections.abc import Sequence
from typing import Any

from .config import PuzzleError, Settings, is_whole, shown
from .rules import Disk, Position, compile_rules


def stacked_on(settings: Settings, towers: tuple[int, ...]) -> Position:
    """Each stack whole, in its starting shades, on its entry in `towers`."""
    position: list[tuple[Disk, ...]] = [()] * settings.tower_count
    for stack, tower in enumerate(towers, 1):
        sizes = range(settings.disks, 0, -1)
        position[tower - 1] = tuple(Disk(size, stack, settings.starting_shade(size)) for size in sizes)
    return tuple(position)


def towers_in_use(position: Sequence[Sequence[Disk]]) -> list[int]:
    return [number for number, tower in enumerate(position, 1) if tower]


def read_position(settings: Settings, key: str, value: object) -> Position:
    def refuse(problem: str) -> PuzzleError:
        return PuzzleError(f"`{key}` {problem}", (key,), {key: None})

    if key == "goal" and settings.stacks > 1:
        raise refuse("is for one stack. Remove it, or set `stacks` to 1.")
    count = settings.tower_count
    if not isinstance(value, list | tuple) or len(value) != count:
        raise refuse(f"must hold a list for each of the {count} towers, bottom disk first.")
    lanes = compile_rules(settings).lanes
    seen: set[tuple[int, int]] = set()
    position = []
    for number, entries in enumerate(value, 1):
        if not isinstance(entries, list | tuple):
            raise refuse(f"has {shown(entries)} for tower {number}. Give a list of disks, bottom first.")
        tower = []
        for entry in entries:
            disk = _read_disk(settings, entry) if key == "start" or is_whole(entry) else None
            if disk is None:
                raise refuse(f"has a bad disk on tower {number}. {_disk_form(settings, key)}")
            if disk[:2] in seen:
                raise refuse(f"repeats {_name(settings, *disk[:2])}. List each disk once.")
            if number not in lanes[disk.stack - 1]:
                lane = ", ".join(map(str, lanes[disk.stack - 1]))
                raise refuse(f"has {_name(settings, *disk[:2])} outside its lane. Use towers {lane}.")
            seen.add(disk[:2])
            tower.append(disk)
        position.append(tuple(tower))
    for stack in range(1, settings.stacks + 1):
        for size in range(1, settings.disks + 1):
            if (size, stack) not in seen:
                raise refuse(f"is missing {_name(settings, size, stack)}. Add it, or change `disks`.")
    return tuple(position)


def write_position(settings: Settings, position: Position) -> list[list[Any]]:
    def write(disk: Disk) -> int | list[int]:
        is_bare = settings.stacks == 1 and disk.shade == settings.starting_shade(disk.size)
        return disk.size if is_bare else list(disk)

    return [[write(disk) for disk in tower] for tower in position]


def _read_disk(settings: Settings, entry: Any) -> Disk | None:
    if is_whole(entry):
        entry = (entry, 1, settings.starting_shade(entry))
    if not isinstance(entry, list | tuple) or len(entry) != 3 or not all(map(is_whole, entry)):
        return None
    limits = (settings.disks, settings.stacks, settings.shades)
    return Disk(*entry) if all(1 <= n <= most for n, most in zip(entry, limits, strict=True)) else None


def _disk_form(s: Settings, key: str) -> str:
    triple = f", or [size, stack, shade] up to [{s.disks}, {s.stacks}, {s.shades}]" if key == "start" else ""
    return f"A disk is a size from 1 to {s.disks}{triple}."


def _name(settings: Settings, size: int, stack: int) -> str:
    return f"disk {size}" + (f" of stack {stack}" if settings.stacks > 1 else "")

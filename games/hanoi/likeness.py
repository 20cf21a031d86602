"""Whether two puzzles are played the same way, however their configs differ."""

from dataclasses import replace
from itertools import combinations

from .rules import Position, Rules
from .setup import Setup


def same_rules_and_goal(one: Setup, other: Setup) -> bool:
    """
    >>> from games.hanoi import Puzzle
    >>> line = Puzzle.from_config({"disks": 3, "restriction": "linear"})
    >>> same_rules_and_goal(line, Puzzle.from_config({"disks": 3, "stars": [2], "shades": 2}))
    True
    """
    one = _without_idle_disks(one, other.disks)
    return _unshaded(one.goal) == _unshaded(other.goal) and rules_in_effect(one) == rules_in_effect(other)


def same_puzzle(one: Setup, other: Setup) -> bool:
    one = _without_idle_disks(one, other.disks)
    if not same_rules_and_goal(one, other):
        return False
    if rules_in_effect(one).shade_depth:
        return one.start == other.start
    return _unshaded(one.start) == _unshaded(other.start)


def rules_in_effect(puzzle: Setup) -> Rules:
    """Its rules, less those that can never refuse a move. Where it starts and ends is left to the positions."""
    rules = puzzle.rules
    rules = replace(rules, starts=(), ends=(), equal_sizes=rules.equal_sizes and len(rules.lanes) > 1)
    if _shades_matter(puzzle):
        return rules
    return replace(rules, shades=1, change=False, shade_depth=0, forbids_same_shade=False, top_shade=None)


def _without_idle_disks(puzzle: Setup, size: int) -> Setup:
    """Without its disks above that size, if all of those lie at home already and need never move."""

    def part(position: Position, is_larger: bool) -> Position:
        return tuple(tuple(disk for disk in tower if (disk.size > size) == is_larger) for tower in position)

    if puzzle.disks <= size or _unshaded(part(puzzle.start, True)) != _unshaded(part(puzzle.goal, True)):
        return puzzle
    return Setup(replace(puzzle.settings, disks=size), part(puzzle.start, False), part(puzzle.goal, False))


def _shades_matter(puzzle: Setup) -> bool:
    rules = puzzle.rules
    if not rules.shade_depth or rules.change:
        return rules.shade_depth > 0
    disks = [disk for tower in puzzle.start for disk in tower]
    return any(rules.shade_clash(disk, [below]) for disk, below in combinations(disks, 2))


def _unshaded(position: Position) -> list[list[tuple[int, int]]]:
    return [[disk[:2] for disk in tower] for tower in position]

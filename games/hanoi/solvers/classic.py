"""Three towers and no restriction: exact between any two ordered positions, in time linear in the disks."""

from collections.abc import Sequence
from functools import cache

from ..moves import Move
from ..rules import Towers
from .plan import Plan, single

Places = Sequence[int]  # The tower of each disk, smallest first.


def places_of(towers: Towers) -> list[int]:
    places = [0] * sum(map(len, towers))
    for number, tower in enumerate(towers, 1):
        for disk in tower:
            places[disk.size - 1] = number
    return places


def position_after(disks: int, moves: int) -> list[list[int]]:
    """The sizes on each tower after that many moves of the classic solution.

    >>> position_after(3, 4)
    [[], [2, 1], [3]]
    """
    if not 0 <= moves < 2**disks:
        raise ValueError(f"The solution for {disks} disks has {2**disks - 1} moves.")
    towers: list[list[int]] = [[], [], []]
    for size in range(disks, 0, -1):
        towers[_tower_after(disks, size, moves) - 1].append(size)
    return towers


def kth_move(disks: int, k: int) -> Move:
    """Move number k of the classic solution, counted from 1.

    >>> kth_move(64, 2**63)
    (1, 3)
    """
    if not 1 <= k < 2**disks:
        raise ValueError(f"The solution for {disks} disks has moves 1 to {2**disks - 1}.")
    size = (k & -k).bit_length()
    return _tower_after(disks, size, k - 1), _tower_after(disks, size, k)


def _tower_after(disks: int, size: int, moves: int) -> int:
    # Each disk circles one way, the largest backwards, and moves once in every 2^size moves.
    turns = (moves + (1 << (size - 1))) >> size
    return (turns if (disks - size) % 2 else -turns) % 3 + 1


def distance(start: Places, goal: Places) -> int:
    return min(_lengths(start, goal)[1:])


def plan_between(start: Places, goal: Places) -> Plan:
    smaller, once, twice = _lengths(start, goal)
    if not once:
        return Plan()
    source, target = start[smaller], goal[smaller]
    spare = 6 - source - target
    start, goal = start[:smaller], goal[:smaller]
    if once <= twice:
        return Plan.join(*_gather(start, spare), single(source, target), *_scatter(spare, goal))
    detour = (single(source, spare), transfer(smaller, target, source), single(spare, target))
    return Plan.join(*_gather(start, target), *detour, *_scatter(source, goal))


@cache
def transfer(disks: int, source: int, target: int) -> Plan:
    if disks == 0:
        return Plan()
    spare = 6 - source - target
    return Plan.join(
        transfer(disks - 1, source, spare), single(source, target), transfer(disks - 1, spare, target)
    )


def _lengths(start: Places, goal: Places) -> tuple[int, int, int]:
    """How many disks are smaller than the largest misplaced one; the moves if it moves once, and twice."""
    smaller = next((i for i in reversed(range(len(start))) if start[i] != goal[i]), None)
    if smaller is None:
        return 0, 0, 0
    source, target = start[smaller], goal[smaller]
    spare = 6 - source - target

    def gathering(places: Places, tower: int) -> int:
        return sum(1 << above for above, _, _ in _steps(places[:smaller], tower))

    once = gathering(start, spare) + 1 + gathering(goal, spare)
    twice = gathering(start, target) + (1 << smaller) + 1 + gathering(goal, source)
    return smaller, once, twice


def _steps(places: Places, tower: int) -> list[tuple[int, int, int]]:
    """To gather on `tower`, largest first: each disk that moves (by how many are smaller), from and to."""
    steps = []
    for smaller in reversed(range(len(places))):
        if places[smaller] != tower:
            steps.append((smaller, places[smaller], tower))
            tower = 6 - tower - places[smaller]
    return steps


def _gather(places: Places, tower: int) -> list[Plan]:
    return [
        part
        for smaller, source, target in reversed(_steps(places, tower))
        for part in (single(source, target), transfer(smaller, 6 - source - target, target))
    ]


def _scatter(tower: int, places: Places) -> list[Plan]:
    return [
        part
        for smaller, target, source in _steps(places, tower)
        for part in (transfer(smaller, source, 6 - source - target), single(source, target))
    ]

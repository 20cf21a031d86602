"""Who races whom in an arena, among those who are free."""

from collections.abc import Sequence
from itertools import combinations
from math import ceil
from typing import NamedTuple

PATIENCE_SECONDS = 2  # So long someone waits for a new rival, before a rematch will do.


class Free(NamedTuple):
    id: int
    score: int
    waited: float  # Seconds.
    last_rivals: frozenset[int]


def groups_of(free: Sequence[Free], size: int, others_may_come: bool) -> list[list[Free]]:
    """Whoever has waited longest chooses first, so nobody is left out twice while others play."""
    waiting = sorted(free, key=lambda each: (-each.waited, each.id))
    groups: list[list[Free]] = []
    left: list[Free] = []
    while waiting:
        group = _gather(waiting, size, rematches=False)
        if len(group) > 1:
            groups.append(group)
        else:
            left += group
    _swap_in(left, groups)
    for each in list(left):
        if _add_to_nearest(each, [group for group in groups if _are_new(each, group)], size):
            left.remove(each)
    # Only rematches are left.
    left = [each for each in left if each.waited >= PATIENCE_SECONDS or not others_may_come]
    while len(left) > 1:
        groups.append(_gather(left, size, rematches=True))
    if left and not others_may_come:
        _add_to_nearest(left[0], groups, size)
    return groups


def _gather(waiting: list[Free], size: int, rematches: bool) -> list[Free]:
    """Take the first one out, with those nearest in the table. Five make three and two, not four and one."""
    wanted = ceil(len(waiting) / ceil(len(waiting) / size))
    # With an odd one out, it must be the one who has waited least.
    choices = waiting[1:-1] if size == 2 and len(waiting) % 2 else waiting[1:]
    spare = waiting[1 + len(choices) :]
    group = [waiting.pop(0)]
    for other in [*sorted(choices, key=lambda each: abs(each.score - group[0].score)), *spare]:
        if len(group) < wanted and (rematches or _are_new(other, group)):
            group.append(other)
            waiting.remove(other)
    return group


def _swap_in(left: list[Free], groups: list[list[Free]]) -> None:
    """Two who are left with only each other change partners with a group, where that avoids a rematch."""
    for one, other in combinations(list(left), 2):
        for group, member in [(each, member) for each in groups for member in each]:
            rest = [each for each in group if each is not member]
            if one in left and other in left and _are_new(one, rest) and _are_new(other, [member]):
                group[:] = [*rest, one]
                groups.append([member, other])
                left.remove(one)
                left.remove(other)


def _add_to_nearest(one: Free, groups: list[list[Free]], size: int) -> bool:
    with_room = [group for group in groups if len(group) < size]
    if with_room:
        min(with_room, key=lambda group: abs(group[0].score - one.score)).append(one)
    return bool(with_room)


def _are_new(one: Free, group: list[Free]) -> bool:
    return not any(other.id in one.last_rivals or one.id in other.last_rivals for other in group)

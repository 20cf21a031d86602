"""Park the smallest disks on a spare tower, move the rest without it, and bring the parked ones back."""

from functools import cache

from .plan import Plan, single


@cache
def frame_stewart_split(disks: int, towers: int) -> tuple[int, int]:
    """The number of moves, and how many disks to park.

    >>> frame_stewart_split(10, 4)
    (49, 6)
    """
    if disks <= 1:
        return disks, 0
    if towers == 3:
        return 2**disks - 1, disks - 1
    if disks < towers:
        return 2 * disks - 1, 1
    return min(
        (
            2 * frame_stewart_split(parked, towers)[0] + frame_stewart_split(disks - parked, towers - 1)[0],
            parked,
        )
        for parked in range(1, disks)
    )


def frame_stewart(disks: int, towers: int) -> Plan:
    @cache
    def transfer(count: int, source: int, target: int, free: frozenset[int]) -> Plan:
        if count == 1:
            return single(source, target)
        parked = frame_stewart_split(count, len(free))[1]
        spare = min(free - {source, target})
        return Plan.join(
            transfer(parked, source, spare, free),
            transfer(count - parked, source, target, free - {spare}),
            transfer(parked, spare, target, free),
        )

    return transfer(disks, 1, towers, frozenset(range(1, towers + 1)))


def three_leaf_star(disks: int, star: int) -> Plan:
    """Tower 1 to tower 4, where every move touches `star`. With a leaf taken, the rest is a line of three."""
    leaves = {1, 2, 3, 4} - {star}

    @cache
    def along_line(count: int, source: int, target: int) -> Plan:
        if count == 0:
            return Plan()
        out, back = along_line(count - 1, source, target), along_line(count - 1, target, source)
        return Plan.join(out, single(source, star), back, single(star, target), out)

    @cache
    def split(count: int) -> tuple[int, int]:
        return min(((2 * split(k)[0] + 3 ** (count - k) - 1, k) for k in range(count)), default=(0, 0))

    @cache
    def transfer(count: int, source: int, target: int) -> Plan:
        if count == 0:
            return Plan()
        parked = split(count)[1]
        (spare,) = leaves - {source, target}
        rest = along_line(count - parked, source, target)
        return Plan.join(transfer(parked, source, spare), rest, transfer(parked, spare, target))

    return transfer(disks, 1, 4)

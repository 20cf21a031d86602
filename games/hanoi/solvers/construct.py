"""Solutions beyond the reach of search: the planner, run under ever freer schemes."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import permutations, product

from ..config import MAX_DISKS, Settings
from ..positions import stacked_on
from ..rules import Disk, disordered_height, is_ordered
from ..setup import Setup
from .budget import Meter, OverBudget
from .plan import Plan, single
from .planner import Planner
from .stations import Scheme

_TRIAL_DISKS = 5
_IMPROVING_STEPS = 40_000_000  # What a freer scheme may spend, once there is a plan to fall back on.


def construct(puzzle: Setup, meter: Meter, improve: bool = True) -> Plan | None:
    """The shortest plan found before the meter runs out, or without `improve` the first."""
    if not is_ordered(puzzle.goal):
        return None
    if not is_ordered(puzzle.start):
        with suppress(OverBudget):
            return _sort_first(puzzle, meter) if is_always_solvable(puzzle) else None
        return None
    best = None
    with suppress(OverBudget):
        for scheme in _schemes(puzzle, meter):
            plan = Planner(puzzle, scheme, meter.portion(steps=_IMPROVING_STEPS) if best else meter).plan()
            if plan and (best is None or plan.length < best.length):
                best = plan
            if best and not improve:
                break
    return best


def is_always_solvable(puzzle: Setup) -> bool:
    """With no shade rule and no lanes, a disk can go anywhere once the smaller ones are out of its way."""
    s = puzzle.settings
    is_in_reach = s.stacks == 1 or (s.antwerp and s.stacks <= 3 and s.disks * s.stacks <= MAX_DISKS)
    return is_in_reach and not puzzle.rules.shade_depth and is_ordered(puzzle.goal)


def _schemes(puzzle: Setup, meter: Meter) -> Iterator[Scheme]:
    settings = puzzle.settings
    last = None
    for width in range(3, settings.towers + 1):
        scheme = Scheme(_towers_for(puzzle, width), parks=width - 3)
        if settings.stacks > 1 and settings.equal_sizes:
            if not settings.antwerp:
                yield scheme
            scheme = replace(scheme, weave=last.weave if last else _best_weave(puzzle, scheme, meter))
        yield scheme
        last = scheme


def _towers_for(puzzle: Setup, width: int) -> frozenset[int]:
    """The towers in use or needed, and spare ones until each lane has `width`."""
    settings = puzzle.settings
    if settings.restriction in ("linear", "clockwise", "counterclockwise"):
        return frozenset(range(1, settings.tower_count + 1))
    towers = {number for position in (puzzle.start, puzzle.goal) for number, t in enumerate(position, 1) if t}
    for lane in puzzle.rules.lanes:
        stars = [tower for tower in lane if tower in settings.stars]
        towers.update(stars[:1])
        spare = [tower for tower in dict.fromkeys((*stars, *lane)) if tower not in towers]
        towers.update(spare[: max(0, width - len(towers.intersection(lane)))])
    return frozenset(towers)


def _best_weave(puzzle: Setup, scheme: Scheme, meter: Meter) -> tuple[tuple[int, ...], ...]:
    """Try each way of interleaving the stacks on a small copy of the puzzle."""
    settings = puzzle.settings
    orders = list(permutations(range(1, settings.stacks + 1)))
    if not (settings.antwerp and settings.stacks <= 3 and puzzle.has_usual_start):
        return (orders[0],)
    # The copy keeps the parity of the size, on which the best order depends.
    disks = min(puzzle.disks, _TRIAL_DISKS + (puzzle.disks - _TRIAL_DISKS) % 2)
    fewer = replace(settings, disks=disks)
    small = Setup(fewer, stacked_on(fewer, puzzle.rules.starts), stacked_on(fewer, puzzle.rules.ends))
    trial = meter.portion(steps=_IMPROVING_STEPS)
    lengths = {}
    with suppress(OverBudget):
        for weave in product(orders, repeat=2):
            if weave[0][0] < weave[0][-1] and (
                plan := Planner(small, replace(scheme, weave=weave), trial).plan()
            ):
                lengths[weave] = plan.length
    return min(lengths, key=lengths.__getitem__, default=(orders[0],))


def _sort_first(puzzle: Setup, meter: Meter) -> Plan | None:
    """Take a disordered start apart, then solve the ordered position that is left.

    Of the disks on top of disordered piles, the smallest can always be freed: every smaller disk in
    reach gathers on a third tower, and nothing smaller lies in their way.
    """
    towers = [list(tower) for tower in puzzle.start]
    stuck = [disordered_height(tower) for tower in towers]
    parts = []
    while any(stuck):
        size, source = min(
            (tower[h - 1].size, n) for n, (tower, h) in enumerate(zip(towers, stuck, strict=True), 1) if h
        )
        target = min(to for start, to in puzzle.rules.routes[0] if start == source)
        spare = min({1, 2, 3} - {source, target})
        small = [
            [disk for disk in tower[h:] if disk.size <= size] for tower, h in zip(towers, stuck, strict=True)
        ]
        pile = sorted((disk for disks in small for disk in disks), key=lambda disk: -disk.size)
        if pile:
            if (gathering := _gather(puzzle, small, pile, spare, meter)) is None:
                return None
            parts.append(gathering)
        towers = [tower[: len(tower) - len(disks)] for tower, disks in zip(towers, small, strict=True)]
        towers[spare - 1] += pile
        towers[target - 1].append(towers[source - 1].pop())
        parts.append(single(source, target))
        stuck = [disordered_height(tower) for tower in towers]
    rest = construct(puzzle.starting_from(towers), meter)
    return rest and Plan.join(*parts, rest)


def _gather(
    puzzle: Setup, towers: list[list[Disk]], pile: list[Disk], spare: int, meter: Meter
) -> Plan | None:
    """As a one-stack puzzle of its own, in which a disk's size is its place in the pile."""
    s, renamed = puzzle.settings, {disk: Disk(len(pile) - height, 1, 1) for height, disk in enumerate(pile)}
    start = tuple(tuple(renamed[disk] for disk in tower) for tower in towers)
    goal = tuple(tuple(renamed.values()) if number == spare else () for number in range(1, len(towers) + 1))
    settings = Settings(len(pile), s.towers, restriction=s.restriction, stars=s.stars)
    return construct(Setup(settings, start, goal), meter, improve=False)

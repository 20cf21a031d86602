"""Different starts of one random puzzle that all have the same proven par."""

from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from .config import PuzzleError
from .deal import deal
from .positions import write_position
from .rules import Disk, Position, is_ordered
from .setup import Setup
from .solvers import solve_at_once
from .solvers.budget import Meter, OverBudget
from .solvers.search import search, sweep_from_goal

_TABLE_STEPS = 3_000_000
_SAMPLING_SECONDS = 3
_MOST_REPEATS = 200


class EqualStarts(NamedTuple):
    par: int
    starts: list[list[list[Any]]]  # Each as a config's `start`.


def equal_starts(puzzle: Setup, most: int, seed: int | None = None) -> EqualStarts:
    """Up to `most`, in a random order. The par is the one that the most starts share.

    >>> from games.hanoi import Puzzle
    >>> found = equal_starts(Puzzle.undealt({"disks": 4, "random": True}), 100)
    >>> found.par, len(found.starts)
    (15, 14)
    """
    chance = Random(seed)
    par, positions = (
        _farthest_on_three_towers(puzzle, most, chance)
        or _largest_ring(puzzle, most, chance)
        or _sampled(puzzle, most, chance)
    )
    # A whole stack has a solution that many know by heart.
    positions = {each for each in positions if not _is_one_pile(each, puzzle)} or positions
    chosen = chance.sample(sorted(positions), min(most, len(positions)))
    return EqualStarts(par, [write_position(puzzle.settings, position) for position in chosen])


def _is_one_pile(position: Position, puzzle: Setup) -> bool:
    return position == puzzle.start or (is_ordered(position) and sum(map(bool, position)) == 1)


def _farthest_on_three_towers(puzzle: Setup, most: int, chance: Random) -> tuple[int, set[Position]] | None:
    """2^n starts are 2^n − 1 moves away: those where no disk lies where the larger ones need it."""
    rules, settings = puzzle.rules, puzzle.settings
    if settings.shuffle or not (rules.is_unrestricted and rules.tower_count == 3 and puzzle.has_usual_goal):
        return None
    positions: set[Position] = set()
    while len(positions) < min(most + 2, 2**puzzle.disks):
        towers: list[list[Disk]] = [[], [], []]
        needed_on = rules.ends[0]
        for size in range(puzzle.disks, 0, -1):
            tower = chance.choice([number for number in (1, 2, 3) if number != needed_on])
            towers[tower - 1].append(Disk(size, 1, settings.starting_shade(size)))
            needed_on = 6 - needed_on - tower
        positions.add(tuple(map(tuple, towers)))
    return 2**puzzle.disks - 1, positions


def _largest_ring(puzzle: Setup, most: int, chance: Random) -> tuple[int, set[Position]] | None:
    """By a search back from the goal, where the positions are few enough."""
    if puzzle.settings.shuffle or not is_ordered(puzzle.goal):
        return None
    if (sweep := sweep_from_goal(puzzle, _TABLE_STEPS)) is None:
        return None
    par = max(range(1, len(sweep.rings)), key=lambda n: (len(sweep.rings[n]), n), default=0)
    states = sweep.rings[par].tolist() if par else []
    chosen = chance.sample(states, min(most + 2, len(states)))
    return (par, {sweep.space.unpack(state) for state in chosen}) if chosen else None


def _sampled(puzzle: Setup, most: int, chance: Random) -> tuple[int, set[Position]]:
    """Deal again and again, and prove each deal's par."""
    by_par: dict[int, set[Position]] = {}
    seen: set[Position] = set()
    meter, repeats = Meter(_SAMPLING_SECONDS), 0
    with suppress(OverBudget):
        while repeats < _MOST_REPEATS and all(len(alike) < most for alike in by_par.values()):
            meter.spend(0)
            dealt = deal(puzzle, chance.getrandbits(64))
            repeats = repeats + 1 if dealt.start in seen else 0
            seen.add(dealt.start)
            if not repeats and (par := _proven_par(dealt, meter)):
                by_par.setdefault(par, set()).add(dealt.start)
    if not by_par:
        message = "This puzzle is too large to prove that its starts have equal pars. Use fewer `disks`."
        raise PuzzleError(message, ("disks",))
    return max(by_par.items(), key=lambda alike: (len(alike[1]), alike[0]))


def _proven_par(dealt: Setup, meter: Meter) -> int | None:
    known = solve_at_once(dealt)
    if known and known.proven:
        return known.par
    plan = search(dealt, meter.portion())
    return plan.length if plan else None

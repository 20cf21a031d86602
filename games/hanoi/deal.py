"""Random and shuffled starts, never solved and never unsolvable."""

import secrets
from random import Random
from typing import TypeVar

from .config import PuzzleError
from .rules import Disk, is_ordered
from .setup import Setup
from .solvers import shows_solvable
from .solvers.budget import Meter, OverBudget

P = TypeVar("P", bound=Setup)

# Counted in steps, not seconds, so that a seed deals the same start on any machine.
DEAL_STEPS = 6_000_000
MAX_CANDIDATES = 400


def deal(puzzle: P, seed: int | str | None = None) -> P:
    """The puzzle with an explicit start. One that needs no deal comes back as it is."""
    if not puzzle.needs_deal:
        return puzzle
    seeds = (seed, puzzle.settings.seed, secrets.token_hex(16))
    chance = Random(str(next(value for value in seeds if value is not None)))
    meter = Meter(steps=DEAL_STEPS)
    tried = set()
    try:
        for attempt in range(MAX_CANDIDATES):
            towers = _candidate(puzzle, chance)
            if towers is None or puzzle.is_solved(towers):
                continue
            dealt = puzzle.starting_from(towers)
            # Some puzzles are too small to look any different, so in the end a dull deal will do.
            is_dull = dealt.has_usual_start or (puzzle.settings.shuffle and is_ordered(towers))
            if dealt.start in tried or (is_dull and attempt < MAX_CANDIDATES * 3 // 4):
                continue
            tried.add(dealt.start)
            if shows_solvable(dealt, meter):
                return dealt
    except OverBudget:
        pass
    raise no_start_found(puzzle)


def no_start_found(puzzle: Setup) -> PuzzleError:
    keys = tuple(key for key in ("random", "shuffle") if getattr(puzzle.settings, key))
    message = f"No solvable start was found within the budget. Use fewer `disks`, or turn off `{keys[-1]}`."
    return PuzzleError(message, keys, dict.fromkeys(keys))


def _candidate(puzzle: Setup, chance: Random) -> list[list[Disk]] | None:
    settings, rules = puzzle.settings, puzzle.rules
    towers: list[list[Disk]] = [[] for _ in puzzle.start]
    if settings.random:
        for size in range(settings.disks, 0, -1):
            for stack in chance.sample(range(1, settings.stacks + 1), settings.stacks):
                shades = range(1, settings.shades + 1) if settings.change else [settings.starting_shade(size)]
                places = [
                    (tower, disk)
                    for disk in (Disk(size, stack, shade) for shade in shades)
                    for tower in rules.lanes[stack - 1]
                    if rules.resting_fault(disk, towers[tower - 1]) is None
                ]
                if not places:
                    return None
                tower, disk = chance.choice(places)
                towers[tower - 1].append(disk)
    else:
        towers = [list(tower) for tower in puzzle.start]
    if settings.shuffle:
        for disks in towers:
            chance.shuffle(disks)
    return towers

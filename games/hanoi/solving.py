"""Solving a puzzle as it was given."""

from collections.abc import Callable

from .puzzle import Puzzle
from .solvers import Budget, Solution, solve_dealt


def solve(
    puzzle: Puzzle, budget: Budget | None = None, progress: Callable[[int], None] | None = None
) -> Solution:
    """The best solution found within the budget. `progress` hears how many steps have been taken."""
    return solve_dealt(puzzle.as_seeded(), budget or Budget(), progress)

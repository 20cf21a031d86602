"""The Tower of Hanoi engine: rules, par and move logs, with no server in it.

>>> puzzle = Puzzle.from_config({"disks": 2})
>>> list(solve(puzzle).moves())
[(1, 2), (1, 3), (2, 3)]
>>> verify(puzzle, "A->B, A->C, B->C").status
'solved'
"""

from .board import Board, IllegalMove
from .config import PuzzleError
from .deal import deal
from .puzzle import Puzzle
from .solvers import Budget, Solution, solve_at_once
from .solving import solve
from .verdict import Verdict, verify, verify_moves

__all__ = [
    "Board",
    "Budget",
    "IllegalMove",
    "Puzzle",
    "PuzzleError",
    "Solution",
    "Verdict",
    "deal",
    "solve",
    "solve_at_once",
    "verify",
    "verify_moves",
]

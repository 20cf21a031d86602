"""Checking the solver against one row of tests/cases/par.jsonl."""

from itertools import islice
from typing import Any

from games.hanoi import Budget, Puzzle, solve, verify_moves
from games.hanoi.moves import MAX_MOVES, pack_moves


def fault_in(row: dict[str, Any]) -> str | None:
    puzzle = Puzzle.from_config(row["config"])
    # Where nothing can be proved, the solver uses all the time that it is given.
    solution = solve(puzzle, Budget(seconds=2) if "at_most" in row else Budget())
    if row.get("unsolvable"):
        return None if (solution.status, solution.proven) == ("unsolvable", True) else solution.status
    if solution.par is None:
        return solution.status
    if "optimum" in row and (solution.par, solution.proven) != (row["optimum"], True):
        return f"{solution.par} ({solution.basis}), not {row['optimum']} (proven)"
    if solution.par > row.get("at_most", solution.par):
        return f"{solution.par}, over {row['at_most']}"
    fits = solution.par <= MAX_MOVES
    verdict = verify_moves(puzzle, pack_moves(islice(solution.moves(), None if fits else 100_000)))
    expected = ("solved", solution.par) if fits else ("unfinished", 100_000)
    return None if (verdict.status, verdict.moves) == expected else verdict.message

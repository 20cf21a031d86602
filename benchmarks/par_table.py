"""Check every row of the par table: `python -m benchmarks.par_table [FILE]`."""

import json
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from pathlib import Path
from typing import Any

from games.hanoi import Puzzle, solve, verify_moves
from games.hanoi.moves import MAX_MOVES, pack_moves

TABLE = Path(__file__).parent.parent / "tests" / "cases" / "par.jsonl"


def fault_in(row: dict[str, Any]) -> str | None:
    puzzle = Puzzle.from_config(row["config"])
    solution = solve(puzzle)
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


def timed(row: dict[str, Any]) -> tuple[str | None, float]:
    began = time.perf_counter()
    return fault_in(row), time.perf_counter() - began


def main() -> int:
    rows = [
        json.loads(line) for line in Path(sys.argv[1] if sys.argv[1:] else TABLE).read_text().splitlines()
    ]
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(timed, rows))
    for row, (fault, seconds) in zip(rows, results, strict=True):
        if fault or seconds > 10:
            print(f"{json.dumps(row['config'])}: {fault or 'holds'} ({seconds:.0f} s)")
    held = sum(fault is None for fault, _ in results)
    print(f"{held} of {len(rows)} rows hold, in {sum(seconds for _, seconds in results):.0f} s of work")
    return held < len(rows)


if __name__ == "__main__":
    sys.exit(main())

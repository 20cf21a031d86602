"""The solver against published lengths: `python -m benchmarks.published [RESTRICTION...]`.

Each row gets the default budget, in a new process. A search stops early once it has equalled a published optimum.
"""

import json
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from games.hanoi import Puzzle, solve, verify_moves
from games.hanoi.moves import pack_moves

TABLE = Path(__file__).parent.parent / "tests" / "cases" / "published.jsonl"
# Up to so many disks, the most that par may be over.
_LINE_TARGETS, _RING_TARGETS = {15: 0.02, 17: 0.1}, {16: 0.0, 21: 0.01}


def solved(config: dict[str, Any]) -> tuple[int, float, int]:
    """Its moves, seconds and peak megabytes."""
    puzzle, began = Puzzle.from_config(config), time.perf_counter()
    solution = solve(puzzle)
    seconds, peak = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    verdict = verify_moves(puzzle, pack_moves(solution.moves()))
    if verdict.status != "solved" or verdict.moves is None:
        raise ValueError(f"{config}: {verdict.message}")
    return verdict.moves, seconds, peak


def main(*restrictions: str) -> int:
    rows = [json.loads(line) for line in TABLE.read_text().splitlines()]
    rows = [row for row in rows if not restrictions or row["config"]["restriction"] in restrictions]
    misses = 0
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for row, (moves, seconds, peak) in zip(
            rows, pool.map(solved, [row["config"] for row in rows]), strict=True
        ):
            restriction, disks = row["config"]["restriction"], row["config"]["disks"]
            published = row.get("optimum") or row["best_published"]
            targets = _LINE_TARGETS if restriction == "linear" else _RING_TARGETS
            target, over = (
                next((most for size, most in targets.items() if disks <= size), None),
                moves / published - 1,
            )
            is_missed = target is not None and over > target
            misses += is_missed
            cost = f"{seconds:.0f} s, {peak} MB{' MISSED' * is_missed}"
            print(f"{restriction} {disks}: {moves:,} for {published:,} ({over:+.2%}), {cost}", flush=True)
    return misses


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

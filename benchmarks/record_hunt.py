"""Make the Record hunt's starting solutions: `python -m benchmarks.record_hunt [WIDTH [LADDER...]]`.

One corridor to a ladder's largest size passes every smaller one. A stored solution is replaced only by a shorter one.
"""

import sys
from collections import defaultdict

from games.hanoi import Puzzle
from games.hanoi.solvers.budget import Meter
from games.hanoi.solvers.corridor import Corridor
from games.puzzles import shipped

_MEMORY_MB = 3000


def main(width: str = "4000", *chosen: str) -> None:
    ladders: dict[str, dict[int, tuple[str, Puzzle]]] = defaultdict(dict)
    for slug, puzzle in shipped.hunted().items():
        ladders[slug.rpartition("-")[0]][puzzle.disks] = slug, puzzle
    for name in chosen or ladders:
        sizes = ladders[name]
        corridor = Corridor(sizes[max(sizes)][1], float(width), Meter(memory_mb=_MEMORY_MB))
        for disks, plan in enumerate(corridor.plans(), 1):
            is_kept = disks in sizes and shipped.keep(*sizes[disks], plan.packed)
            print(f"{name}, {disks} disks: {plan.length:,}{' (kept)' * is_kept}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])

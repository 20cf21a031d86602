"""Make the Record hunt's starting solutions: `python -m benchmarks.record_hunt [LADDER or SLUG...]`.

A ladder gets one wide corridor, which passes each of its sizes. A single puzzle gets the server's own search, whose many
narrower corridors sometimes do better. With no names, both are done for all. Only a shorter solution is kept.
"""

import sys
from collections import defaultdict

from games.hanoi import Puzzle, solve
from games.hanoi.moves import pack_moves
from games.hanoi.solvers.budget import Meter
from games.hanoi.solvers.corridor import Corridor
from games.puzzles import shipped

_WIDTH, _MEMORY_MB = 4000, 3000


def _offer(slug: str, puzzle: Puzzle, packed: bytes) -> None:
    print(f"{slug}: {len(packed) // 2:,}{' (kept)' * shipped.keep(slug, puzzle, packed)}", flush=True)


def main(*names: str) -> None:
    hunted = shipped.hunted()
    ladders: dict[str, dict[int, str]] = defaultdict(dict)
    for slug, puzzle in hunted.items():
        ladders[slug.rpartition("-")[0]][puzzle.disks] = slug
    for name in names or [*ladders, *hunted]:
        if name in hunted:
            _offer(name, hunted[name], pack_moves(solve(hunted[name]).moves()))
            continue
        slugs = ladders[name]
        corridor = Corridor(hunted[slugs[max(slugs)]], _WIDTH, Meter(memory_mb=_MEMORY_MB))
        for disks, plan in enumerate(corridor.plans(), 1):
            if disks in slugs:
                _offer(slugs[disks], hunted[slugs[disks]], plan.packed)


if __name__ == "__main__":
    main(*sys.argv[1:])

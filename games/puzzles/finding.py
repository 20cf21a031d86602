"""Finding a par. Workers run this, so nothing here may need Django."""

import json
import resource
import time
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from games.hanoi import Budget, Puzzle, Solution, solve
from games.hanoi.solvers import solve_briefly


class FoundPar(NamedTuple):
    """A solution in the form that is stored."""

    status: str
    par: int | None
    proven: bool
    method: str
    plan: bytes = b""
    seconds: float = 0

    @classmethod
    def of(cls, solution: Solution, seconds: float = 0) -> "FoundPar":
        plan = zlib.compress(json.dumps(solution.plan.to_json()).encode()) if solution.plan else b""
        return cls(solution.status, solution.par, solution.proven, solution.method, plan, seconds)

    def as_fields(self) -> dict[str, Any]:
        par_text = "" if self.par is None else str(self.par)
        return {
            "status": self.status,
            "par_text": par_text,
            "proven": self.proven,
            "method": self.method,
            "plan": self.plan,
        }


@cache
def _cap_memory(megabytes: int) -> None:
    """The solvers keep to their budget by estimate. On Linux the kernel holds them to it too."""
    with suppress(OSError, ValueError):
        in_use = int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_DATA, (in_use + megabytes * 2**20, resource.RLIM_INFINITY))


def find_par(puzzle: Puzzle, budget: Budget | None) -> FoundPar:
    """Without a budget, only a brief look."""
    began = time.process_time()
    if budget:
        _cap_memory(budget.memory_mb)
    try:
        solution = solve(puzzle, budget) if budget else solve_briefly(puzzle)
    except MemoryError:
        solution = Solution("unknown", "nothing found within the budget")
    return FoundPar.of(solution, time.process_time() - began)

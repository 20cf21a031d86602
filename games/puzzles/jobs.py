"""What worker processes run. Nothing here may need Django."""

import json
import resource
import time
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from games.hanoi import Budget, Puzzle, Solution, Verdict, solve, verify
from games.hanoi.analysis import Analysis, analyse
from games.hanoi.moves import unpack_moves
from games.hanoi.solvers import solve_briefly


class Found(NamedTuple):
    """A solution in the form that is stored."""

    status: str
    par: int | None
    proven: bool
    method: str
    plan: bytes = b""
    seconds: float = 0

    @classmethod
    def of(cls, solution: Solution, seconds: float = 0) -> "Found":
        plan = zlib.compress(json.dumps(solution.plan.to_json()).encode()) if solution.plan else b""
        return cls(solution.status, solution.par, solution.proven, solution.method, plan, seconds)


@cache
def _cap_memory(megabytes: int) -> None:
    """The solvers keep to their budget by estimate. On Linux the kernel holds them to it too."""
    with suppress(OSError, ValueError):
        in_use = int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_DATA, (in_use + megabytes * 2**20, resource.RLIM_INFINITY))


def find_par(puzzle: Puzzle, budget: Budget | None) -> Found:
    """Without a budget, only a brief look."""
    began = time.process_time()
    if budget:
        _cap_memory(budget.memory_mb)
    try:
        solution = solve(puzzle, budget) if budget else solve_briefly(puzzle)
    except MemoryError:
        solution = Solution("unknown", "nothing found within the budget")
    return Found.of(solution, time.process_time() - began)


def judge(
    puzzle: Puzzle, log: bytes | Path, is_json: bool, tower_base: int | None, disk_base: int | None
) -> Verdict:
    """With `is_json` the log may be wrapped as {"log": …} or {"moves": […]}, beside the two bases."""
    data: bytes | str = log.read_bytes() if isinstance(log, Path) else log
    if is_json and isinstance(data, bytes) and (len(data) < 2**20 or b'"log"' in data):
        with suppress(ValueError, RecursionError):
            wrapper = json.loads(data)
            inner = wrapper.get("log", wrapper.get("moves")) if isinstance(wrapper, dict) else wrapper
            if isinstance(inner, str) or (isinstance(inner, list) and inner is not wrapper):
                data = inner if isinstance(inner, str) else json.dumps(inner)
            if isinstance(wrapper, dict):
                given = {"tower_base": tower_base, "disk_base": disk_base} | wrapper
                tower_base, disk_base = given["tower_base"], given["disk_base"]
    if tower_base not in (None, 0, 1) or disk_base not in (None, 0, 1):
        return Verdict("unreadable", "`tower_base` and `disk_base` are 0 or 1.")
    bases = [None if base is None else int(base) for base in (tower_base, disk_base)]
    return verify(puzzle, data, tower_base=bases[0], disk_base=bases[1])


def puzzle_in(body: bytes) -> Any:
    """What a JSON body gives as its puzzle, or None."""
    with suppress(ValueError, RecursionError, AttributeError):
        wrapper = json.loads(body)
        return wrapper.get("puzzle", wrapper.get("config"))
    return None


def analyse_packed(puzzle: Puzzle, packed: bytes) -> Analysis | None:
    return analyse(puzzle, unpack_moves(packed))

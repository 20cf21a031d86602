"""Finding a par. Workers run this, so nothing here may need Django."""

import json
import zlib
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

    @classmethod
    def of(cls, solution: Solution) -> "FoundPar":
        plan = zlib.compress(json.dumps(solution.plan.to_json()).encode()) if solution.plan else b""
        return cls(solution.status, solution.par, solution.proven, solution.method, plan)

    def as_fields(self) -> dict[str, Any]:
        par_text = "" if self.par is None else str(self.par)
        return {
            "status": self.status,
            "par_text": par_text,
            "proven": self.proven,
            "method": self.method,
            "plan": self.plan,
        }


NOTHING_FOUND = FoundPar("unknown", None, False, "nothing found within the budget")


def find_par(puzzle: Puzzle, budget: Budget | None) -> FoundPar:
    """Without a budget, only a brief look."""
    return FoundPar.of(solve(puzzle, budget) if budget else solve_briefly(puzzle))

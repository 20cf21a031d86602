"""What a solver returns."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from ..moves import Move
from .plan import Plan


@dataclass(frozen=True)
class Solution:
    status: Literal["solved", "unsolvable", "unknown"]
    method: str
    proven: bool = False
    plan: Plan | None = field(default=None, repr=False)

    @property
    def par(self) -> int | None:
        return self.plan.length if self.plan else None

    @property
    def basis(self) -> str:
        """What par rests on: proven, best known, unsolvable or unknown."""
        if self.status == "solved":
            return "proven" if self.proven else "best known"
        return self.status

    def moves(self, skip: int = 0) -> Iterator[Move]:
        return self.plan.stream(skip) if self.plan else iter(())

    def to_json(self) -> dict[str, Any]:
        return {
            "status": self.status,
            "par": self.par,
            "par_text": None if self.par is None else str(self.par),
            "proven": self.proven,
            "method": self.method,
        }

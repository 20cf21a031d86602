"""Limits on a solver's work."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Budget:
    seconds: float = 60
    memory_mb: int = 1000


class OverBudget(Exception):
    pass


class Meter:
    """Counts work against a clock and a number of steps. A step costs about as much as one position."""

    def __init__(
        self,
        seconds: float = math.inf,
        steps: float = math.inf,
        memory_mb: int = Budget.memory_mb,
        progress: Callable[[int], None] | None = None,
    ) -> None:
        self.deadline = time.monotonic() + seconds
        self.steps = steps
        self.memory = memory_mb * 2**20
        self.progress = progress
        self.spent = 0
        self.positions = 0  # Those that a search has expanded.
        self._parent: Meter | None = None

    @property
    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()

    def portion(self, share: float = 1, steps: float = math.inf) -> "Meter":
        """A meter for one part of the work, with a share of the time left. Its steps count here too."""
        part = Meter(self.seconds_left * share, steps, self.memory // 2**20)
        part._parent = self
        return part

    def spend(self, steps: int) -> None:
        self.spent += steps
        if self._parent:
            self._parent.spend(steps)
        if self.progress:
            self.progress(self.spent)
        if self.spent > self.steps or time.monotonic() > self.deadline:
            raise OverBudget

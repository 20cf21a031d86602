"""Rules, a start and a goal: all that the solvers and the dealer need to know of a puzzle."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from .config import PuzzleError, Settings
from .positions import stacked_on
from .rules import Position, Rules, Towers, compile_rules


@dataclass(frozen=True)
class Setup:
    settings: Settings
    start: Position
    goal: Position  # Its shades mean nothing: only `top_shade` asks for one.

    @cached_property
    def rules(self) -> Rules:
        return compile_rules(self.settings)

    @property
    def disks(self) -> int:
        return self.settings.disks

    @property
    def needs_deal(self) -> bool:
        return self.settings.random or self.settings.shuffle

    @cached_property
    def has_usual_start(self) -> bool:
        return self.start == stacked_on(self.settings, self.rules.starts)

    @cached_property
    def has_usual_goal(self) -> bool:
        return self.goal == stacked_on(self.settings, self.rules.ends)

    def require_dealt(self) -> None:
        if self.needs_deal:
            message = "This puzzle is not dealt yet. With `random` or `shuffle`, give a `seed` or the dealt `start`."
            raise PuzzleError(message, ("seed", "start"))

    def starting_from(self, position: Towers) -> Self:
        settings = replace(self.settings, random=False, shuffle=False, seed=None)
        return replace(self, settings=settings, start=tuple(map(tuple, position)))

    def is_solved(self, towers: Towers) -> bool:
        if list(map(len, towers)) != list(map(len, self.goal)):
            return False
        top_shade = self.settings.top_shade
        return all(
            all(disk[:2] == wanted[:2] for disk, wanted in zip(tower, goal, strict=True))
            and not (tower and top_shade and tower[-1].shade != top_shade)
            for tower, goal in zip(towers, self.goal, strict=True)
        )

"""A checked, immutable puzzle."""

import hashlib
import json
from dataclasses import dataclass, replace
from functools import cached_property

from .config import Config, PuzzleError, Settings, read_settings
from .positions import read_position, stacked_on, write_position
from .rules import Position, Rules, Towers, compile_rules
from .urls import config_from_url, query_of


@dataclass(frozen=True)
class Puzzle:
    """Equal puzzles compare equal, however their configs were spelt.

    >>> Puzzle.from_config({"disks": 3, "towers": 3, "start": [[3, 2, 1], [], []]}).to_config()
    {'disks': 3}
    """

    settings: Settings
    start: Position
    goal: Position  # Its shades mean nothing: only `top_shade` asks for one.

    @classmethod
    def from_config(cls, config: object) -> "Puzzle":
        """Check a config. A `random` or `shuffle` one with a `seed` is dealt here."""
        from .deal import deal

        puzzle = cls.undealt(config)
        return deal(puzzle) if puzzle.settings.seed is not None else puzzle

    @classmethod
    def from_url(cls, url: str) -> "Puzzle":
        """Read a share URL, its query alone, or a URL of the 2011 demonstration page."""
        return cls.from_config(config_from_url(url))

    @classmethod
    def undealt(cls, config: object) -> "Puzzle":
        """Check a config and never deal it, for callers that can't wait."""
        settings = read_settings(config)
        assert hasattr(config, "get")
        rules = compile_rules(settings)
        start, goal = config.get("start"), config.get("goal")
        if start is not None or not (settings.random or settings.shuffle):
            settings = replace(settings, random=False, shuffle=False, seed=None)
        puzzle = cls(
            settings,
            stacked_on(settings, rules.starts) if start is None else read_position(settings, "start", start),
            stacked_on(settings, rules.ends) if goal is None else read_position(settings, "goal", goal),
        )
        if not puzzle.needs_deal and puzzle.is_solved(puzzle.start):
            message = "The puzzle starts solved. Change `start` or `goal`."
            raise PuzzleError(message, ("start", "goal"), {"start": None, "goal": None})
        return puzzle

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

    @property
    def key(self) -> str:
        """A digest that equal puzzles share."""
        return hashlib.sha256(json.dumps(self.to_config(), sort_keys=True).encode()).hexdigest()

    def require_dealt(self) -> None:
        if self.needs_deal:
            message = "This puzzle is not dealt yet. With `random` or `shuffle`, give a `seed` or the dealt `start`."
            raise PuzzleError(message, ("seed", "start"))

    def starting_from(self, position: Towers) -> "Puzzle":
        settings = replace(self.settings, random=False, shuffle=False, seed=None)
        return Puzzle(settings, tuple(map(tuple, position)), self.goal)

    def is_solved(self, towers: Towers) -> bool:
        if list(map(len, towers)) != list(map(len, self.goal)):
            return False
        top_shade = self.settings.top_shade
        return all(
            all(disk[:2] == wanted[:2] for disk, wanted in zip(tower, goal, strict=True))
            and not (tower and top_shade and tower[-1].shade != top_shade)
            for tower, goal in zip(towers, self.goal, strict=True)
        )

    def to_config(self) -> Config:
        """The shortest config of this puzzle: defaults are left out."""
        config = self.settings.changed()
        if not self.has_usual_start:
            config["start"] = write_position(self.settings, self.start)
        if not self.has_usual_goal:
            config["goal"] = write_position(self.settings, self.goal)
        return config

    def to_query(self) -> str:
        return query_of(self.to_config())

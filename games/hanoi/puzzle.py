"""A checked, immutable puzzle, and its way to and from a config."""

import hashlib
import json
from dataclasses import replace
from functools import cached_property

from .config import Config, PuzzleError, read_settings
from .deal import deal
from .positions import read_position, stacked_on, write_position
from .rules import compile_rules
from .setup import Setup
from .urls import config_from_url, query_of


class Puzzle(Setup):
    """Equal puzzles compare equal, however their configs were spelt.

    >>> Puzzle.from_config({"disks": 3, "towers": 3, "start": [[3, 2, 1], [], []]}).to_config()
    {'disks': 3}
    """

    @classmethod
    def from_config(cls, config: object) -> "Puzzle":
        """Check a config. A `random` or `shuffle` one with a `seed` is dealt here."""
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
    def key(self) -> str:
        """A digest that equal puzzles share."""
        return hashlib.sha256(json.dumps(self.to_config(), sort_keys=True).encode()).hexdigest()

    def as_seeded(self) -> "Puzzle":
        """With the start that its seed deals. A random puzzle with no seed has no one start, and is refused."""
        if self.settings.seed is None:
            self.require_dealt()
        return deal(self)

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

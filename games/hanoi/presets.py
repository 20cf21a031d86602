"""The variations that have names, from Brandon Evans's demonstration and Fred Lunnon's catalogue."""

from typing import NamedTuple

from .config import Config
from .puzzle import Puzzle


class Preset(NamedTuple):
    name: str
    config: Config  # Every key but `disks`.
    summary: str
    disks: int = 4  # A size that makes a good first game.


_MAGNETIC = {"change": True, "restriction": "no_different_shade"}
_STRIPED = {"alternate": True, "restriction": "no_same_shade"}

PRESETS = {
    "classic": Preset("Classic", {}, "Three towers, one stack.", 5),
    "reves": Preset("Reve's", {"towers": 4}, "A fourth tower opens short cuts.", 6),
    "linear": Preset("Linear", {"restriction": "linear"}, "Disks move only to a neighbouring tower.", 3),
    "cyclic": Preset("Cyclic", {"restriction": "clockwise"}, "Disks travel one way round.", 3),
    "star": Preset("Star", {"towers": 4, "stars": [2]}, "Every move touches the star tower."),
    "antwerp": Preset(
        "Antwerp", {"stacks": 3, "antwerp": True, "equal_sizes": True}, "Three stacks change places.", 2
    ),
    "magnetic": Preset(
        "Magnetic", {"shades": 2, **_MAGNETIC}, "Also called Domino: disks flip as they move.", 3
    ),
    "lundon": Preset(
        "Lundon", {"shades": 3, **_MAGNETIC, "top_shade": 1}, "Disks turn through three shades.", 3
    ),
    "rainbow": Preset("Rainbow", {"shades": 3, **_STRIPED}, "No disk may rest on its own shade."),
    "reversi": Preset(
        "Reversi", {"towers": 4, "shades": 2, "change": True, **_STRIPED}, "Disks flip, and shades alternate."
    ),
    "checkers": Preset(
        "Checkers", {"towers": 4, "shades": 2, **_STRIPED}, "Four towers; shades alternate.", 6
    ),
    "scramble": Preset("Scramble", {"random": True}, "Gather scattered disks.", 5),
}


def name_of(puzzle: Puzzle) -> str:
    """
    >>> name_of(Puzzle.from_config({"disks": 6, "towers": 4}))
    "Reve's, 6 disks"
    """
    config, preset = puzzle.to_config(), preset_of(puzzle)
    name = (
        preset.name
        if preset
        else f"{config['towers']} towers"
        if set(_rules_in(config)) == {"towers"}
        else "Custom"
    )
    if "start" in config or "goal" in config:
        name = "Scramble" if name == "Classic" else f"{name} scramble"
    return f"{name}, {puzzle.disks} disk{'' if puzzle.disks == 1 else 's'}"


def preset_of(puzzle: Puzzle) -> Preset | None:
    """Whose rules it has, whatever its size, start and goal."""
    rules = _rules_in(puzzle.to_config())
    return next((preset for preset in PRESETS.values() if preset.config == rules), None)


def _rules_in(config: Config) -> Config:
    rules = {key: value for key, value in config.items() if key not in ("disks", "start", "goal", "seed")}
    return rules | {"restriction": "clockwise"} if rules.get("restriction") == "counterclockwise" else rules

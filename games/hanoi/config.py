"""A puzzle's settings, and the checks that refuse a bad one."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from difflib import get_close_matches
from typing import Any

Config = dict[str, Any]

MAX_DISKS = 100
MAX_TOWERS = 25
ROUTE_RESTRICTIONS = ("linear", "clockwise", "counterclockwise")
SHADE_RESTRICTIONS = ("no_different_shade", "no_same_shade", "distinct_group")
RESTRICTIONS = ("none", *ROUTE_RESTRICTIONS, *SHADE_RESTRICTIONS)
FLAGS = ("antwerp", "equal_sizes", "alternate", "change", "home", "random", "shuffle")
RANGES = {"disks": (1, MAX_DISKS), "towers": (3, MAX_TOWERS), "stacks": (1, 5), "shades": (1, 3)}


class PuzzleError(ValueError):
    """A refused config. `keys` are at fault; `mend` holds values that cure it, None to drop a key."""

    def __init__(self, message: str, keys: tuple[str, ...] = (), mend: Config | None = None) -> None:
        super().__init__(message)
        self.keys = keys
        self.mend = mend or {}

    def __reduce__(self) -> tuple[Any, ...]:
        return PuzzleError, (str(self), self.keys, self.mend)


@dataclass(frozen=True)
class Settings:
    """Every config key but the two positions."""

    disks: int
    towers: int = 3
    stacks: int = 1
    antwerp: bool = False
    equal_sizes: bool = False
    shades: int = 1
    alternate: bool = False
    change: bool = False
    restriction: str = "none"
    stars: tuple[int, ...] = ()
    top_shade: int | None = None
    home: bool = False
    random: bool = False
    shuffle: bool = False
    seed: int | str | None = None

    @property
    def tower_count(self) -> int:
        return self.towers if self.antwerp or self.stacks == 1 else (self.towers - 1) * self.stacks

    def starting_shade(self, size: int) -> int:
        return (size - 1) % self.shades + 1 if self.alternate else 1

    def changed(self) -> Config:
        """The keys that differ from their defaults."""
        values = ((field, getattr(self, field.name)) for field in fields(self))
        return {f.name: list(v) if f.name == "stars" else v for f, v in values if v != f.default}


KEYS = (*(field.name for field in fields(Settings)), "start", "goal")


def is_whole(value: object) -> bool:
    return isinstance(value, int) and not isinstance(value, bool)


def is_text(value: str) -> bool:
    """JSON can spell half of a character, which can be neither encoded nor stored."""
    return value == value.encode(errors="replace").decode()


def is_storable(value: object) -> bool:
    """Whether it is text that a database can hold. PostgreSQL's has no NUL."""
    return isinstance(value, str) and "\0" not in value and is_text(value)


def shown(value: object) -> str:
    """A value as it may appear in a message, however large it is."""
    if isinstance(value, list | tuple | dict):
        return "an object" if isinstance(value, dict) else "a list"
    if isinstance(value, int) and abs(value) > 10**30:
        return "a huge number"
    text = repr(value)
    return text if len(text) <= 40 else text[:39] + "…"


def read_settings(config: object) -> Settings:
    if not isinstance(config, Mapping):
        raise PuzzleError('A config is a JSON object, such as {"disks": 5}.')
    _check_keys(config)
    _check_values(config)
    values = {key: value for key, value in config.items() if key not in ("start", "goal")}
    settings = Settings(**{**values, "stars": tuple(sorted(config.get("stars", ())))})
    _check_layout(settings)
    _check_shades(settings, has_goal=config.get("goal") is not None)
    return settings


def _check_keys(config: Mapping[Any, Any]) -> None:
    for key in config:
        if key not in KEYS:
            name = str(key)[:40]
            guess = get_close_matches(name, KEYS, n=1)
            advice = f"Did you mean `{guess[0]}`?" if guess else f"Remove it; the keys are {', '.join(KEYS)}."
            raise PuzzleError(f"{name!r} is not a config key. {advice}", (name,), {name: None})
    if "disks" not in config:
        raise PuzzleError(f"`disks` is missing. Set it from 1 to {MAX_DISKS}.", ("disks",), {"disks": 5})


def _check_values(config: Mapping[str, Any]) -> None:
    def refuse(key: str, wanted: str, mend: object = None) -> PuzzleError:
        return PuzzleError(f"`{key}` must be {wanted}, not {shown(config[key])}.", (key,), {key: mend})

    for key, (low, high) in RANGES.items():
        value = config.get(key, low)
        if not is_whole(value) or not low <= value <= high:
            nearest = min(max(value, low), high) if is_whole(value) else low
            raise refuse(key, f"a whole number from {low} to {high}", nearest)
    for key in FLAGS:
        if not isinstance(config.get(key, False), bool):
            raise refuse(key, "true or false")
    if config.get("restriction", "none") not in RESTRICTIONS:
        raise refuse("restriction", f"one of {', '.join(RESTRICTIONS)}")
    stars = config.get("stars", [])
    if not isinstance(stars, list | tuple) or not all(map(is_whole, stars)) or len(set(stars)) < len(stars):
        raise PuzzleError("`stars` must be a list of different tower numbers.", ("stars",), {"stars": None})
    top_shade, shades = config.get("top_shade"), config.get("shades", 1)
    if top_shade is not None and not (is_whole(top_shade) and 1 <= top_shade <= shades):
        raise refuse("top_shade", f"null or a shade from 1 to `shades` ({shades})")
    if not _is_seed(config.get("seed")):
        raise refuse("seed", "a whole number below 2^128, or text of up to 100 characters")


def _is_seed(seed: Any) -> bool:
    if isinstance(seed, str):
        return len(seed) <= 100 and is_text(seed)
    return seed is None or (is_whole(seed) and abs(seed) < 2**128)


def _check_layout(s: Settings) -> None:
    if s.tower_count > MAX_TOWERS:
        most = MAX_TOWERS // s.stacks + 1
        message = (
            f"`towers` {s.towers} and `stacks` {s.stacks} put {s.tower_count} towers on the board, "
            f"and the most is {MAX_TOWERS}. Lower `towers` to {most}."
        )
        raise PuzzleError(message, ("towers", "stacks"), {"towers": most})
    if s.antwerp and s.stacks == 1:
        message = "`antwerp` shares the towers between stacks. Set `stacks` to 2 or more."
        raise PuzzleError(message, ("antwerp", "stacks"), {"stacks": 2, "equal_sizes": True})
    if s.antwerp and not s.equal_sizes:
        message = "`antwerp` needs disks of one size to share a tower. Turn on `equal_sizes`."
        raise PuzzleError(message, ("antwerp", "equal_sizes"), {"equal_sizes": True})
    if s.antwerp and s.stacks > s.towers:
        message = f"`antwerp` needs a tower for each of its `stacks`. Raise `towers` to {s.stacks}."
        raise PuzzleError(message, ("antwerp", "stacks", "towers"), {"towers": s.stacks})
    on_board = [star for star in s.stars if 1 <= star <= s.tower_count]
    if len(on_board) < len(s.stars):
        message = f"`stars` names a tower that is not on the board. Use towers 1 to {s.tower_count}."
        raise PuzzleError(message, ("stars",), {"stars": on_board})
    if s.stars and s.restriction != "none":
        message = "`stars` can't be combined with a `restriction`. Remove one of them."
        raise PuzzleError(message, ("stars", "restriction"), {"stars": None})


def _check_shades(s: Settings, *, has_goal: bool) -> None:
    for key in ("top_shade", "home"):
        if getattr(s, key) and not (s.change and s.restriction in SHADE_RESTRICTIONS):
            message = f"`{key}` needs both `change` and a shade `restriction`. Set them, or remove `{key}`."
            raise PuzzleError(message, (key, "change", "restriction"), {"top_shade": None, "home": None})
        if getattr(s, key) and has_goal:
            message = f"`{key}` and `goal` each say how the puzzle ends. Remove one of them."
            raise PuzzleError(message, (key, "goal"), {"goal": None})
    if s.home and (s.top_shade or 0) < 2:
        message = "With `home` the puzzle would start solved. Set `top_shade` to 2 or more."
        raise PuzzleError(message, ("home", "top_shade"), {"top_shade": 2, "shades": max(s.shades, 2)})
    if s.restriction == "no_different_shade" and s.alternate and s.shades > 1:
        message = "`restriction` no_different_shade forbids the stack that `alternate` builds. Turn that off."
        raise PuzzleError(message, ("restriction", "alternate"), {"alternate": None})
    if s.restriction in ("no_same_shade", "distinct_group") and not (s.alternate and s.shades > 1):
        message = (
            f"`restriction` {s.restriction} needs neighbours to start in different shades. "
            "Turn on `alternate` and set `shades` to 2 or 3."
        )
        mend = {"alternate": True, "shades": max(s.shades, 2)}
        raise PuzzleError(message, ("restriction", "alternate", "shades"), mend)

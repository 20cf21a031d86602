"""What ships with the server: the starter challenges, and solutions to the Record hunt's. It needs no Django.

Each solution is its packed moves through xz. benchmarks/record_hunt.py makes them.
"""

import hashlib
import lzma
import tomllib
from pathlib import Path
from typing import Any

from games.hanoi import Puzzle, solve_at_once, verify_moves

HUNT = "record-hunt"
_SOLUTIONS = Path(__file__).with_name("solutions")


def collections() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("starters.toml").read_text(encoding="utf-8"))


def hunted() -> dict[str, Puzzle]:
    """By slug, those that no formula solves."""
    puzzles = {row["slug"]: Puzzle.from_config(row["config"]) for row in collections()[HUNT]["challenges"]}
    return {slug: puzzle for slug, puzzle in puzzles.items() if solve_at_once(puzzle) is None}


def solution(slug: str, puzzle: Puzzle) -> bytes:
    """Replayed, so that a damaged file can't become a par."""
    return _checked(slug, puzzle, lzma.decompress(_path(slug).read_bytes()))


def digest_of(slug: str) -> str:
    return hashlib.sha256(_path(slug).read_bytes()).hexdigest()[:16]


def keep(slug: str, puzzle: Puzzle, packed: bytes) -> bool:
    """Whether it is the shortest yet, and so was written."""
    if _path(slug).exists() and len(solution(slug, puzzle)) <= len(packed):
        return False
    _path(slug).write_bytes(lzma.compress(_checked(slug, puzzle, packed)))
    return True


def _path(slug: str) -> Path:
    return _SOLUTIONS / f"{slug}.xz"


def _checked(slug: str, puzzle: Puzzle, packed: bytes) -> bytes:
    if (verdict := verify_moves(puzzle, packed)).status != "solved":
        raise ValueError(f"The shipped solution to {slug} does not replay. {verdict.message}")
    return packed

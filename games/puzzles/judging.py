"""Judging a log as it was sent. Workers run this, so nothing here may need Django."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from games.hanoi import Puzzle, Verdict, verify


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

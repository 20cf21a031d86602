"""Proving linear Hanoi on 4 towers with 12 disks, against a plain breadth-first search."""

import multiprocessing
import re
import time
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from games.hanoi import Puzzle
from games.hanoi.solvers.budget import Meter
from games.hanoi.solvers.search import search as exact_search

from .report import figure

_DISKS = 12
_PLAIN_POSITIONS = 500_000


def _plain_rate() -> float:
    """A position is a tuple of each disk's tower. Stopping early flatters it, since its set stays small."""
    start, began = (0,) * _DISKS, time.perf_counter()
    seen, queue = {start}, deque([start])
    for _ in range(_PLAIN_POSITIONS):
        position = queue.popleft()
        tops = [_DISKS] * 4
        for disk in reversed(range(_DISKS)):
            tops[position[disk]] = disk
        for source, target in ((0, 1), (1, 0), (1, 2), (2, 1), (2, 3), (3, 2)):
            if (disk := tops[source]) < tops[target]:
                after = (*position[:disk], target, *position[disk + 1 :])
                if after not in seen:
                    seen.add(after)
                    queue.append(after)
    return _PLAIN_POSITIONS / (time.perf_counter() - began)


def _prove() -> tuple[int, float, int]:
    meter, began = Meter(), time.perf_counter()
    plan = exact_search(Puzzle.from_config({"disks": _DISKS, "towers": 4, "restriction": "linear"}), meter)
    seconds = time.perf_counter() - began
    assert plan
    assert plan.length == 572
    peak = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return meter.positions, seconds, int(peak[0])


def search() -> None:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        positions, seconds, peak = pool.submit(_prove).result()
    figure("proof", seconds, "s")
    figure("positions expanded", positions / 1e6, "million")
    figure("against plain Python", positions / seconds / _plain_rate(), "times the positions/s", ">=", 20)
    figure("peak memory", peak / 1000, "MB", "<", 1000)
